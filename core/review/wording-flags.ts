/** Turns each difference from the script into a flag that says what probably happened. */
import type { Flag, FlagReason } from '../flag.ts';
import type { Line } from '../line.ts';
import { joinWords, termsOf } from '../text/terms.ts';
import { type Span, textOf, type Word } from '../transcript.ts';
import { type Difference, diffWords } from './diff.ts';
import { changeOfMeaning } from './meaning.ts';
import { repeatsLine } from './repeats.ts';
import { flagUnsureWords } from './unsure.ts';
import { judgeDifference, type Verdict } from './verdict.ts';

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

const textsOf = (words: readonly Word[]): string[] => words.map((word) => word.text);

/** Beyond this many extra words, a difference is a new thought, and its words are judged by confidence alone. */
const MOST_MISHEARD_EXTRA = 2;
/** A take that keeps less of its line than this may not be that line at all. */
const LEAST_KEPT_SHARE = 0.6;

type Reading = WordingEvidence & { line: Line; differences: readonly Difference[] };

const heardIn = ({ firstWord, wordCount }: Difference, words: readonly Word[]): Word[] =>
  words.slice(firstWord, firstWord + wordCount);

/** Whether the words added in one place are those omitted in another, and so agree with the script. */
function hasMoved(difference: Difference, { differences, words }: Reading): boolean {
  const wordsOf = (part: Difference): string => spokenForm([...textsOf(heardIn(part, words)), ...part.scriptWords]);
  const opposite = { added: 'omitted', omitted: 'added', changed: null, same: null }[difference.kind];
  return differences.some((other) => other.kind === opposite && wordsOf(other) === wordsOf(difference));
}

function reasonFor(difference: Difference, index: number, reading: Reading): FlagReason | Verdict {
  const { words, line, differences, minConfidence } = reading;
  const { kind, firstWord, scriptWords } = difference;
  const heard = heardIn(difference, words);
  const around = kind === 'omitted' ? words.slice(Math.max(0, firstWord - 1), firstWord + 1) : heard;
  if ((around.length > 0 && around.every((word) => word.confidence === null)) || hasMoved(difference, reading)) {
    return 'improvised';
  }
  const extra = textsOf(heard).slice(scriptWords.length);
  if (extra.length > 0 && repeatsLine(extra, line.text, index === 0)) return 'repeated-read';
  const change = changeOfMeaning(
    { words: textsOf(heard), before: words[firstWord - 1]?.text },
    { words: scriptWords, before: differences[index - 1]?.scriptWords.at(-1) },
    /^(?:de\b|ger|deu)/i.test(line.language ?? ''),
  );
  if (change) return change;
  if (extra.length > MOST_MISHEARD_EXTRA && kind === 'added') return 'improvised';
  if (heard.some((word) => (word.confidence ?? 1) < minConfidence)) return 'misheard';
  return judgeDifference(heard, joinWords(scriptWords), spanOf(difference, reading), reading.acoustics());
}

function flagDifference(difference: Difference, index: number, reading: Reading): Flag[] {
  const { words, minConfidence } = reading;
  const { firstWord, wordCount, scriptWords } = difference;
  const cause = reasonFor(difference, index, reading);
  const reason = cause === 'unclear' ? 'improvised' : cause;
  const [heardText, scriptText] = [textOf(heardIn(difference, words)), joinWords(scriptWords)];
  const flag = {
    reason,
    ...spanOf(difference, reading),
    firstWord: wordCount === 0 ? null : firstWord,
    lastWord: wordCount === 0 ? null : firstWord + wordCount - 1,
    detail: `${describe(heardText, scriptText)}${VERDICTS[reason] ?? ''}.`,
  };
  if (cause === 'unclear') {
    const detail =
      scriptText === ''
        ? `${quote(heardText)} may not have been said.`
        : `The sound does not rule out the script's ${quote(scriptText)}.`;
    return [flag, { ...flag, reason: 'low-confidence', detail }];
  }
  // The script cannot vouch for improvised words, unless they only moved.
  if (reason !== 'improvised' || hasMoved(difference, reading)) return [flag];
  return [flag, ...flagUnsureWords(words, minConfidence, firstWord, firstWord + wordCount)];
}

export function flagWording(evidence: WordingEvidence, line: Line): Flag[] {
  const { words, span } = evidence;
  if (textOf(words) === line.text) return [];
  const differences = diffWords(words, line.text);
  let read: { acoustics: Uint8Array | null } | undefined;
  const acoustics = (): Uint8Array | null => {
    read ??= { acoustics: evidence.acoustics() };
    return read.acoustics;
  };
  const reading = { ...evidence, acoustics, line, differences };
  const flags = differences.flatMap((part, index) =>
    part.kind === 'same' ? [] : flagDifference(part, index, reading),
  );

  const countIn = (parts: readonly Difference[]): number =>
    parts.reduce((sum, part) => sum + part.scriptWords.length, 0);
  const kept = countIn(differences.filter((part) => part.kind === 'same' || hasMoved(part, reading)));
  const isTyped = words.some((word) => word.confidence === null);
  if (kept >= LEAST_KEPT_SHARE * countIn(differences) || isTyped || flags.some(({ reason }) => reason !== 'improvised'))
    return flags;
  const detail = 'Much of the line was not heard.';
  return [
    ...flags,
    { reason: 'low-confidence', startMs: span.startMs, endMs: span.endMs, firstWord: null, lastWord: null, detail },
  ];
}
