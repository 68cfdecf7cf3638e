/** Says what each row of a text or Markdown script looks like, before its neighbours are considered. */
import { Lexer, type Token } from 'marked';
import { tidy } from './speech.ts';

export type Block =
  | { kind: 'heading'; level: number; text: string }
  /** A numbered or bulleted row. */
  | { kind: 'item'; label: string | null; text: string }
  | { kind: 'plain'; text: string; isIndented: boolean; followsGap: boolean }
  | Table;

/** `tab` is set for a workbook's. */
export type Table = { kind: 'table'; tab?: string; rows: string[][] };

/** Below every `#` level: a heading known only by its look. */
export const INFORMAL_LEVEL = 7;

const HEADING = /^(#{1,6})(?!#|line:|\d+[\s.:)])\s*(.+?)[\s#]*$/;
const FRAMED = /^(?:={2,}|-{2,}|\*{3,} )\s*([^=*-].*?)\s*(?:={2,}|-{2,}| \*{3,})$/;
const BOLD = /^(\*\*|__)([^*_]*[^*_.!?…])\1:?$/;
const RULE = /^([-=_*])(?: ?\1){2,}$/;
const BULLET = /^(?:[-*+–—]\s+|[•◦▪·]\s*)(?:\[[ xX]\]\s+)?/;
const SUB_BULLET_DIRECTION = /^\s+[-*+] +\([^()]*\)\s*$/;
const LABELS = [
  /^(\d+(?:\.\d+)+)[.)]?\s+(?=\P{Ll})/u,
  /^(?:#|[Ll]ine )?(\d+[a-z]?)(?:[.:](?!\d|\.)|[)、．）]|\s+[-–—]\s|\t)\s*/,
  /^[([](\d+[a-z]?)[)\]]\s*/,
  /^#(\d+[a-z]?)\s+/,
  // "L12." and "boat_03:", but not "Guard2:", who is a speaker.
  /^([A-Za-z][\w-]*\d)(?:[.)]\s+|\t)/,
  /^((?:[A-Z]{1,3}|[A-Za-z][\w-]*[_-])\d+):\s+/,
];
const BARE_NUMBER = /^(\d+)\s+(?=\P{Ll})/u;

function plainTextOf(tokens: readonly Token[]): string {
  return tokens
    .map((token) => {
      if (token.type === 'image') return '';
      if ('tokens' in token && token.tokens) return plainTextOf(token.tokens);
      return token.type === 'escape' || token.type === 'codespan' ? token.text : token.raw;
    })
    .join('');
}

function withoutEmphasis(text: string): string {
  // A row that is all in single stars, "*hums*", is a direction.
  if (!/[*_`\\]|\]\(/.test(text) || /^\*[^*.!?()]+\*$/.test(text)) return text;
  return plainTextOf(Lexer.lexInline(text));
}

function readItem(written: string, allowsBareNumbers: boolean): Block | null {
  const row = written.replace(/^[０-９]+/, (digits) => digits.normalize('NFKC'));
  const bullet = BULLET.exec(row)?.[0] ?? '';
  // A label may be bold, and the words after it may be a starred direction.
  const rest = row.slice(bullet.length).replace(/^(\*\*|__)([\w#]*\d\w?[.):]?)\1/, '$2');
  for (const pattern of allowsBareNumbers ? [...LABELS, BARE_NUMBER] : LABELS) {
    const found = pattern.exec(rest);
    if (found) return { kind: 'item', label: found[1] ?? null, text: withoutEmphasis(rest.slice(found[0].length)) };
  }
  return bullet === '' ? null : { kind: 'item', label: null, text: withoutEmphasis(rest) };
}

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, '')
    .split(/(?<!\\)\|/)
    .map((cell) => withoutEmphasis(cell.trim()));

export function withoutComments(rows: readonly string[]): string[] {
  return rows
    .join('\n')
    .replace(/^---\n(?:[\w-]+:.*\n)+---\n/, '')
    .split('<!--')
    .map((part, index) => (index === 0 || !part.includes('-->') ? part : part.slice(part.indexOf('-->') + 3)))
    .join('')
    .split('\n');
}

/** A word processor's headings, lists and tables come as blocks already. */
export function readBlocks(rows: readonly (string | Block)[]): Block[] {
  const filled = rows.filter((row) => typeof row === 'string').filter((row) => row.trim() !== '');
  // "250 Gold!" opens with a number too, so a number with no stop is a label only where most rows have one.
  const allowsBareNumbers = filled.filter((row) => BARE_NUMBER.test(row.trim())).length > filled.length / 2;
  const blocks: Block[] = [];
  let followsGap = true;
  for (const written of rows) {
    if (typeof written !== 'string') {
      blocks.push(written);
      followsGap = true;
      continue;
    }
    const row = written.trim().replace(/^(?:>\s*)+/, '');
    const last = followsGap ? undefined : blocks.at(-1);
    if (RULE.test(row) && /^[-=]/.test(row) && last?.kind === 'plain' && !/[.!?…)]$/.test(last.text)) {
      blocks[blocks.length - 1] = { kind: 'heading', level: row.startsWith('=') ? 1 : 2, text: tidy(last.text) };
    }
    if (row === '' || RULE.test(row) || /^(?:\/\/|```|~~~|#+$)/.test(row)) {
      followsGap = true;
      continue;
    }
    const heading = HEADING.exec(row);
    const informal = FRAMED.exec(row)?.[1] ?? BOLD.exec(row)?.[2];
    if (heading || informal) {
      const level = heading?.[1]?.length ?? INFORMAL_LEVEL;
      blocks.push({ kind: 'heading', level, text: tidy(withoutEmphasis(heading?.[2] ?? informal ?? '')) });
    } else if (last?.kind === 'table' && row.includes('|')) {
      if (!/^[\s|:-]+$/.test(row)) last.rows.push(cellsOf(row));
    } else if (last?.kind === 'plain' && last.text.includes('|') && /^[\s|:-]+$/.test(row)) {
      blocks[blocks.length - 1] = { kind: 'table', rows: [cellsOf(last.text)] };
    } else if (last?.kind === 'item' && last.label !== null && SUB_BULLET_DIRECTION.test(written)) {
      last.text += ` ${row.replace(BULLET, '')}`;
    } else {
      const isIndented = /^\s/.test(written);
      const isNextNumber = last?.kind === 'item' && Number.parseInt(row, 10) === Number(last.label ?? Number.NaN) + 1;
      blocks.push(
        readItem(row, allowsBareNumbers || isNextNumber) ?? {
          kind: 'plain',
          text: withoutEmphasis(row),
          isIndented,
          followsGap,
        },
      );
    }
    followsGap = false;
  }
  return blocks;
}
