/** Made on first use, since making one would add 15 ms to the start of every command. */
let segmenter: Intl.Segmenter | undefined;

/** Below the combining marks every character stands alone, and the segmenter is many times slower than this test. */
const ONE_UNIT_EACH = /^[\x20-\u02ff]*$/;

export function graphemesOf(text: string): string[] {
  if (ONE_UNIT_EACH.test(text)) return text.split('');
  segmenter ??= new Intl.Segmenter('und', { granularity: 'grapheme' });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
