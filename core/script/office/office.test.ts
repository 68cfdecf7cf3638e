import { utils, type WorkSheet, write } from '@e965/xlsx';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { assignScope } from '../../matching/assign.ts';
import { scoreTake } from '../../matching/score.ts';
import type { Block } from '../blocks.ts';
import { NO_MAPPING } from '../mapping.ts';
import { readLines } from '../parse.ts';
import { readWordDocument } from './word-document.ts';
import { readWorkbook } from './workbook.ts';

const shown = (blocks: Block[], mapping = NO_MAPPING) =>
  readLines(blocks, 'script', mapping).lines.map(
    ({ id, scope, speaker, text }) => `${id}|${scope}|${speaker ?? ''}|${text}`,
  );

describe('workbooks', () => {
  function workbook(tabs: Record<string, WorkSheet>, hidden = '') {
    const book = utils.book_new();
    for (const [name, sheet] of Object.entries(tabs)) utils.book_append_sheet(book, sheet, name);
    book.Workbook = { Sheets: book.SheetNames.map((name) => ({ Hidden: name === hidden ? 1 : 0 })) };
    return readWorkbook(new Uint8Array(write(book, { type: 'array', bookType: 'xlsx' })), 'script.xlsx');
  }
  const id = (v: number) => ({ t: 'n', v, z: '000' });
  const boat = {
    ...utils.aoa_to_sheet([
      ['Harbor Days'],
      [],
      ['ID', 'Character', 'Line'],
      [id(7), 'Mira', 'Run,\r\nnow!'],
      [id(8), null, 'Faster!'],
    ]),
    '!merges': [utils.decode_range('B4:B5')],
  };
  const shop = utils.aoa_to_sheet([
    ['Text', '#'],
    ['Fresh bait.', 33],
  ]);
  const cast = utils.aoa_to_sheet([
    ['Character', 'About'],
    ['Mira', 'She is always in a hurry.'],
  ]);

  test('a header on row 3, a repeated tab, ids like 007 and line breaks give the lines once, as shown', () => {
    const tabs = {
      Cast: cast,
      Boat: boat,
      'Boat (2)': boat,
      Shop: shop,
      Old: utils.aoa_to_sheet([['text'], ['Cut.']]),
    };
    expect(shown(workbook(tabs, 'Old'))).toEqual([
      '007|Boat|Mira|Run, now!',
      '008|Boat|Mira|Faster!',
      '33|Shop||Fresh bait.',
    ]);
  });

  test('a person can leave out a tab and choose the columns', () => {
    const mapping = { columns: { text: 'about', speaker: null }, skipTabs: ['Boat'] };
    expect(shown(workbook({ Boat: boat, Cast: cast }), mapping)).toEqual(['line-1|||She is always in a hurry.']);
  });

  test('a chosen column that has gone is named, not guessed again', () => {
    const { problem } = readLines(workbook({ Boat: boat }), 'script.xlsx', {
      columns: { text: 'Final' },
      skipTabs: [],
    });
    expect(problem?.message).toContain('no column "Final"');
  });
});

