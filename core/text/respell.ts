import { isNumeral, readingsOf } from './numerals.ts';
import { type Term, unstretch } from './terms.ts';

/** Three of a letter, or an exclamation with a doubled one. Not any double: "good" is not "god". */
const STRETCHED = /(\p{L})\1\1|^(?:[aeou]+h+|h*m+|s+h+|[aeou]+w+|ye+a*h+|no+|u+m+|u+g+h+|a+r+g+h+)$/u;
/** As in "mother-in-law". */
const MOST_COMPOUND_PARTS = 3;

/** What another text spells, for looking up: its terms, and its runs of terms written solid. */
function spellingsIn(terms: readonly Term[]): Map<string, string[]> {
  const spellings = new Map<string, string[]>();
  terms.forEach(({ text }, first) => {
    spellings.set(text, [text]);
    let solid = text;
    for (let last = first + 1; last < Math.min(terms.length, first + MOST_COMPOUND_PARTS); last++) {
      solid += terms[last]?.text;
      if (spellings.has(solid)) continue;
      spellings.set(
        solid,
        terms.slice(first, last + 1).map((term) => term.text),
      );
    }
  });
  return spellings;
}

/** Spells out each numeral the way `other` does, where it does. */
export function respellNumerals(terms: readonly Term[], other: readonly Term[]): Term[] {
  const spoken = ` ${other.map((term) => term.text).join(' ')} `;
  return terms.flatMap((term) => {
    if (!isNumeral(term.text) || spoken.includes(` ${term.text} `)) return term;
    const reading = readingsOf(term.text).find((parts) => spoken.includes(` ${parts.join(' ')} `));
    return reading?.map((text) => ({ text, word: term.word })) ?? term;
  });
}

function respellLike(terms: readonly Term[], other: readonly Term[]): readonly Term[] {
  const known = new Set(other.map((term) => term.text));
  if (terms.every((term) => known.has(term.text))) return terms;
  const spellings = spellingsIn(other);
  const numbered = terms.some((term) => isNumeral(term.text)) ? respellNumerals(terms, other) : terms;
  return numbered.flatMap((term) => {
    if (known.has(term.text)) return term;
    if (term.or !== undefined && known.has(term.or)) return { text: term.or, word: term.word };
    const parts = spellings.get(term.text);
    if (parts) return parts.map((text) => ({ text, word: term.word }));
    if (!STRETCHED.test(term.text)) return term;
    const plain = unstretch(term.text);
    // A stretch only adds letters, so "no" is not a spelling of "nooo" but the other way round.
    const twin = other.find(({ text }) => text.length <= term.text.length && unstretch(text) === plain);
    return twin ? { text: twin.text, word: term.word } : term;
  });
}

/** Rewrites two texts so that what is said alike is spelled alike: numerals, stretched letters and compounds. */
export function spellAlike(a: readonly Term[], b: readonly Term[]): [readonly Term[], readonly Term[]] {
  const first = respellLike(a, b);
  return [first, respellLike(b, first)];
}
