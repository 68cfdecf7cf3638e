/** What a file's name, and its place among its neighbours, say about its line. */
import type { Line } from '../line.ts';
import type { Candidate } from '../match.ts';
import { parseTakeName } from './file-name.ts';
import { roundScore, scoreLine } from './score.ts';

export type ScoredTake = {
  id: number;
  file: string;
  text: string;
  /** From `scoreTake`. */
  candidates: Candidate[];
  /** The line that a person gave it, which no other take can then hold. Null holds none: not in the script, or an alternate. */
  decided?: number | null;
};

/** A take with its candidates, best first, once evidence beyond the words is counted. Scores may pass 100. */
export type Entry = { take: ScoredTake; candidates: Candidate[] };

/** Each is a little over the default margin: enough to decide between equal lines, never to overrule the words. */
const NAME_POINTS = 10;
const SPEAKER_POINTS = 9;
const ORDER_POINTS = 8;

/** A take this sure of its line shows whether names and order can be believed in its scope. */
const ANCHOR = { score: 85, lead: 15 };
/** Numbering is believed unless more than one anchor in five contradicts it. */
const AGREEING_SHARE = 0.8;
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

const partsOf = (name: string): string[] =>
  name
    .normalize('NFC')
    .toLowerCase()
    .match(/[1-9]\d*|0(?!\d)|\p{L}+/gu) ?? [];

/** `3_take2` is a read of line 3, not of line 2. */
const TAKE_NUMBER = /(?<=.)[ _.(-]+(?:take|tk|t|alt|read)[ _-]?\d+\)?$|\s\(\d+\)$/i;

function nameFinder(lines: readonly Line[]): (file: string) => readonly Line[] {
  const byName = new Map<string, Line[]>();
  for (const line of lines) {
    if (line.label === null) continue;
    const name = partsOf(line.label).join(' ');
    const named = byName.get(name);
    if (named) named.push(line);
    else byName.set(name, [line]);
  }
  return (file) => {
    if (byName.size === 0) return [];
    const { slot } = parseTakeName(file.slice(file.lastIndexOf('/') + 1));
    const parts = partsOf(slot.replace(TAKE_NUMBER, ''));
    // The longest run of the name's parts that is a label, provided no other run of that length is one.
    for (let length = parts.length; length > 0; length--) {
      const found = new Set<Line[]>();
      for (let first = 0; first + length <= parts.length; first++) {
        const named = byName.get(parts.slice(first, first + length).join(' '));
        if (named) found.add(named);
      }
      if (found.size > 0) return found.size === 1 ? ([...found][0] ?? []) : [];
    }
    return [];
  };
}

/** A label that more lines share than this names none of them. */
const MOST_NAMESAKES = 20;

function linesByName(takes: readonly ScoredTake[], lines: readonly Line[]): (readonly Line[])[] {
  const named = takes.map((take) => take.file).map(nameFinder(lines));
  const votes = takes.flatMap((take, index) => {
    const anchor = anchorOf(take);
    const pointed = named[index] ?? [];
    if (anchor === undefined || pointed.length === 0 || pointed.length > MOST_NAMESAKES) return [];
    return pointed.some((line) => line.key === anchor);
  });
  if (votes.filter(Boolean).length < AGREEING_SHARE * votes.length) return [];
  return named.map((pointed) => (pointed.length > MOST_NAMESAKES ? [] : pointed));
}

function linesByOrder(takes: readonly ScoredTake[], lines: readonly Line[]): (readonly Line[])[] {
  const places = new Map(lines.map((line, place) => [line.key, place]));
  const files = takes
    .map((take, index) => ({
      index,
      place: places.get(anchorOf(take) ?? Number.NaN),
      name: take.file.toLowerCase().replace(/\d+/g, (digits) => digits.padStart(16, '0')),
    }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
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

/** Adds points for each take's name, speaker and order. */
export function weighEvidence(takes: readonly ScoredTake[], lines: readonly Line[]): Entry[] {
  const byKey = new Map(lines.map((line) => [line.key, line]));
  const byText = Map.groupBy(lines, (line) => line.text);
  const named = linesByName(takes, lines);
  const ordered = linesByOrder(takes, lines);
  return takes.map((take, index) => {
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
    const pointed = [...(named[index] ?? []), ...(ordered[index] ?? []), ...twins].concat(decided);
    const all = [...new Set([...stored, ...pointed])];
    // A speaker's name tells lines apart, but does not make any one of that speaker's lines likelier.
    const isAnySpeaker = all.some(isSpeaker);
    const candidates = all
      .map((line) => {
        const candidate = take.candidates.find(({ lineKey }) => lineKey === line.key) ?? scoreLine(take.text, line);
        // Numbered files are in order too: that is one piece of evidence, not two.
        const placed = named[index]?.includes(line) ? NAME_POINTS : ordered[index]?.includes(line) ? ORDER_POINTS : 0;
        const miscast = isAnySpeaker && line.speaker !== null && !isSpeaker(line) ? SPEAKER_POINTS : 0;
        const points = placed - miscast;
        return points === 0 ? candidate : { ...candidate, score: roundScore(Math.max(0, candidate.score + points)) };
      })
      .sort((a, b) => b.score - a.score);
    return { take, candidates };
  });
}
