import type { TakeKind } from '../take.ts';
import { splitWords, termsOf } from '../text/terms.ts';

/** Words that people add to a heading or a folder's name without meaning another section. */
const FILLER = new Set(['line', 'bark', 'vo', 'voice', 'take', 'the', 'and', 'section', 'category']);

function wordsOf(name: string): string[] {
  return termsOf(splitWords(name)).map(({ text }) => text.replace(/^0+(?=\d)/, ''));
}

/** Ever looser spellings of a name. A looser one is tried only when the stricter ones find nothing. */
function spellingsOf(name: string): string[] {
  const core = wordsOf(name.replace(/\(.*?\)/g, ' ').replace(/(?<=\p{Ll})(?=\p{Lu})/gu, ' '))
    .map((word) => word.replace(/(?<=\p{L}{2})s$/u, ''))
    .filter((word) => !FILLER.has(word));
  const unnumbered = /^\d+$/.test(core[0] ?? '') ? core.slice(1) : core;
  // Digits stay apart, so that "1-11" is not "11-1".
  return [name, ...[wordsOf(name), core, unnumbered].map((words) => words.join(' ').replace(/(?<!\d) | (?!\d)/g, ''))];
}

/** For each looseness, the scopes by spelling. */
const indexes = new WeakMap<readonly string[], Map<string, Set<string>>[]>();

function indexOf(scopes: readonly string[]): Map<string, Set<string>>[] {
  const known = indexes.get(scopes);
  if (known) return known;
  const index: Map<string, Set<string>>[] = [];
  for (const scope of scopes) {
    // A nested section, "Act 1/Boat", also answers to "Boat".
    const parts = scope.split('/');
    for (const name of parts.map((_, from) => parts.slice(from).join('/'))) {
      spellingsOf(name).forEach((spelling, looseness) => {
        index[looseness] ??= new Map();
        if (spelling !== '') index[looseness].set(spelling, (index[looseness].get(spelling) ?? new Set()).add(scope));
      });
    }
  }
  indexes.set(scopes, index);
  return index;
}

/**
 * The script section that a folder names, or null for the whole script. The deepest folder that names exactly one
 * section wins, so `vo/boat/day 2` is `Boat`. Pass the same `scopes` array each time: it is indexed once.
 */
export function scopeOfFolder(folder: string, scopes: readonly string[]): string | null {
  const index = indexOf(scopes);
  const parts = folder.split('/').filter(Boolean);
  for (let end = parts.length; end > 0; end--) {
    for (let start = 0; start < end; start++) {
      const found = spellingsOf(parts.slice(start, end).join('/'))
        .map((spelling, looseness) => index[looseness]?.get(spelling))
        .find((named) => named !== undefined);
      if (found?.size === 1) return [...found][0] ?? null;
    }
  }
  return null;
}

const KIND_FOLDER = /^[\d\s._-]*(?:(cut[\s_-]?scenes?)|(monologu?e?s?)|barks?)$/i;

/** The deepest folder called `cutscenes`, `monologues` or `barks` decides. */
export function kindOfFolder(folder: string): TakeKind {
  const named = folder
    .split('/')
    .map((part) => KIND_FOLDER.exec(part.trim()))
    .findLast(Boolean);
  return named?.[1] ? 'cutscene' : named?.[2] ? 'monologue' : 'bark';
}
