/** Scripts as documents: section headings over lines that may be numbered, bulleted or bare. */
import { type Block, INFORMAL_LEVEL, type Table } from './blocks.ts';
import type { Draft } from './draft.ts';
import { findHeadings } from './headings.ts';
import { LONGEST_ROW } from './limits.ts';
import { readSpeech, splitSpeaker } from './speech.ts';

/** Joins a row that was wrapped by hand to the row before it. */
function unwrap(blocks: readonly Block[]): Block[] {
  const result: Block[] = [];
  for (const block of blocks) {
    const last = result.at(-1);
    if (block.kind === 'plain' && !block.followsGap && (last?.kind === 'item' || last?.kind === 'plain')) {
      const goesOn =
        /^\p{Ll}/u.test(block.text) && /\p{Lu}/u.test(last.text.slice(0, 40)) && !/[.!?)]$/.test(last.text.slice(-1));
      const hangs = last.kind === 'item' && (block.isIndented || /^$|[\p{L},:]$/u.test(last.text.slice(-1)));
      if ((goesOn || hangs) && last.text.length < LONGEST_ROW) {
        last.text += ` ${block.text}`;
        continue;
      }
    }
    result.push(block.kind === 'table' ? block : { ...block });
  }
  return result;
}

type Section = { path: string[]; blocks: Block[]; isFrontMatter: boolean };

function sectionsOf(blocks: readonly Block[]): Section[] {
  const open: { level: number; text: string }[] = [];
  let section: Section = { path: [], blocks: [], isFrontMatter: true };
  const sections = [section];
  for (const block of blocks) {
    if (block.kind !== 'heading') {
      section.blocks.push(block);
      continue;
    }
    section.isFrontMatter ||= block.level > (open.at(-1)?.level ?? 0);
    while ((open.at(-1)?.level ?? 0) >= block.level) open.pop();
    open.push({ level: block.level, text: block.text.replace(/\s*[:：]$/, '') });
    // A heading over subsections is a title, and so is the first row of plain text.
    const isFrontMatter = block === blocks[0] && block.level === INFORMAL_LEVEL;
    section = { path: open.map(({ text }) => text), blocks: [], isFrontMatter };
    sections.push(section);
  }
  return sections;
}

const isListed = (block: Block): boolean => block.kind === 'item' || block.kind === 'table';

const NOTE = /^(?:notes?|context|trigger|when|tone|voice|direction|speaker|character|actor|date|version|todo)\b/i;
const looksSpoken = (block: Block): boolean =>
  block.kind === 'plain' &&
  !NOTE.test(block.text) &&
  (/[!?！？]["”」]?$/.test(block.text) || Boolean(splitSpeaker(block.text)?.isClear));

/** Where lines are listed, what comes before the list is an introduction, as is what stands under the title. */
function withoutNotes(section: Section, isScriptListed: boolean, hasHeadings: boolean): Block[] {
  const first = section.blocks.findIndex(isListed);
  if (first >= 0) return section.blocks.filter((block, at) => at >= first || looksSpoken(block));
  return isScriptListed && hasHeadings && section.isFrontMatter ? [] : section.blocks;
}

export function readProse(written: readonly Block[], linesOf: (table: Table, scope: string) => Draft[]): Draft[] {
  const blocks = unwrap(findHeadings(written));
  const sections = sectionsOf(blocks);
  const isScriptListed = blocks.some(isListed);
  const namesakes = Map.groupBy(new Map(sections.map(({ path }) => [path.join('/'), path])).values(), (path) =>
    path.at(-1),
  );
  const speakers = Map.groupBy(blocks, (block) => ('text' in block ? splitSpeaker(block.text)?.speaker : undefined));
  return sections.flatMap((section) => {
    const { path } = section;
    // Two sections of one name are told apart by the heading above them.
    const scope = path.slice(namesakes.get(path.at(-1))?.length === 1 ? -1 : -2).join('/');
    return withoutNotes(section, isScriptListed, sections.length > 1).flatMap((block): Draft[] => {
      if (block.kind === 'table') return linesOf(block, scope);
      const prefixed = splitSpeaker(block.text);
      const named =
        prefixed && (prefixed.isClear || (speakers.get(prefixed.speaker)?.length ?? 0) > 1) ? prefixed : null;
      const { text, direction, taggedId } = readSpeech(named?.rest ?? block.text);
      if (text === '' && direction === null) return [];
      const label = taggedId ?? (block.kind === 'item' ? block.label : null);
      return [{ label, scope, speaker: named?.speaker ?? null, direction, language: null, text }];
    });
  });
}
