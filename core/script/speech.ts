/** Separates the spoken words of a line from its speaker, directions, markup and tags. */

export type Speech = { text: string; direction: string | null; taggedId: string | null };

const TAG_NAMES = 'b|i|u|s|em|strong|br|font|span|stroke|color|size|wave|shake|rainbow|center|url|pause|speed|wait';
const MARKUP = new RegExp(
  String.raw`\[/?(?:${TAG_NAMES})(?:[= ][^\]]*=[^\]]*|=[^\]]*)?/?\]|\[/\w*\]|</?(?:${TAG_NAMES})\b[^<>]*>`,
  'gi',
);
/** Yarn Spinner's `#line:m1`. */
const LINE_TAG = /(?:^|\s)#line:(\S+)((?:\s+#\S+)*)\s*$/;
const DIRECTION = /[(（]((?:[^()（）]|\([^()]*\))*)[)）]|\[([^[\]]*)\]|^\*([^*.!?()]+)\*$/g;
const QUOTED = /^["“„«「]([^"“”„«»「」]*)["”“»」]$/;

export const tidy = (text: string): string =>
  text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');

const withoutMarkup = (text: string): string =>
  text.replaceAll('&nbsp;', ' ').replace(MARKUP, (tag) => (/^.br\b/i.test(tag) ? ' ' : ''));

export const joinDirections = (...directions: (string | null | undefined)[]): string | null =>
  directions.filter(Boolean).join('; ') || null;

export function readSpeech(written: string): Speech {
  const directions: string[] = [];
  const line = tidy(withoutMarkup(written));
  const tag = LINE_TAG.exec(line);
  const spoken = line
    .slice(0, tag?.index)
    .replace(DIRECTION, (_, round?: string, square?: string, starred?: string) => {
      directions.push(tidy(round ?? square ?? starred ?? ''));
      return '\0';
    });
  // Only the space that a direction leaves is closed up: French puts one before "!" on purpose.
  const text = tidy(spoken.replace(/ ?\0+(?=[.,;:!?、。])/g, '').replaceAll('\0', ' ')).replace(QUOTED, '$1');
  const isWordless = directions.length > 0 && !/[\p{L}\p{N}]/u.test(text);
  return { text: isWordless ? '' : text.trim(), direction: joinDirections(...directions), taggedId: tag?.[1] ?? null };
}

/** Up to four words with capitals (or in a script that has none), and perhaps a direction, before a colon. */
const SPEAKER =
  /^((?:[\p{Lu}\p{Lo}][\p{L}\p{M}\d.'’_-]{0,24})(?: (?:[\p{Lu}\d#][\p{L}\d.'’_-]{0,24}|of|the)){0,3}) ?([(（][^()（）]*[)）])? ?[:：](?!\d|\/\/) ?(.+)$/u;

/** Splits `Mira (angry): Run!` into the speaker and the rest, with the direction moved into the rest. */
export function splitSpeaker(written: string): { speaker: string; rest: string; isClear: boolean } | null {
  const [, speaker, direction, said] = SPEAKER.exec(tidy(withoutMarkup(written))) ?? [];
  if (speaker === undefined || said === undefined) return null;
  // "Warning: the bridge is out" goes on in a small letter, which a character's line rarely does.
  return { speaker, rest: `${direction ?? ''} ${said}`, isClear: direction !== undefined || !/^\p{Ll}/u.test(said) };
}
