/** Reads a DOCX file as Word shows it with its tracked changes accepted. */
import { type Block, readBlocks } from '../blocks.ts';
import { checkRows } from '../limits.ts';
import { tidy } from '../speech.ts';
import { damaged, unpack } from './unpack.ts';
import { type Counter, startCounting } from './word-numbering.ts';
import { childrenOf, descend, type Element, parseXml, valueAt } from './xml.ts';

/** Deleted text, formatting, ruby readings, and drawings, whose text boxes are not the script's. */
const UNREAD = new Set(['del', 'moveFrom', 'pPr', 'rPr', 'sdtPr', 'rt', 'drawing', 'pict', 'AlternateContent']);
const MARKS = new Map(Object.entries({ tab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' }));
/** Styles build on each other a few deep, and a damaged file may make a circle of them. */
const MOST_STYLE_DEPTH = 10;

type Context = { styles: Map<string | undefined, Element>; count: Counter };

function isOn(run: Element, property: string): boolean {
  const setting = descend(run, 'rPr', property);
  return setting !== undefined && !/^(?:0|false|off)$/.test(setting.attributes.val ?? '');
}

/** Writers strike out the lines that they cut. */
function runsOf(element: Element): Element[] {
  if (element.name === 'r')
    return ['strike', 'dstrike', 'vanish'].some((property) => isOn(element, property)) ? [] : [element];
  return UNREAD.has(element.name) ? [] : element.children.flatMap(runsOf);
}

function textOf(element: Element): string {
  if (element.name === 't') return element.text;
  return UNREAD.has(element.name) ? '' : (MARKS.get(element.name) ?? element.children.map(textOf).join(''));
}

/** Looks through content controls and tracked insertions, which wrap paragraphs, rows and cells alike. */
const within = (parent: Element, ...names: string[]): Element[] =>
  parent.children.flatMap((child) =>
    names.includes(child.name) ? child : UNREAD.has(child.name) ? [] : within(child, ...names),
  );

function readParagraph(
  paragraph: Element,
  { styles, count }: Context,
): { text: string; label?: string | null; level?: number; isBold: boolean } {
  const chain = [paragraph];
  let style = styles.get(valueAt(paragraph, 'pPr', 'pStyle'));
  for (; style && chain.length < MOST_STYLE_DEPTH; style = styles.get(valueAt(style, 'basedOn'))) chain.push(style);
  const inherited = (...path: string[]): string | undefined =>
    chain.map((link) => valueAt(link, ...path)).find((value) => value !== undefined);
  const runs = runsOf(paragraph);
  const text = runs.map(textOf).join('');
  if (text === '' && descend(paragraph, 'pPr', 'rPr', 'del')) return { text, isBold: false };
  // A style's name is English in the file, whatever language Word shows it in.
  const name = inherited('name') ?? '';
  const outline = Number(/^heading (\d)$/i.exec(name)?.[1] ?? Number(inherited('pPr', 'outlineLvl') ?? 9) + 1);
  return {
    text: /^(?:subtitle|toc \d)$/i.test(name) ? '' : text,
    label: count(inherited('pPr', 'numPr', 'numId') ?? '', Number(inherited('pPr', 'numPr', 'ilvl') ?? 0)),
    level: /^title$/i.test(name) ? 0.5 : outline <= 6 ? outline : undefined,
    isBold: runs.every((run) => isOn(run, 'b') || textOf(run).trim() === ''),
  };
}

function readTable(table: Element, context: Context): Block {
  const rows: string[][] = [];
  for (const row of within(table, 'tr').filter((one) => !descend(one, 'trPr', 'del'))) {
    const cells: string[] = [];
    for (const cell of within(row, 'tc')) {
      const merge = descend(cell, 'tcPr', 'vMerge');
      const paragraphs = within(cell, 'p').map((paragraph) => readParagraph(paragraph, context));
      // A numbered paragraph with nothing in it is how Word numbers a table's rows.
      const text = paragraphs.map((paragraph) => paragraph.text.trim() || (paragraph.label ?? '')).join('\n');
      cells.push(merge && merge.attributes.val !== 'restart' ? (rows.at(-1)?.[cells.length] ?? '') : text);
      const span = Math.min(Number(valueAt(cell, 'tcPr', 'gridSpan') ?? 1), 63);
      for (let extra = 1; extra < span; extra++) cells.push('');
    }
    rows.push(cells);
  }
  return { kind: 'table', rows };
}

function rowsOf(element: Element, context: Context): (string | Block)[] {
  if (element.name === 'tbl') return [readTable(element, context)];
  const { text, label, level, isBold } = readParagraph(element, context);
  if (text.trim() === '') return [''];
  if (level !== undefined) return [{ kind: 'heading', level, text: tidy(text) }];
  if (label !== undefined) return [{ kind: 'item', label: label || null, text }];
  return isBold && !/[*_\n]/.test(text) ? [`**${text.trim()}**`] : text.split('\n');
}

export function readWordDocument(bytes: Uint8Array, file: string): Block[] {
  const main = /^word\/document\d*\.xml$/;
  const parts = unpack(bytes, file, main);
  const partOf = (name: string, root: string): Element | undefined => {
    try {
      return descend(parseXml(parts[name]), root);
    } catch (cause) {
      throw damaged(file, cause);
    }
  };
  const body = descend(partOf(Object.keys(parts).find((name) => main.test(name)) ?? '', 'document'), 'body');
  if (!body) throw damaged(file);
  const styles = new Map(
    childrenOf(partOf('word/styles.xml', 'styles'), 'style').map((style) => [style.attributes.styleId, style]),
  );
  const context = { styles, count: startCounting(partOf('word/numbering.xml', 'numbering')) };
  const rows = within(body, 'p', 'tbl').flatMap((element) => rowsOf(element, context));
  const lengthsOf = (row: string | Block): number[] =>
    typeof row === 'string'
      ? [row.length]
      : row.kind === 'table'
        ? row.rows.map((cells) => cells.join('').length)
        : [row.text.length];
  checkRows(rows.flatMap(lengthsOf), file);
  return readBlocks(rows);
}
