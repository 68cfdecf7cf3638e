/** `3 (v2)`, `3_v2`, `3 v2`, `3-V2`. A bare `(2)` is left alone: file managers add it to unrelated files too. */
const VERSION = /(?<=[^/])(?:\s*[([]\s*v\s*(\d{1,6})\s*[)\]]|[ _.-]+v(\d{1,6}))$/i;

/** Splits `boat/3 (v2).wav` into the slot `boat/3` and version 2. A file without a mark is version 1. */
export function parseTakeName(file: string): { slot: string; version: number } {
  const stem = file.replace(/(?<=[^/])\.[^./]+$/, '').trimEnd();
  const mark = VERSION.exec(stem);
  return mark ? { slot: stem.slice(0, mark.index), version: Number(mark[1] ?? mark[2]) } : { slot: stem, version: 1 };
}