describe('Word documents', () => {
  const level = (start: number, format = 'decimal', text = '%1.', depth = 0) =>
    `<w:lvl w:ilvl="${depth}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
  const list = (id: number, scheme: number, restart?: number) =>
    `<w:num w:numId="${id}"><w:abstractNumId w:val="${scheme}"/>${restart ? `<w:lvlOverride w:ilvl="0"><w:startOverride w:val="${restart}"/></w:lvlOverride>` : ''}</w:num>`;
  const NUMBERING = `<w:numbering>
    <w:abstractNum w:abstractNumId="0">${level(1)}${level(1, 'lowerLetter', '%1%2)', 1)}</w:abstractNum>
    <w:abstractNum w:abstractNumId="1">${level(33)}</w:abstractNum>
    <w:abstractNum w:abstractNumId="2">${level(1, 'bullet', '•')}</w:abstractNum>
    ${list(1, 0)}${list(2, 0, 1)}${list(3, 1)}${list(4, 2)}${list(5, 0)}</w:numbering>`;
  const STYLES = '<w:styles><w:style w:styleId="berschrift1"><w:name w:val="heading 1"/></w:style></w:styles>';
  const run = (text: string, format = '') =>
    `<w:r><w:rPr>${format}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
  const paragraph = (runs: string, format = '') => `<w:p><w:pPr>${format}</w:pPr>${runs}</w:p>`;
  const heading = (text: string) => paragraph(run(text), '<w:pStyle w:val="berschrift1"/>');
  const item = (id: number, runs: string, depth = 0) =>
    paragraph(runs, `<w:numPr><w:ilvl w:val="${depth}"/><w:numId w:val="${id}"/></w:numPr>`);
  const items = (id: number, count: number) => item(id, run('Halt!')).repeat(count);
  const zipped = (body: string) =>
    zipSync({
      'word/document.xml': strToU8(`<?xml version="1.0"?><w:document><w:body>${body}</w:body></w:document>`),
      'word/numbering.xml': strToU8(NUMBERING),
      'word/styles.xml': strToU8(STYLES),
    });
  const document = (...body: string[]) => readWordDocument(zipped(body.join('')), 'script.docx');

  test('a list numbered 1-9, 1-8, then from 33 has its labels as Word shows them, and 33.wav finds its line', () => {
    const blocks = document(
      heading('Boat'),
      items(1, 9),
      heading('Gate'),
      items(2, 8),
      heading('Shop'),
      items(3, 2),
      heading('Idle'),
      items(3, 1),
    );
    const lines = readLines(blocks, 'script.docx', NO_MAPPING).lines.map((line, key) => ({ ...line, key }));
    expect(lines.map((line) => line.label).join(' ')).toBe('1 2 3 4 5 6 7 8 9 1 2 3 4 5 6 7 8 33 34 35');
    expect(new Set(lines.map((line) => line.id)).size).toBe(20);
    const take = { id: 1, file: '33.wav', text: 'Halt!', candidates: scoreTake('Halt!', lines) };
    expect(assignScope([take], lines, { minScore: 80, minMargin: 8 }).get(1)).toMatchObject({
      state: 'auto',
      lineKey: 17,
    });
  });

  test('levels, bullets and a list that carries on are counted as Word counts them', () => {
    const blocks = document(
      items(1, 2),
      item(1, run('Now.'), 1),
      item(1, run('Then.'), 1),
      item(4, run('Dot.')),
      items(5, 1),
    );
    expect(shown(blocks).map((line) => line.split('|')[0])).toEqual(['1', '2', '2a', '2b', 'line-5', '3']);
  });

  test('tracked deletions and struck-out words are not read', () => {
    const edited = `${run('Mira: It&#8217;s ')}<w:del><w:r><w:delText>bad</w:delText></w:r></w:del><w:ins>${run('fish &amp; ')}</w:ins>${run('old ', '<w:strike/>')}${run('chips.')}`;
    const blocks = document(
      paragraph(run('Boat', '<w:b/>')),
      item(1, edited),
      item(1, run('Cut.', '<w:strike/>')),
      item(1, run('007')),
    );
    expect(shown(blocks)).toEqual(['1|Boat|Mira|It’s fish & chips.', '3|Boat||007']);
  });

  test('a table is read like a sheet, with its automatic numbers and merged cells', () => {
    const row = (...cells: string[]) => `<w:tr>${cells.map((cell) => `<w:tc>${cell}</w:tc>`).join('')}</w:tr>`;
    const text = (words: string) => paragraph(run(words));
    const table = `<w:tbl>${row(text('No.'), text('Speaker'), text('Dialogue'))}${row(item(3, ''), text('Mira'), text('Run,') + text('now!'))}${row(item(3, ''), '<w:tcPr><w:vMerge/></w:tcPr><w:p/>', text('Faster!'))}</w:tbl>`;
    expect(shown(document(heading('Boat'), table))).toEqual(['33|Boat|Mira|Run, now!', '34|Boat|Mira|Faster!']);
  });

  test('a file that unpacks past the limit is refused before it is unpacked', () => {
    const bytes = zipSync({ 'word/document.xml': new Uint8Array(64_000_001) }, { level: 1 });
    expect(() => readWordDocument(bytes, 'script.docx')).toThrow('script.docx unpacks to over 64 MB.');
  });

  test('a file that is cut short is refused', () => {
    expect(() => readWordDocument(zipped(items(1, 50)).subarray(0, 300), 'script.docx')).toThrow('cannot be opened');
  });
});
