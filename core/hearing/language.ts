/** Chooses each take's language when none is set. A bark is too short to tell, so the project's other takes decide. */
import { sum } from './linear.ts';

/** Seconds of speech, shared out among the languages that Whisper thought they might be. */
export type LanguageVotes = ReadonlyMap<string, number>;

/** A take this long, and this surely in one language, keeps it whatever the project speaks. */
const TELLING_SECONDS = 2.5;
const TELLING_SHARE = 0.95;
/** A language with a smaller share of the project is taken for Whisper's confusion: base gives English 15% of Dutch. */
const PROJECT_SHARE = 0.3;
/** Takes arrive folder by folder, so older votes fade and a folder in another language can take over. */
const REMEMBERED_SECONDS = 50;
/** One long take should not outvote a folder of barks. */
const MOST_SECONDS = 5;
/** With nothing else to go on, an unclear bark is English. */
export const OPENING_VOTES: LanguageVotes = new Map([['en', 0.1]]);

export const totalOf = (votes: LanguageVotes): number => sum([...votes.values()]);

export const leaderOf = (votes: LanguageVotes): string =>
  [...votes].reduce((best, next) => (next[1] > best[1] ? next : best), ['en', 0])[0];

export function addVotes(votes: LanguageVotes, more: Iterable<readonly [string, number]>): LanguageVotes {
  const added = new Map(votes);
  for (const [code, seconds] of more) added.set(code, (added.get(code) ?? 0) + seconds);
  return added;
}

export function withBallots(project: LanguageVotes, ballots: Iterable<readonly [string, number]>): LanguageVotes {
  const votes = addVotes(project, ballots);
  const fading = Math.min(1, REMEMBERED_SECONDS / totalOf(votes));
  return new Map([...votes].map(([code, seconds]) => [code, seconds * fading]));
}

/** What a take adds to the project's votes. A confused take adds little, and so does a short one. */
export function ballotOf(take: LanguageVotes): [string, number][] {
  const total = totalOf(take);
  const weight = Math.min(total, MOST_SECONDS) * Math.min(1, total / TELLING_SECONDS);
  return [...take].map(([code, seconds]) => [code, (seconds / total) ** 2 * weight]);
}

export function tellingLanguage(take: LanguageVotes): string | null {
  const [leader, total] = [leaderOf(take), totalOf(take)];
  return total >= TELLING_SECONDS && (take.get(leader) ?? 0) >= TELLING_SHARE * total ? leader : null;
}

export function chooseLanguage(take: LanguageVotes, project: LanguageVotes): string {
  const spoken = [...project].filter(
    ([code, seconds]) => code === leaderOf(project) || seconds >= PROJECT_SHARE * totalOf(project),
  );
  // Whisper names only its likeliest few, so the rest get a small share and not none.
  const unnamed = 0.001 * totalOf(take) + Number.EPSILON;
  return (
    tellingLanguage(take) ??
    leaderOf(new Map(spoken.map(([code, seconds]) => [code, seconds * ((take.get(code) ?? 0) + unnamed)])))
  );
}
