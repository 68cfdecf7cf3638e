import { confirmedLine, type ExportedTake } from './exported-take.ts';
import { seconds } from './luau.ts';

/** `start` and `end` place the take in its file. Cue and word times count from the take's start. */
export function jsonEntry({ take, name, audio, captions }: ExportedTake): string {
  return JSON.stringify({
    name,
    kind: take.kind,
    file: take.file,
    start: seconds(take.startMs),
    end: seconds(take.endMs),
    audio: audio || null,
    line: confirmedLine(take)?.id ?? null,
    role: take.role,
    review: take.review,
    generated: take.generated,
    language: take.language,
    cues: captions.map((caption) => ({
      start: seconds(caption.startMs),
      end: seconds(caption.endMs),
      speaker: caption.speaker,
      text: caption.text,
      words: caption.words.map(({ text, startMs, endMs, confidence }) => ({
        text,
        start: seconds(startMs),
        end: seconds(endMs),
        confidence,
      })),
    })),
  });
}

/** One take a line, so that a diff shows which takes changed. */
export function* jsonDocument(entries: readonly string[]): Generator<string> {
  yield '{"version":1,"takes":[\n';
  for (const [index, entry] of entries.entries()) yield index === 0 ? entry : `,\n${entry}`;
  yield '\n]}\n';
}
