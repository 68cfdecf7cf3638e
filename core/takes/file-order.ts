/** A fixed locale, so that the order, and with it the output, is the same on every machine. */
const collator = new Intl.Collator('en', { numeric: true });

/** `2.wav` before `10.wav`, as a file manager lists them. */
export function compareFiles(a: string, b: string): number {
  return collator.compare(a, b) || Number(a > b) - Number(a < b);
}
