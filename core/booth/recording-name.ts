/** Long enough for any heading, and far inside Windows' limit on a path. */
const LONGEST_FOLDER = 60;

/**
 * Such as `booth/Shop/20270105-143005`, without an extension. The folder names the section, which scopes its takes.
 * The time is two long numbers, because a short one in a file's name is taken for a line's label.
 */
export function recordingStem(scope: string | null, localTime: string): string {
  const folders = (scope ?? '')
    .split('/')
    .map((part) =>
      part
        .replace(/[\p{Cc}<>:"\\|?*.\s]+/gu, ' ')
        .slice(0, LONGEST_FOLDER)
        .trim(),
    )
    .filter(Boolean)
    // Windows keeps these names for devices.
    .map((part) => part.replace(/^(con|prn|aux|nul|com\d|lpt\d)$/i, '$1_'));
  return ['booth', ...folders, localTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '-')].join('/');
}
