import { hash } from 'node:crypto';
import type { Line } from '../../core/line.ts';
import type { Problem } from '../../core/problem.ts';
import type { Take } from '../../core/take.ts';
import { lineStates } from '../../core/takes/coverage.ts';
import type { TakeRecord } from '../../core/takes/record.ts';
import { summarise } from '../../core/takes/summary.ts';
import { takeName } from '../../core/upload/names.ts';
import { actorOf, type Reference, referenceIn } from '../../core/voice/actors.ts';
import { completeCast, type Part, partKey, partName, partOf } from '../../core/voice/cast.ts';
import { lexiconFor } from '../../core/voice/lexicon.ts';
import { isSpoken, type Piece, piecesOf } from '../../core/voice/pieces.ts';
import type { Casting } from '../../core/voice/settings.ts';
import type { Project } from '../project/project.ts';

/** `key` is a hash of all that shapes the sound, apart from the words. */
export type Voice = { key: string; casting: Casting; reference: Reference | null };

export type VoicedPiece = Piece & { key: string; voice: Voice; line: Line; actor: string };

export type LinePlan = {
  line: Line;
  pieces: VoicedPiece[];
  recipe: string;
  /** Its generated take, which is up to date if it has the same recipe. */
  made: TakeRecord | null;
  /** Why it cannot be voiced. It then has no pieces. */
  problem: Problem | null;
};

export type VoicePlan = { lines: LinePlan[]; parts: Part[]; cast: Casting[] };

export const digest = (value: unknown): string => hash('sha256', JSON.stringify(value)).slice(0, 24);

export const isCurrent = ({ made, recipe }: LinePlan): boolean => made?.generation?.recipe === recipe;

/** The project's setting, or else what most of its recordings are in. */
export function usualLanguage({ settings, takes }: Project): string {
  const spoken = takes.filter((take) => !take.generated && take.words.length > 0);
  const [most] = [...Map.groupBy(spoken, (take) => take.language)].sort(([, a], [, b]) => b.length - a.length);
  return settings.language ?? most?.[0] ?? 'en';
}

export const referenceOf = (project: Project, take: Take): Reference | null =>
  take.generated ? null : referenceIn(take, project.entry(take.id).record.hearing?.measurements ?? null);

export function voiceOf(project: Project, casting: Casting): Voice | Problem {
  const { voice, speakerId, speed, language } = casting;
  const take = casting.reference ? project.takes.find((each) => takeName(each) === casting.reference) : undefined;
  const reference = take ? referenceOf(project, take) : null;
  if (casting.reference && !reference) {
    const why = take ? 'is generated, under 2.5 s long, clipped or cut off' : 'is not a take of this project';
    return {
      code: 'reference-unfit',
      message: `${casting.reference}, the reference for ${partName(casting)}, ${why}.`,
      fix: 'Choose another. The reference bench lists those that fit.',
    };
  }
  const sound = reference && [reference.take.sourceHash, reference.startMs, reference.endMs, reference.text];
  return { key: digest([voice, speakerId, speed, language, sound]), casting, reference };
}

/** Gives the function that cuts a line into the pieces that a voice renders. */
export function pieceCutter({ settings }: Project, voice: Voice): (line: Line) => VoicedPiece[] {
  const read = lexiconFor(settings.voice.lexicon, voice.casting.language);
  return (line) =>
    piecesOf(read(line.text), settings.voice.maxCharacters).map((piece) => ({
      ...piece,
      key: digest([voice.key, piece.words]),
      voice,
      line,
      actor: actorOf(line),
    }));
}

const uncast = (part: Part): Problem => ({
  code: 'voice-uncast',
  message: `${partName(part)} has no voice, and only English has stock ones.`,
  fix: 'Cast a Piper voice of that language, in the Voice view or with "wordclock voice-cast".',
});

const notEnglish = ({ id }: Line): Problem => ({
  code: 'voice-language',
  message: `Line ${id} is not in Latin letters, and would be read as English.`,
  fix: "Set the project's language, or give the script a language column.",
});

/** The spoken lines that no recording holds. One whose generated file was made elsewhere, or edited, is left alone. */
function unrecordedLines(project: Project): Line[] {
  const { lines, takes, linePickups } = project;
  const states = lineStates(
    lines,
    takes.map((take) => summarise(take, project.entry(take.id).record.problem)),
    linePickups,
  );
  const chosen = new Map(takes.filter(({ role }) => role === 'chosen').map((take) => [take.line?.key, take]));
  return lines.filter(({ key, text }) => {
    const take = chosen.get(key);
    return (
      isSpoken(text) && (take ? project.entry(take.id).record.generation !== null : states.get(key) !== 'untranscribed')
    );
  });
}

/** Changes nothing: a part that has no voice yet is planned with the one that it will be given. */
export function planVoice(project: Project, onlyLineKey?: number): VoicePlan {
  const { cast: saved, chosen, seeds, retrySeeds, pass, weights } = project.settings.voice;
  const language = usualLanguage(project);
  const wanted = unrecordedLines(project).map((line) => ({ line, part: partOf(line, language) }));
  const parts = [...new Map(wanted.map(({ part }) => [partKey(part), part])).values()];
  const cast = completeCast(saved, parts);
  const cutters = new Map(
    cast.map((casting) => {
      const voice = voiceOf(project, casting);
      return [partKey(casting), 'key' in voice ? pieceCutter(project, voice) : voice];
    }),
  );
  const made = new Map(project.records.map((record) => [record.generation?.lineKey, record]));
  const lines = wanted
    .filter(({ line }) => line.key === (onlyLineKey ?? line.key))
    .map(({ line, part }): LinePlan => {
      const isForeign = part.language === 'en' && /\p{L}/u.test(line.text) && !/\p{sc=Latin}/u.test(line.text);
      const cutter = isForeign ? notEnglish(line) : (cutters.get(partKey(part)) ?? uncast(part));
      const [pieces, problem] = typeof cutter === 'function' ? [cutter(line), null] : [[], cutter];
      const recipe = digest([line.text, pieces.map(({ key }) => [key, chosen[key]]), seeds, retrySeeds, pass, weights]);
      return { line, pieces, recipe, made: made.get(line.key) ?? null, problem };
    });
  return { lines, parts, cast };
}
