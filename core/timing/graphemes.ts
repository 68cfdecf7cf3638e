const segmenter = new Intl.Segmenter('und', { granularity: 'grapheme' });

/** Below the combining marks every character stands alone, and the segmenter is many times slower than this test. */
const ONE_UNIT_EACH = /^[\x20-\u02ff]*$/;

export function graphemesOf(text: string): string[] {
  return ONE_UNIT_EACH.test(text) ? text.split('') : Array.from(segmenter.segment(text), ({ segment }) => segment);
}
