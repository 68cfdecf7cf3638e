/** Scripts as plain text or Markdown: section headings over lines that may be numbered, bulleted or bare. */
import { StudioError } from '../problem.ts';
import { type Block, INFORMAL_LEVEL, readBlocks } from './blocks.ts';
import type { Draft } from './draft.ts';
import { readSpeech, splitSpeaker, tidy } from './speech.ts';
import { columnsOf, readRows } from './table.ts';

const MOST_HEADING_WORDS = 6;
const ENDS_LIKE_SPEECH = /[.!?…,;"”'’。！？」–—-]$/;
const isCapitals = (text: string): boolean => /\p{Lu}/u.test(text) && !/\p{Ll}/u.test(text);

/** Plain text marks a heading only by its look: short, unpunctuated, and set off from the lines under it. */
function isHeading(block: Block & { kind: 'plain' }, previous: Block | undefined, next: Block | undefined): boolean {
  const text = tidy(block.text);
  if (next === undefined || text.split(' ').length > MOST_HEADING_WORDS || ENDS_LIKE_SPEECH.test(text)) return false;
  if (/^[(*]|#line:/.test(text)) return false;
  if (next.kind === 'item') {
    const isWrapped = previous?.kind === 'item' && !block.followsGap && (block.isIndented || /^\p{Ll}/u.test(text));
    return !isWrapped || next.label === '1';
  }
  if (next.kind !== 'plain') return false;
  if (/^\[.*\]$/.test(text)) return block.followsGap && !next.followsGap && /^.\p{Lu}/u.test(text);
  if (/[:：]$/.test(text) || (isCapitals(text) && !isCapitals(next.text))) return !splitSpeaker(text);
  return (
    block.followsGap &&
    !next.followsGap &&
    ENDS_LIKE_SPEECH.test(next.text) &&
    /^[\p{Lu}\p{Lo}][^:]*$/u.test(text) &&
    !/^\p{Ll}/u.test(next.text)
  );
}

function findHeadings(blocks: readonly Block[]): Block[] {
  const hasMarkedHeadings = blocks.some((block) => block.kind === 'heading' && block.level > 1);
  const found = blocks.map(
    (block, index) => block.kind === 'plain' && isHeading(block, blocks[index - 1], blocks[index + 1]),
  );
  const repeats = Map.groupBy(
    blocks.filter((_, index) => found[index]),
    (block) => ('text' in block ? readSpeech(block.text).text : ''),
  );
  const result: Block[] = [];
  for (let index = 0; index < blocks.length; index++) {
    const [block, next] = [blocks[index], blocks[index + 1]];
    if (block === undefined) continue;
    if (block.kind !== 'plain' || !found[index]) result.push(block);
    else if (
      next?.kind === 'plain' &&
      (hasMarkedHeadings || (repeats.get(readSpeech(block.text).text)?.length ?? 0) > 1)
    ) {
      // A screenplay puts the speaker on a row of their own.
      const isName = /[:：]$/.test(block.text) || isCapitals(readSpeech(block.text).text);
      result.push(
        isName ? { ...next, text: `${block.text.replace(/[:：]$/, '')}: ${next.text}`, followsGap: true } : block,
      );
      if (isName) index++;
    } else if (hasMarkedHeadings) result.push(block);
    else result.push({ kind: 'heading', level: INFORMAL_LEVEL, text: tidy(block.text).replace(/^\[(.*)\]$/, '$1') });
  }
  return result;
}

/** Joins a row that was wrapped by hand to the row before it. */
function unwrap(blocks: readonly Block[]): Block[] {
  const result: Block[] = [];
  for (const block of blocks) {
    const last = result.at(-1);
    if (block.kind === 'plain' && !block.followsGap && (last?.kind === 'item' || last?.kind === 'plain')) {
      const goesOn =
        /^\p{Ll}/u.test(block.text) && /\p{Lu}/u.test(last.text.slice(0, 40)) && !/[.!?)]$/.test(last.text.slice(-1));
      const hangs = last.kind === 'item' && (block.isIndented || /^$|[\p{L},:]$/u.test(last.text.slice(-1)));
      if (goesOn || hangs) {
        last.text += ` ${block.text}`;
        continue;
      }
    }
    result.push(block);
  }
  return result;
}

type Section = { path: string[]; blocks: Block[]; hasSubsections: boolean };

function sectionsOf(blocks: readonly Block[]): Section[] {
  const open: { level: number; text: string }[] = [];
  let section: Section = { path: [], blocks: [], hasSubsections: true };
  const sections = [section];
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      section.blocks.push(block);
      continue;
    }
    section.hasSubsections = block.level > (open.at(-1)?.level ?? 0);
    while ((open.at(-1)?.level ?? 0) >= block.level) open.pop();
    open.push({ level: block.level, text: block.text.replace(/\s*[:：]$/, '') });
    section = { path: open.map(({ text }) => text), blocks: [], hasSubsections: false };
    sections.push(section);
  }
  return sections;
}

const isListed = (block: Block): boolean => block.kind === 'item' || block.kind === 'table';

/** Where lines are listed, what comes before the list is an introduction, as is what stands under the title. */
function withoutNotes(section: Section, isScriptListed: boolean, hasHeadings: boolean): Block[] {
  const first = section.blocks.findIndex(isListed);
  if (first >= 0) return section.blocks.slice(first);
  return isScriptListed && hasHeadings && section.hasSubsections ? [] : section.blocks;
}

export function readProse(rows: readonly string[], file: string): Draft[] {
  const blocks = unwrap(findHeadings(readBlocks(rows)));
  const sections = sectionsOf(blocks);
  const isScriptListed = blocks.some(isListed);
  const namesakes = Map.groupBy(new Map(sections.map(({ path }) => [path.join('/'), path])).values(), (path) =>
    path.at(-1),
  );
  const speakers = Map.groupBy(blocks, (block) => ('text' in block ? splitSpeaker(block.text)?.speaker : undefined));
  const drafts = sections.flatMap((section) => {
    const { path } = section;
    // Two sections of one name are told apart by the heading above them.
    const scope = path.slice(namesakes.get(path.at(-1))?.length === 1 ? -1 : -2).join('/');
    return withoutNotes(section, isScriptListed, sections.length > 1).flatMap((block): Draft[] => {
      if (block.kind === 'table') {
        const [header = [], ...body] = block.rows;
        const columns = columnsOf(header);
        return columns ? readRows(header, columns, body, scope) : [];
      }
      const prefixed = splitSpeaker(block.text);
      const named =
        prefixed && (prefixed.isClear || (speakers.get(prefixed.speaker)?.length ?? 0) > 1) ? prefixed : null;
      const { text, direction, taggedId } = readSpeech(named?.rest ?? block.text);
      if (text === '' && direction === null) return [];
      const label = taggedId ?? (block.kind === 'item' ? block.label : null);
      return [{ label, scope, speaker: named?.speaker ?? null, direction, language: null, text }];
    });
  });
  if (drafts.length === 0 && blocks.some((block) => block.kind === 'table')) throw noTextColumn(file);
  return drafts;
}

export const noTextColumn = (file: string): StudioError =>
  new StudioError({
    code: 'script-no-header',
    message: `${file} has no header row that names the column of spoken text.`,
    fix: 'Add a header such as "id,scope,speaker,text". Only "text" (or "line" or "dialogue") is required.',
  });
