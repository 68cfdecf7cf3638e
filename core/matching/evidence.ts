/** What a file's name, and its place among its neighbours, say about its line. */
import type { Line } from '../line.ts';
import type { Candidate } from '../match.ts';
import { linesByName, partsOf } from './names.ts';
import { roundScore, scoreLine } from './score.ts';

export type ScoredTake = {
  id: number;
  file: string;
  text: string;
  /** As the model detected it, such as `en`. */
  language?: string | null;
  /** From `scoreTake`. */
  candidates: Candidate[];
  /** The line that a person gave it, which no other take can then hold. Null holds none: not in the script, or an alternate. */
  decided?: number | null;
};

/** A take with its candidates, best first, once evidence beyond the words is counted. Scores may pass 100. */
export type Entry = {
  take: ScoredTake;
  candidates: Candidate[];
  /** The lines that its file's name points to, where names are mostly right. */
  namesakes: readonly Line[];
};

/** Each is a little over the default margin: enough to decide between equal lines, never to overrule the words. */
const NAME_POINTS = 10;
const SPEAKER_POINTS = 9;
const LANGUAGE_POINTS = 9;
const ORDER_POINTS = 8;

/** A take this sure of its line shows whether names and order can be believed in its scope. */
const ANCHOR = { score: 85, lead: 15 };
/** Five files fall into script order by chance once in 120 times. */
const FEWEST_ORDERED_ANCHORS = 5;
/** Between anchors further apart than this, order says too little. */
const WIDEST_GAP_LINES = 4;

function anchorOf({ decided, candidates: [best, second] }: ScoredTake): number | undefined {
  if (decided !== undefined) return decided ?? undefined;
  return best && best.score >= ANCHOR.score && best.score - (second?.score ?? 0) >= ANCHOR.lead
    ? best.lineKey
    : undefined;
}

let languageNames: Intl.DisplayNames | undefined;

/** A script may write `fr`, `FR-ca` or `French`. */
function isSameLanguage(written: string | null, code: string | null | undefined): boolean {
  if (written === null || !code || !/^[a-z]{2,3}$/.test(code)) return false;
  languageNames ??= new Intl.DisplayNames('en', { type: 'language' });
  const [primary] = partsOf(written);
  return primary === code || primary === languageNames.of(code)?.toLowerCase();
}

function linesByOrder(takes: readonly ScoredTake[], lines: readonly Line[]): (readonly Line[])[] {
  const places = new Map(lines.map((line, place) => [line.key, place]));
  const files = takes
    .map((take, index) => ({
      index,
      place: places.get(anchorOf(take) ?? Number.NaN),
      name: take.file.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0')),
    }))
    .sort((a, b) => Number(a.name > b.name) - Number(a.name < b.name));
  const anchors = files.flatMap(({ place }) => place ?? []);
  const rises = anchors.filter((place, at) => place > (anchors[at - 1] ?? -1)).length;
  const falls = anchors.filter((place, at) => place < (anchors[at - 1] ?? -1)).length;
  // One file in ten may be out of place, as a pickup recorded at the end is.
  if (rises < FEWEST_ORDERED_ANCHORS || falls * 10 > rises) return [];

  const between: (readonly Line[])[] = [];
  let waiting: number[] = [];
  let previous = -1;
  for (const { index, place } of [...files, { index: -1, place: lines.length }]) {
    if (place === undefined) {
      waiting.push(index);
      continue;
    }
    const gap = place - previous - 1 <= WIDEST_GAP_LINES ? lines.slice(previous + 1, place) : [];
    waiting.forEach((take, at) => {
      between[take] = waiting.length === gap.length ? gap.slice(at, at + 1) : gap;
    });
    waiting = [];
    previous = place;
  }
  return between;
}

/** Adds points for each take's name, speaker, language and order. */
export function weighEvidence(takes: readonly ScoredTake[], lines: readonly Line[]): Entry[] {
  const byKey = new Map(lines.map((line) => [line.key, line]));
  const byText = Map.groupBy(lines, (line) => line.text);
  const { named, areReliable } = linesByName(
    takes.map((take) => ({ file: take.file, anchor: anchorOf(take) })),
    lines,
  );
  const ordered = linesByOrder(takes, lines);
  return takes.map((take, index) => {
    const namesakes = named[index] ?? [];
    const believed = areReliable ? namesakes : [];
    // Numbered files are in order too: that is one piece of evidence, not two.
    const inOrder = believed.length > 0 ? [] : (ordered[index] ?? []);
    const stored = take.candidates.flatMap((candidate) => byKey.get(candidate.lineKey) ?? []);
    let path: string | undefined;
    const isSpeaker = ({ speaker }: Line): boolean => {
      if (speaker === null) return false;
      path ??= ` ${partsOf(take.file).join(' ')} `;
      return path.includes(` ${partsOf(speaker).join(' ')} `);
    };
    // The stored few may leave out some of many equal lines, such as every guard's "Halt!".
    const twins = (stored[0] && byText.get(stored[0].text)?.slice(0, 200).filter(isSpeaker).slice(0, 2)) ?? [];
    const decided = byKey.get(take.decided ?? Number.NaN) ?? [];
    const pointed = [...believed, ...inOrder, ...twins].concat(decided);
    const all = [...new Set([...stored, ...pointed])];
    // A speaker's name tells lines apart, but does not make any one of that speaker's lines likelier.
    const isAnySpeaker = all.some(isSpeaker);
    const isInLanguage = (line: Line): boolean => isSameLanguage(line.language, take.language);
    const isAnyInLanguage = all.some(isInLanguage);
    const candidates = all
      .map((line) => {
        const candidate = take.candidates.find(({ lineKey }) => lineKey === line.key) ?? scoreLine(take.text, line);
        const placed = believed.includes(line) ? NAME_POINTS : inOrder.includes(line) ? ORDER_POINTS : 0;
        const miscast = isAnySpeaker && line.speaker !== null && !isSpeaker(line) ? SPEAKER_POINTS : 0;
        const foreign = isAnyInLanguage && line.language !== null && !isInLanguage(line) ? LANGUAGE_POINTS : 0;
        const points = placed - miscast - foreign;
        return points === 0 ? candidate : { ...candidate, score: roundScore(Math.max(0, candidate.score + points)) };
      })
      .sort((a, b) => b.score - a.score);
    return { take, candidates, namesakes };
  });
}
