import type { Line } from '../../core/line.ts';
import { assignScope } from '../../core/matching/assign.ts';
import { scoreTake } from '../../core/matching/score.ts';
import { flagTake } from '../../core/review/flags.ts';
import { parseScript } from '../../core/script/parse.ts';
import { reconcileLines } from '../../core/script/reconcile.ts';
import { DEFAULT_SETTINGS } from '../../core/settings.ts';
import type { Word } from '../../core/transcript.ts';
import { seeded } from '../corpus/random.ts';

const TAKES = 10_000;
const CHANGED_SHARE = 0.3;
const SYLLABLES = 'ba ke ri to mu sha len dor pi nas the go vel ur an is'.split(' ');

function timed<Result>(row: Record<string, number>, name: string, work: () => Result): Result {
  const before = process.cpuUsage();
  const result = work();
  const { user, system } = process.cpuUsage(before);
  row[name] = Math.round((user + system) / 1000);
  return result;
}

/** Processor milliseconds for 10,000 takes of 3 to 14 words, three in ten with a word changed, by size of scope. */
export function measureSpeed(): void {
  const random = seeded(1);
  // Cubing makes a few words common and most rare, as in a language.
  const word = (): string =>
    [...Math.floor(4000 * random() ** 3).toString(16)].map((digit) => SYLLABLES[Number.parseInt(digit, 16)]).join('');
  const rows = [10, 100, 2000, TAKES].map((scopeSize) => {
    const row: Record<string, number> = { 'lines in a scope': scopeSize };
    const texts = Array.from({ length: TAKES }, () => `${Array.from({ length: 3 + random() * 12 }, word).join(' ')}.`);
    const sheet = [
      'id,scope,text',
      ...texts.map((text, at) => `${at},scope ${Math.floor(at / scopeSize)},${text}`),
    ].join('\n');
    const script = timed(row, 'read', () => parseScript(sheet, 'script.csv'));
    const lines: Line[] = script.map((line, key) => ({ ...line, key }));
    const heard = texts.map((text) => (random() < CHANGED_SHARE ? text.replace(/ \w+/, ` ${word()}`) : text));
    const edited = script.map((line, at) => ({ ...line, label: `${at + 1}`, text: heard[at] ?? '' }));
    timed(row, 'reconcile', () => reconcileLines(lines, edited));

    const scopes = timed(row, 'score', () =>
      [...Map.groupBy(lines, (line) => line.scope).values()].map((scope) => ({
        scope,
        takes: scope.map(({ key }) => {
          const text = heard[key] ?? '';
          return { id: key, file: `takes/${key}.wav`, text, candidates: scoreTake(text, scope) };
        }),
      })),
    );
    const matches = timed(row, 'assign', () =>
      scopes.flatMap(({ takes, scope }) => [...assignScope(takes, scope, DEFAULT_SETTINGS)]),
    );
    const spoken = heard.map((text) =>
      text.split(' ').map(
        (part, at): Word => ({
          text: part,
          startMs: at * 300,
          endMs: at * 300 + 280,
          confidence: 0.9,
          attached: false,
        }),
      ),
    );
    const rest = { span: { startMs: 0, endMs: 5000 }, doubts: [], acoustics: () => null, minConfidence: 0.6 };
    timed(row, 'flag', () =>
      matches.map(([id, match]) =>
        flagTake({ ...rest, words: spoken[id] ?? [], match, line: lines[match.lineKey ?? -1] ?? null }),
      ),
    );
    return row;
  });
  console.table(rows);
}
