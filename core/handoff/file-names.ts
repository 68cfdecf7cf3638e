/** Most file systems stop at 255 bytes, and a character may take four. */
const LONGEST_NAME = 60;

/** A name that Windows, macOS and Linux all accept, and that cannot lead out of its folder. */
export function safeName(text: string): string {
  const plain = [...text.normalize('NFC').replace(/[\p{C}<>:"/\\|?*]/gu, '_')].slice(0, LONGEST_NAME).join('');
  const trimmed = plain.replace(/^[.\s]+|[.\s]+$/g, '') || '_';
  return /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i.test(trimmed) ? `_${trimmed}` : trimmed;
}

/** Gives safe names that differ even where letter case is ignored. The first to ask keeps the plain one. */
export function nameGiver(): (text: string) => string {
  const given = new Set<string>();
  return (text) => {
    let name = safeName(text);
    for (let copy = 2; given.has(name.toLowerCase()); copy++) name = `${safeName(text)} (${copy})`;
    given.add(name.toLowerCase());
    return name;
  };
}
