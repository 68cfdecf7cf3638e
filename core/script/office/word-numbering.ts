/** Word stores no list numbers, only rules for counting them (ECMA-376, 17.9). */
import { childrenOf, descend, type Element, valueAt } from './xml.ts';

const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
/** Word itself counts no higher, in any format. */
const HIGHEST_NUMBER = 32_767;

function formatted(count: number, format = 'decimal'): string {
  const cased = (text: string): string => (format.startsWith('upper') ? text.toUpperCase() : text);
  if (!(count > 0 && count <= HIGHEST_NUMBER)) return String(count);
  if (format.endsWith('Letter'))
    return cased(String.fromCharCode(97 + ((count - 1) % 26)).repeat(Math.ceil(count / 26)));
  if (!format.endsWith('Roman')) return String(count).padStart(format === 'decimalZero' ? 2 : 1, '0');
  let rest = count;
  const numerals = Object.entries(ROMAN).map(([numeral, worth]) => {
    const times = Math.floor(rest / worth);
    rest -= times * worth;
    return numeral.repeat(times);
  });
  return cased(numerals.join(''));
}

/** Counts a paragraph of a list, in document order, and gives its label: null for a bullet, undefined for no list. */
export type Counter = (listId: string, level: number) => string | null | undefined;

export function startCounting(numbering: Element | undefined): Counter {
  const byId = (name: string, id: string): Map<string | undefined, Element> =>
    new Map(childrenOf(numbering, name).map((element) => [element.attributes[id], element]));
  const [lists, schemes] = [byId('num', 'numId'), byId('abstractNum', 'abstractNumId')];
  // Lists of one scheme share its counters, which is how a list carries on after an interruption.
  const counters = new Map<Element, number[]>();
  const restarted = new Set<Element>();
  return (listId, level) => {
    const list = lists.get(listId);
    const own = schemes.get(valueAt(list, 'abstractNumId'));
    const linked = valueAt(own, 'numStyleLink');
    const scheme = linked ? [...schemes.values()].find((other) => valueAt(other, 'styleLink') === linked) : own;
    if (!scheme) return undefined;
    const at = (parent: Element | undefined, name: string, depth: number): Element | undefined =>
      childrenOf(parent, name).find((child) => Number(child.attributes.ilvl) === depth);
    const ruleAt = (depth: number): Element | undefined =>
      descend(at(list, 'lvlOverride', depth), 'lvl') ?? at(scheme, 'lvl', depth);
    const startAt = (depth: number): number =>
      Number(valueAt(at(list, 'lvlOverride', depth), 'startOverride') ?? valueAt(ruleAt(depth), 'start') ?? 0);
    const format = valueAt(ruleAt(level), 'numFmt');
    if (!ruleAt(level) || format === 'none') return undefined;
    if (format === 'bullet') return null;

    const counts = (counters.get(scheme) ?? []).slice(0, level + 1);
    const override = descend(at(list, 'lvlOverride', level), 'startOverride');
    const previous = override && !restarted.has(override) ? undefined : counts[level];
    if (override) restarted.add(override);
    counts[level] = previous === undefined ? startAt(level) : previous + 1;
    counters.set(scheme, counts);
    return (valueAt(ruleAt(level), 'lvlText') ?? '')
      .replace(/%(\d)/g, (_, digit: string) => {
        const depth = Number(digit) - 1;
        return formatted(counts[depth] ?? startAt(depth), valueAt(ruleAt(depth), 'numFmt'));
      })
      .replace(/^[([\s]+|[.):\]\s]+$/g, '');
  };
}
