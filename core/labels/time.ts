const pad = (value: number, digits: number): string => String(value).padStart(digits, '0');

/** `1:05.250`, or `2:00:03.250` from an hour on, as REAPER writes it. Decimals are cut, not rounded. */
export function clockTime(ms: number, decimals: 0 | 2 | 3 = 3): string {
  const whole = Math.round(ms);
  const [hours, minutes] = [Math.floor(whole / 3_600_000), Math.floor(whole / 60_000) % 60];
  const fraction = decimals === 0 ? '' : `.${pad(whole % 1000, 3).slice(0, decimals)}`;
  return `${hours > 0 ? `${hours}:${pad(minutes, 2)}` : minutes}:${pad(Math.floor(whole / 1000) % 60, 2)}${fraction}`;
}

/** Seconds, `m:ss` or `h:mm:ss`, with a decimal point or comma. Null for anything else, such as bars or frames. */
export function parseTime(text: string): number | null {
  if (!/^\d+(?::[0-5]?\d){0,2}(?:[.,]\d+)?$/.test(text)) return null;
  const parts = text.replace(',', '.').split(':');
  return Math.round(1000 * parts.reduce((seconds, part) => 60 * seconds + Number(part), 0));
}
