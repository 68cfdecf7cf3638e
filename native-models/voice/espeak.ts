import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { StudioError } from '../../core/problem.ts';
import { endsClause, endsSentence } from '../../core/text/punctuation.ts';
import { peel, type SaidWord } from '../../core/voice/lexicon.ts';

const TIMEOUT_MS = 30_000;

async function speak(text: string, voice: string): Promise<string[]> {
  // On standard input, where no text can be taken for an option.
  const running = promisify(execFile)('espeak-ng', ['-q', '--ipa', '-b', '1', '--stdin', '-v', voice], {
    timeout: TIMEOUT_MS,
  });
  running.child.stdin?.on('error', () => undefined).end(`${text}\n`);
  try {
    // A switch of language is written as "(en)".
    return (await running).stdout.replace(/\([\w-]+\)/g, '').match(/\S+/g) ?? [];
  } catch (cause) {
    const { code, stderr } = cause as { code?: unknown; stderr?: string };
    const why = code === 'ENOENT' ? 'it is not installed' : `it failed: ${stderr?.trim()}`;
    throw new StudioError(
      {
        code: 'espeak-missing',
        message: `A voice in "${voice}" needs eSpeak NG to pronounce its words, and ${why.replace(/\.$/, '')}.`,
        fix: 'Install eSpeak NG so that espeak-ng is on the PATH, then run again.',
      },
      { cause },
    );
  }
}

/** Each word's IPA, from the user's own eSpeak NG. Words are read in their clause, where weak ones lose their stress. */
export async function espeakPhonemes(words: readonly SaidWord[], voice: string): Promise<string[]> {
  const ipa: string[] = [];
  let clause: string[] = [];
  for (const [index, { text }] of words.entries()) {
    clause.push(peel(text).bare);
    if (!endsClause(text) && !endsSentence(text) && index < words.length - 1) continue;
    const together = await speak(clause.join(' '), voice);
    // It joins some words and spells a number as several, and then only the words alone say which is which.
    if (together.length === clause.length && clause.every((word) => /^[\p{L}\p{M}'’]+$/u.test(word)))
      ipa.push(...together);
    else for (const word of clause) ipa.push((await speak(word, voice)).join(' '));
    clause = [];
  }
  return ipa;
}
