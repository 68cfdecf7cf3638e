import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { StudioError } from '../problem.ts';
import { parseScript } from './parse.ts';

const read = (file: string, ...rows: string[]) =>
  parseScript(rows.join('\n'), file).map(
    ({ id, scope, speaker, direction, text }) => `${id}|${scope}|${speaker ?? ''}|${direction ?? ''}|${text}`,
  );

describe('sheets', () => {
  const clean = ['007|boat|Mira||Run, now!', '8|boat|Tom|humming|'];

  test.each([
    ['plain', 'id,scope,speaker,text\n007,boat,Mira,"Run, now!"\n8,boat,Tom,(humming)\n'],
    ['semicolons', 'sep=;\r\nID;Section;Character;Dialogue\r\n007;boat;Mira;Run, now!\r\n8;boat;Tom;(humming)'],
    ['tabs', 'Line\tScene\tSpeaker\tText\r007\tboat\tMira\tRun, now!\r8\tboat\tTom\t[humming]'],
    ['a title', 'Script,,,\n,,,\nLine #,Category,Role,Line\n007,boat,Mira,"Run,\nnow!"\n,,,\n8,,Tom,(humming)'],
    ['typed', 'id, scope, speaker, text\n007, boat, Mira, "Run, now!"\n8, boat, Tom, (humming)'],
    ['letter case', 'id,scope,speaker,text\n007,boat,Mira,"Run, now!"\n8,BOAT ,Tom,(humming)'],
    ['no header', '007,boat,Mira,"Run, now!"\n8,boat,Tom,(humming)\n'.repeat(2)],
    ['an unknown header', `Line;Szene;Figur;Satz\n${'007;boat;Mira;Run, now!\n8;boat;Tom;(humming)\n'.repeat(2)}`],
    ['unquoted', 'id,scope,speaker,text\n007,boat,Mira,Run, now!\n8,boat,Tom,(humming)'],
    ['section rows', 'id,speaker,text,direction\nboat,,,\n007,Mira,"Run, now!",\n8,Tom,,humming'],
    ['a repeated tab', 'id,scope,speaker,text\n007,boat,Mira,"Run, now!"\n8,boat,Tom,(humming)\n'.repeat(2)],
    ['speakers in the text', 'id,scope,text\n007,boat,"Mira: Run, now!"\n8,boat,Tom: (humming)'],
  ])('%s', (_, text) => {
    expect(read('script.csv', text)).toEqual(clean);
  });

  test.each([
    ['id,text\n1,Fine\n2,"Oops\n3,Lost', /Row 3 of script.csv has a quotation mark/],
    ['text,id\nRun, now!,1', /Row 2 of script.csv has 3 cells/],
    ['1,Run!,Cours !\n2,Hide!,Cache-toi !', /no header row/],
    ['id,text\n', /holds no lines/],
    [`text\n${'a'.repeat(10_001)}`, /Row 2 of script.csv is over/],
  ])('a sheet that cannot be trusted is refused with its cause (%#)', (text, message) => {
    expect(() => read('script.csv', text)).toThrow(message);
  });

  test('whatever a spreadsheet saves comes back as typed', () => {
    const text = fc.array(fc.constantFrom('Run', 'a,', 'b;', '"so"', '=1', '魚', '🎣', '|'), { minLength: 2 });
    fc.assert(
      fc.property(fc.array(text, { minLength: 1 }), fc.constantFrom(',', ';', '\t'), (texts, delimiter) => {
        const rows = texts.map((words, index) => ({ id: `L${index}`, text: words.join(' ') }));
        expect(parseScript(Papa.unparse(rows, { delimiter }), 'script.csv')).toMatchObject(rows);
      }),
      { seed: 6 },
    );
  });
});

