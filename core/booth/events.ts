import type { Problem } from '../problem.ts';
import type { Span, Word } from '../transcript.ts';
import type { EngineFacts, Metric, Summary } from './metrics.ts';
import type { Read } from './reads.ts';

export type CaptionLine = Span & { text: string };

/** What was heard in a chunk. Wordless sound has no words. */
export type Caption = Span & {
  chunk: number;
  speechEndMs: number;
  text: string;
  words: Word[];
  language: string;
  /** What the hearing cost, also when a final took it from a draft. */
  modelMs: number;
};

export type CaptionEvent =
  | ({ type: 'draft' } & Caption)
  /** The speech has ended. A `final` or a `missed` follows for the chunk. */
  | ({ type: 'closed'; chunk: number } & Span)
  /** A repeat has the text of the final before it. It is a read like any other, but is not translated again. */
  | ({ type: 'final'; lines: CaptionLine[]; isRepeat: boolean } & Caption)
  | ({ type: 'missed'; chunk: number } & Span)
  /** Of a final's line, or of a draft when `line` is null. A null text marks a line that was skipped. */
  | { type: 'translation'; chunk: number; line: number | null; language: string; text: string | null }
  | { type: 'metric'; metric: Metric };

export type BoothEvent =
  | CaptionEvent
  | { type: 'ready'; engine: EngineFacts }
  | { type: 'read'; read: Read }
  /** One line of the log, without its time. */
  | { type: 'note'; note: string }
  /** Captions or translation have stopped. The recording has not. */
  | { type: 'problem'; problem: Problem }
  | { type: 'summary'; summary: Summary };
