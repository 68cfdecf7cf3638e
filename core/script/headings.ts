/** Finds the headings and speakers' names that plain text marks only by their look. */
import { type Block, INFORMAL_LEVEL } from './blocks.ts';
import { readSpeech, splitSpeaker, tidy } from './speech.ts';

type Plain = Extract<Block, { kind: 'plain' }>;

const MOST_HEADING_WORDS = 6;
const ENDS_LIKE_SPEECH = /[.!?…,;"”'’。！？」–—-]$/;
const COLON = /[:：]$/;

const isCapitals = (text: string): boolean => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);
const nameIn = (block: Plain): string => readSpeech(block.text).text;
const looksLikeName = (block: Plain): boolean => COLON.test(block.text) || isCapitals(nameIn(block));

/** Short, unpunctuated, and set off from the lines under it. */
function standsOver(block: Plain, previous: Block | undefined, next: Block | undefined): boolean {
  const text = tidy(block.text);
  const bare = nameIn(block);
  if (bare.split(' ').length > MOST_HEADING_WORDS || ENDS_LIKE_SPEECH.test(bare) || /^[(*]|#line:/.test(text))
    return false;
  if (next?.kind === 'table') return true;
  if (next?.kind === 'item') {
    const isWrapped = previous?.kind === 'item' && !block.followsGap && (block.isIndented || /^\p{Ll}/u.test(text));
    return !isWrapped || next.label === '1';
  }
  if (next?.kind !== 'plain' || splitSpeaker(text)) return false;
  const opensParagraph = block.followsGap && !next.followsGap;
  if (bare === '') return opensParagraph && /^\[\p{Lu}/u.test(text);
  if (looksLikeName(block) && (COLON.test(text) || !isCapitals(next.text))) return true;
  return (
    opensParagraph &&
    !/^\p{Ll}/u.test(text) &&
    !/^\p{Ll}/u.test(next.text) &&
    (ENDS_LIKE_SPEECH.test(next.text) || nameIn(next) === '')
  );
}

export function findHeadings(blocks: readonly Block[]): Block[] {
  const marked = blocks.filter((block) => block.kind === 'heading');
  // One top heading is only the title.
  const hasMarkedSections = marked.length > 1 || marked.some((heading) => heading.level > 1);
  // "[boat]" could be a direction, but a script does not open with one.
  const isBracketed = (block: Block | undefined): boolean =>
    block?.kind === 'plain' && block.followsGap && /^\[[^[\]]+\]$/.test(block.text);
  const bracketsHeadings = isBracketed(blocks[0]);
  const standing = new Set(
    blocks.filter(
      (block, at): block is Plain =>
        block.kind === 'plain' &&
        ((bracketsHeadings && isBracketed(block)) || standsOver(block, blocks[at - 1], blocks[at + 1])),
    ),
  );
  const names = [...standing].filter(looksLikeName).map(nameIn);
  // A screenplay puts each speaker on a row of their own. Speakers recur, where sections do not.
  const isScreenplay = hasMarkedSections || new Set(names).size < names.length;
  const result: Block[] = [];
  let speaker: string | null = null;
  for (const [at, block] of blocks.entries()) {
    if (block.kind !== 'plain') result.push(block);
    else if (speaker !== null) {
      // A screenplay's direction stands between the name and the words.
      const next = blocks[at + 1];
      if (nameIn(block) === '' && next?.kind === 'plain' && !next.followsGap) speaker += ` ${block.text}`;
      else {
        result.push({ ...block, text: `${speaker} ${block.text}`, followsGap: true });
        speaker = null;
      }
    } else if (!standing.has(block)) result.push(block);
    else if (isScreenplay && looksLikeName(block) && blocks[at + 1]?.kind === 'plain') {
      speaker = `${block.text.replace(COLON, '')}:`;
    } else if (hasMarkedSections) result.push(block);
    else result.push({ kind: 'heading', level: INFORMAL_LEVEL, text: tidy(block.text).replace(/^\[(.*)\]$/, '$1') });
  }
  return result;
}
