/** Lower case, with the dot. They only say which files are takes: a file's format is told from its content. */
export const AUDIO_EXTENSIONS: readonly string[] = [
  '.wav',
  '.wave',
  '.bwf',
  '.rf64',
  '.aif',
  '.aiff',
  '.aifc',
  '.m4a',
  '.flac',
  '.ogg',
  '.oga',
  '.opus',
  '.mp3',
];