describe('text and Markdown', () => {
  const clean = [
    'boat-1|Boat|||Reel it in!',
    '2|Boat||humming|',
    'shop-1|Shop|Mira|bored|Fresh bait.',
    '33|Shop|||Come again',
  ];

  test.each([
    [
      'Markdown',
      '# My game\nSome notes.\n\n## Boat\nPlayed at sea.\n\n1. Reel it *in*!\n2. *(humming)*\n\n## Shop\n1. **Mira** (bored): Fresh bait.\n33. Come again',
    ],
    ['bare headings', 'Boat\n1. Reel it in!\n2. (humming)\nShop\n1. Mira: (bored) Fresh bait.\n33. Come again'],
    [
      'a title',
      'Harbor script\nDraft of 3 May.\n\nBoat:\n\n1) "Reel it in!"\n2) [humming]\n\nShop:\n1 - Mira (bored): Fresh bait.\n33: Come again',
    ],
    [
      'underlines',
      'Boat\n====\n1.\tReel it\n   in!\n2.\t*humming*\n\n---\n\nShop\n====\n1.\tMira (bored): Fresh bait.\n<!-- 2. Cut. -->\n33.\tCome again',
    ],
    [
      'bold headings',
      '**Boat**\n- 1. Reel it in!\n- 2. (humming)\n\n**Shop:**\n**1.** **Mira:** Fresh bait (bored).\n33. Come again',
    ],
    ['numbers alone', 'Boat\n1 Reel it in!\n2 (humming)\n\nShop\n1 Mira (bored): Fresh bait.\n33 Come again'],
    [
      'tables',
      '## Boat\n| # | Line |\n|--|--|\n| 1 | Reel it in! |\n| 2 | (humming) |\n## Shop\nNo | Who | Text\n-|-|-\n1 | Mira | (bored) Fresh bait.\n33 | | Come again',
    ],
  ])('%s', (_, text) => {
    expect(read('script.md', text)).toEqual(clean);
    expect(read('script.txt', text.replaceAll('\n', ' \r\n'))).toEqual(clean);
  });

  test('markup and tags are not spoken', () => {
    expect(read('script.txt', 'Mira: [b]Run![/b] #line:m1')).toEqual(['m1||Mira||Run!']);
  });

  test('unnumbered lines are all kept, whatever they start with', () => {
    const texts = [
      'Warning: the bridge is out.',
      '250 Gold, please.',
      '3.5 metres long!',
      '10:45 is too late.',
      'Oh well',
      '...',
    ];
    expect(parseScript(['# Idle', ...texts].join('\n'), 'script.md').map((line) => line.text)).toEqual(texts);
  });

  test('no spoken line is lost to a slip in the numbering', () => {
    const rows = [
      '[boat]',
      'Mira: Ready.',
      '1. Cast off!',
      '   - (shouting)',
      '2 Steady.',
      '３．魚だ',
      '',
      '[idle]',
      '',
      'Hm.',
    ];
    expect(read('script.txt', ...rows)).toEqual([
      'boat-1|boat|Mira||Ready.',
      '1|boat||shouting|Cast off!',
      '2|boat|||Steady.',
      '3|boat|||魚だ',
      'idle-1|idle|||Hm.',
    ]);
  });

  test('a screenplay names its speakers on rows of their own', () => {
    expect(read('script.txt', 'MIRA', 'Run!', '', 'TOM', 'Why?', '', 'MIRA', 'Bees.')).toEqual([
      'line-1||MIRA||Run!',
      'line-2||TOM||Why?',
      'line-3||MIRA||Bees.',
    ]);
  });

  test('sections of one name are told apart by their parents', () => {
    const lines = read('script.md', '# Act 1', '## Shop', '- Hello.', '# Act 2', '## Shop', '- Hello.');
    expect(lines).toEqual(['act-1-shop-1|Act 1/Shop|||Hello.', 'act-2-shop-1|Act 2/Shop|||Hello.']);
  });

  test('any text gives unique ids or a clear refusal', () => {
    const part = fc.constantFrom(
      '\n',
      '\n',
      '# ',
      '1. ',
      'a-1',
      'A',
      '(',
      ')',
      ':',
      '*',
      '|',
      '---',
      ' ',
      '#line:',
      '"',
      ',',
      'text',
    );
    fc.assert(
      fc.property(fc.array(part, { maxLength: 60, size: 'max' }), fc.constantFrom('a.md', 'a.csv'), (parts, file) => {
        try {
          const ids = parseScript(parts.join(''), file).map((line) => line.id);
          return new Set(ids).size === ids.length;
        } catch (error) {
          return error instanceof StudioError;
        }
      }),
      { seed: 7, numRuns: 1000 },
    );
  });
});
