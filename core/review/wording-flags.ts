/** Turns each difference from the script into a flag that says what probably happened. */
import type { Flag, FlagReason } from '../flag.ts';
import type { Line } from '../line.ts';
import { joinWords, termsOf } from '../text/terms.ts';
import { type Span, textOf, type Word } from '../transcript.ts';
import { type Difference, diffWords } from './diff.ts';
import { changeOfMeaning } from './meaning.ts';
import { repeatsLine } from './repeats.ts';

export type WordingEvidence = {
  words: readonly Word[];
  span: Span;
  minConfidence: number;
  /** Called only when a difference has to be weighed against the sound, since it reads the database. */
  acoustics: () => Uint8Array | null;
};

const quote = (text: string): string => `"${text.replace(/[.,;:!?…。、！？]+$/u, '')}"`;

function describe(heardText: string, scriptText: string): string {
  if (heardText === '') return `The script's ${quote(scriptText)} was not heard`;
  if (scriptText === '') return `Heard ${quote(heardText)}, which is not in the script`;
  return `Heard ${quote(heardText)} where the script has ${quote(scriptText)}`;
}

const VERDICTS: Partial<Record<FlagReason, string>> = {
  misheard: ': probably misheard',
  improvised: ': probably improvised',
  'repeated-read': ': a repeat or a false start',
};

const spokenForm = (words: readonly string[]): string =>
  termsOf(words)
    .map((term) => term.text)
    .join(' ');

/** The differing words or, for omitted ones, the gap where they would be. */
function spanOf({ firstWord, wordCount }: Difference, { words, span }: WordingEvidence): Span {
  const first = words[firstWord];
  const last = words[firstWord + wordCount - 1];
  if (wordCount > 0 && first && last) return { startMs: first.startMs, endMs: last.endMs };
  const endMs = first?.startMs ?? span.endMs;
  return { startMs: Math.min(last?.endMs ?? span.startMs, endMs), endMs };
}

export function flagWording(evidence: WordingEvidence, line: Line): Flag[] {
  const { words, minConfidence } = evidence;
  if (textOf(words) === line.text) return [];
  const differences = diffWords(words, line.text);
  if (differences.every((difference) => difference.kind === 'same')) return [];
  const heardIn = ({ firstWord, wordCount }: Difference): Word[] => words.slice(firstWord, firstWord + wordCount);
  const textsIn = (difference: Difference): string[] => heardIn(difference).map((word) => word.text);
  const added = new Set(differences.filter(({ kind }) => kind === 'added').map((part) => spokenForm(textsIn(part))));
  const omitted = new Set(
    differences.filter(({ kind }) => kind === 'omitted').map((part) => spokenForm(part.scriptWords)),
  );

  const reasonFor = (difference: Difference, index: number): FlagReason => {
    const { kind, firstWord, scriptWords } = difference;
    const heard = heardIn(difference);
    const around = kind === 'omitted' ? words.slice(Math.max(0, firstWord - 1), firstWord + 1) : heard;
    if (around.length > 0 && around.every((word) => word.confidence === null)) return 'improvised';
    // Words that only moved agree with the script.
    if (kind === 'added' && omitted.has(spokenForm(textsIn(difference)))) return 'improvised';
    if (kind === 'omitted' && added.has(spokenForm(scriptWords))) return 'improvised';
    if (
      heard.length > scriptWords.length &&
      repeatsLine(textsIn(difference).slice(scriptWords.length), line.text, index === 0)
    ) {
      return 'repeated-read';
    }
    const change = changeOfMeaning(
      { words: textsIn(difference), before: words[firstWord - 1]?.text },
      { words: scriptWords, before: differences[index - 1]?.scriptWords.at(-1) },
      /^(?:de\b|ger|deu)/i.test(line.language ?? ''),
    );
    if (change) return change;
    return around.some((word) => (word.confidence ?? 1) < minConfidence) ? 'misheard' : 'improvised';
  };

  return differences.flatMap((difference, index) => {
    if (difference.kind === 'same') return [];
    const reason = reasonFor(difference, index);
    const { firstWord, wordCount, scriptWords } = difference;
    return {
      reason,
      ...spanOf(difference, evidence),
      firstWord: wordCount === 0 ? null : firstWord,
      lastWord: wordCount === 0 ? null : firstWord + wordCount - 1,
      detail: `${describe(textOf(heardIn(difference)), joinWords(scriptWords))}${VERDICTS[reason] ?? ''}.`,
    };
  });
}
