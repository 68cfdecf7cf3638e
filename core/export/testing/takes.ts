import type { Line } from '../../line.ts';
import type { Take } from '../../take.ts';
import type { Word } from '../../transcript.ts';

/** Words split at spaces, or attached where split at `|`. Without starts, one comes every 400 ms from 300 ms. */
export function wordsOf(text: string, startsMs?: number[]): Word[] {
  return [...text.matchAll(/(\|?)([^ |]+)/g)].map(([, bar, word = ''], index) => {
    const startMs = startsMs?.[index] ?? 300 + 400 * index;
    const endMs = Math.min(startMs + 300, startsMs?.[index + 1] ?? Infinity);
    return { text: word, startMs, endMs, confidence: 0.9, attached: bar === '|' };
  });
}

export function takeOf(id: number, slot: string, words: Word[], changes: Partial<Take> = {}): Take {
  return {
    id,
    file: `${slot}.wav`,
    slot,
    sourceHash: String(id).padStart(64, '0'),
    recordingId: null,
    aside: false,
    starred: false,
    generated: false,
    loudnessDb: null,
    kind: 'bark',
    scope: null,
    language: 'en',
    startMs: 0,
    endMs: (words.at(-1)?.endMs ?? 1000) + 200,
    words,
    cues: [],
    match: { state: 'none', lineKey: null, candidates: [] },
    line: null,
    role: 'chosen',
    flags: [],
    review: 'auto',
    decision: {},
    ...changes,
  };
}

export function lineOf(key: number, text: string): Line {
  return {
    key,
    id: String(key),
    label: String(key),
    scope: 'Boat',
    speaker: null,
    direction: null,
    language: null,
    text,
  };
}

export const matched = (line: Line): Partial<Take> => ({
  line,
  match: { state: 'auto', lineKey: line.key, candidates: [] },
});

/** Cues of these lengths, by two voices in turn. */
export function cuesOf(...lengths: number[]): Take['cues'] {
  let next = 0;
  return lengths.map((length, index) => {
    next += length;
    return { firstWord: next - length, lastWord: next - 1, voice: index % 2 };
  });
}

export const AWKWARD_TEXT = String.raw`="Hi," it's C:\new ]]> <b>bold</b> & {1} --> é 👩‍👩‍👧 🇯🇵`;

const nice = lineOf(33, 'Nice catch.');
const hum = lineOf(34, '');
const swim = lineOf(35, "I can't swim.");
export const SAMPLE_LINES = [nice, hum, swim, lineOf(36, 'Throw it *back*.')];

/** One take of each sort, for the golden files and the outside readers. */
export const SAMPLE_TAKES = [
  takeOf(1, 'comedy/1', wordsOf('Nice catch.', [310, 630]), matched(nice)),
  takeOf(2, 'comedy/2', [], matched(hum)),
  takeOf(3, 'end', wordsOf('I can swim.'), {
    line: swim,
    match: { state: 'review', lineKey: 35, doubt: 'low-margin', candidates: [] },
    review: 'doubtful',
    flags: [
      { reason: 'changed-negation', startMs: 700, endMs: 1000, firstWord: 1, lastWord: 1, detail: 'Heard "can".' },
    ],
  }),
  takeOf(4, 'awkward', wordsOf(AWKWARD_TEXT)),
  takeOf(5, 'Šimon/釣り #3', wordsOf('今日|は|釣り|に|行こう。')),
  takeOf(6, 'cutscenes/dock', wordsOf('Who goes there? Only me.', [1000, 1200, 1500, 4800, 5120]), {
    kind: 'cutscene',
    cues: cuesOf(3, 2),
    decision: { voiceNames: { 0: 'Mira' } },
  }),
  takeOf(7, 'monologues/tale', wordsOf('It was huge. Then it left.', [1400, 1520, 1800, 3500, 3700, 3900]), {
    kind: 'monologue',
    cues: cuesOf(3, 3),
  }),
];
