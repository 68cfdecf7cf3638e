import type { Line } from '../line.ts';
import type { Candidate } from '../match.ts';
import { isNumeral, readingsOf } from '../text/numerals.ts';
import { unstretch } from '../text/terms.ts';
import { buildShortlist, type Shortlist } from './shortlist.ts';
import { rawSimilarity, similarity } from './similarity.ts';
import { type Wording, wordingOf } from './wording.ts';

/** Raised whenever `scoreTake` would give other numbers, so that stored candidates are worked out again. */
export const SCORING_VERSION = 4;

/** The studio offers three; one more shows whether the third is close to the rest. */
export const MOST_CANDIDATES = 4;

/** Grunts, hums and laughs as Whisper spells them, and what it is known to write over sound without speech. */
const NOISE = /^(?:(?:[aeiou]+[hw]*|h?m|h[aeiou]h?|u[gm]h?|[ag]r(?:gh)?|o[fp]|mhm|sh|phew|la) ?)+$/;
const PHANTOM = /^(?:you|bye|thank you|thank(?:s| you) for watching)$/;
/** Enough to be suggested and, even with its file's name agreeing, too little to pass unheard with text on it. */
const NOISE_SCORE = 65;
/** A laugh of more letters than this is not tested, since the pattern backtracks. */
const LONGEST_NOISE = 16;

function scoreAsWordless({ plain }: Wording): number {
  if (plain === '') return 100;
  const sounds = [...new Set(unstretch(plain).split(' '))].join(' ');
  return PHANTOM.test(plain) || (sounds.length <= LONGEST_NOISE && NOISE.test(sounds)) ? NOISE_SCORE : 0;
}

/** Lines that are said alike, scored once for all. */
type Twins = { wording: Wording; keys: number[] };
type Prepared = { spoken: Twins[]; wordless: Twins | undefined; shortlist: Shortlist; byReading: Map<string, Twins> };

/** The shortlist spells numerals in English, so a text that is only a number is also looked up as other languages say it. */
function waysToSay({ terms: [first, second], plain }: Wording): string[] {
  return first && !second && isNumeral(first.text) ? readingsOf(first.text).map((parts) => parts.join(' ')) : [plain];
}

const prepared = new WeakMap<readonly Line[], Prepared>();

function prepare(lines: readonly Line[]): Prepared {
  const known = prepared.get(lines);
  if (known) return known;
  const byText = new Map<string, Twins>();
  // By key, so that moving a line in the script does not change stored candidates.
  for (const line of lines.toSorted((a, b) => a.key - b.key)) {
    const wording = wordingOf(line.text);
    const twins = byText.get(wording.plain);
    if (twins) twins.keys.push(line.key);
    else byText.set(wording.plain, { wording, keys: [line.key] });
  }
  const wordless = byText.get('');
  const spoken = [...byText.values()].filter((twins) => twins !== wordless);
  const shortlist = buildShortlist(spoken.map((twins) => twins.wording.letters));
  const byReading = new Map(spoken.flatMap((twins) => waysToSay(twins.wording).map((way) => [way, twins] as const)));
  const fresh = { spoken, wordless, shortlist, byReading };
  prepared.set(lines, fresh);
  return fresh;
}

export const roundScore = (score: number): number => Math.round(score * 10) / 10;

const scoreAgainst = (heard: Wording, line: Wording): number =>
  roundScore(line.plain === '' ? scoreAsWordless(heard) : similarity(heard, line));

/** The lines that a take's text most resembles, best first. Pass the same `lines` array for every take of a scope. */
export function scoreTake(text: string, lines: readonly Line[]): Candidate[] {
  const { spoken, wordless, shortlist, byReading } = prepare(lines);
  const heard = wordingOf(text);
  const candidates: Candidate[] = [];
  const alike = shortlist(heard.letters).map((index) => spoken[index]);
  const ranked = [...new Set([...alike, ...waysToSay(heard).map((way) => byReading.get(way)), wordless])]
    .filter((twins) => twins !== undefined)
    .map((twins) => ({ twins, score: scoreAgainst(heard, twins.wording) }))
    .sort((a, b) => b.score - a.score);
  for (const { twins, score } of ranked) {
    if (score === 0 || candidates.length === MOST_CANDIDATES) break;
    const rawScore = roundScore(rawSimilarity(heard, twins.wording));
    for (const lineKey of twins.keys.slice(0, MOST_CANDIDATES - candidates.length)) {
      candidates.push({ lineKey, rawScore, score });
    }
  }
  return candidates;
}

/** One line's score, for a line that other evidence points to. */
export function scoreLine(text: string, line: Line): Candidate {
  const heard = wordingOf(text);
  const wording = wordingOf(line.text);
  return {
    lineKey: line.key,
    rawScore: roundScore(rawSimilarity(heard, wording)),
    score: scoreAgainst(heard, wording),
  };
}
