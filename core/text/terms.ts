/** Turns written words into terms: the units that are compared, free of case, punctuation and contraction. */

export type Term = {
  text: string;
  /** The index of the written word that it came from. */
  word: number;
  /** Another reading, as "has" for the "is" of "it's". */
  or?: string;
};

const SPACELESS = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const HAS_SPACELESS = new RegExp(`[${SPACELESS}]`, 'u');
/** Scripts without spaces are compared letter by letter, since no two segmenters agree on their words. */
const PIECE = new RegExp(
  String.raw`[${SPACELESS}]|\d+(?:st|nd|rd|th)\b|\d+|[[\p{L}\p{M}']--[${SPACELESS}]]+|\p{N}`,
  'gv',
);

const SPOKEN_AS = new Map(
  Object.entries({
    "can't": 'can not',
    cant: 'can not',
    cannot: 'can not',
    "won't": 'will not',
    wont: 'will not',
    "shan't": 'shall not',
    "ain't": 'aint',
    "let's": 'let us',
    im: 'i am',
    ive: 'i have',
    youre: 'you are',
    thats: 'that is',
    whats: 'what is',
    gonna: 'going to',
    wanna: 'want to',
    gotta: 'got to',
    gimme: 'give me',
    lemme: 'let me',
    kinda: 'kind of',
    outta: 'out of',
    "c'mon": 'come on',
    "'em": 'them',
    "'cause": 'because',
    "'til": 'till',
    alright: 'all right',
    ok: 'okay',
    mr: 'mister',
    mrs: 'missus',
    dr: 'doctor',
  }).map(([written, spoken]) => [written, spoken.split(' ')]),
);
const NEGATED = /^(do|does|did|is|are|was|were|has|have|had|could|would|should|must|need)n'?t$/;
const CONTRACTED = /^(.+)'(ll|re|ve|m|d)$|^(it|he|she|that|there|here|what|who|where|when|how|why)'(s)$/;
const ENDINGS: Record<string, Omit<Term, 'word'>> = {
  ll: { text: 'will', or: 'shall' },
  re: { text: 'are' },
  ve: { text: 'have' },
  m: { text: 'am' },
  d: { text: 'would', or: 'had' },
  s: { text: 'is', or: 'has' },
};
const CURRENCIES: Record<string, string> = { $: 'dollar', '€': 'euro', '£': 'pound' };
const KATAKANA_OFFSET = 0x60;

function fold(word: string): string {
  return (
    word
      .replace(/[’‘ʼ`´]/g, "'")
      .normalize('NFKD')
      // Only the accents of alphabets: in kana and Indic scripts a mark makes another sound.
      .replace(/[\u0300-\u036f\u00ad\u200b-\u200d]/g, '')
      .normalize('NFC')
      .toLowerCase()
      .replaceAll('ß', 'ss')
      .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - KATAKANA_OFFSET))
      .replace(/(?<=\d)[,.](?=\d{3}(?!\d))/g, '')
      .replace(/(?<=\d)\.(?=\d)/g, ' point ')
      .replace(/([$€£])(\d+)/g, (_, sign: string, sum: string) => `${sum} ${CURRENCIES[sign]}${sum === '1' ? '' : 's'}`)
      .replaceAll('%', ' percent')
      .replaceAll('&', ' and ')
  );
}

function readPiece(piece: string): Omit<Term, 'word'>[] {
  const bare = piece.replace(/^'+|'+$/g, '');
  const spoken = SPOKEN_AS.get(piece) ?? SPOKEN_AS.get(bare);
  if (spoken) return spoken.map((text) => ({ text }));
  const negated = NEGATED.exec(bare)?.[1];
  if (negated) return [{ text: negated }, { text: 'not' }];
  const contracted = CONTRACTED.exec(bare);
  const ending = ENDINGS[contracted?.[2] ?? contracted?.[4] ?? ''];
  if (contracted && ending) return [...readPiece(contracted[1] ?? contracted[3] ?? ''), ending];
  const text = bare.replaceAll("'", '');
  if (piece.endsWith("in'")) return [{ text, or: `${text}g` }];
  return text === '' ? [] : [{ text }];
}

/** A game's whole vocabulary fits; the cap only keeps a long session's memory flat. */
const REMEMBERED_WORDS = 100_000;
const remembered = new Map<string, Omit<Term, 'word'>[]>();

export function termsOf(words: readonly string[]): Term[] {
  const terms: Term[] = [];
  words.forEach((written, word) => {
    let pieces = remembered.get(written);
    if (!pieces) {
      if (remembered.size >= REMEMBERED_WORDS) remembered.clear();
      pieces = (fold(written).match(PIECE) ?? []).flatMap(readPiece);
      remembered.set(written, pieces);
    }
    for (const { text, or } of pieces) terms.push({ text, word, or });
  });
  return terms;
}

export const isSpaceless = (text: string): boolean => HAS_SPACELESS.test(text);

let segmenter: Intl.Segmenter | undefined;

function segment(run: string): string[] {
  segmenter ??= new Intl.Segmenter('ja', { granularity: 'word' });
  const words: string[] = [];
  let opening = '';
  for (const { segment: part, isWordLike } of segmenter.segment(run)) {
    if (isWordLike) {
      words.push(opening + part);
      opening = '';
    } else if (words.length === 0 || opening !== '' || /[\p{Ps}\p{Pi}]/u.test(part)) opening += part;
    else words[words.length - 1] += part;
  }
  return opening === '' ? words : [...words, opening];
}

/** The words as written, each with its punctuation. */
export function splitWords(text: string): string[] {
  const runs = text.match(/\S+/g) ?? [];
  return isSpaceless(text) ? runs.flatMap((run) => (isSpaceless(run) ? segment(run) : run)) : runs;
}

/** Joins written words again, with no space inside Japanese or Chinese. */
export function joinWords(words: readonly string[]): string {
  return words
    .map((word, index) =>
      index === 0 || (isSpaceless(word) && isSpaceless(words[index - 1] ?? '')) ? word : ` ${word}`,
    )
    .join('');
}

/** "yeaaahhh" and "yeah" both become "yeah". Digits are left alone. */
export const unstretch = (term: string): string => term.replace(/(\D)\1+/gu, '$1');
