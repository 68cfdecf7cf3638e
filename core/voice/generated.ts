import type { Span } from '../transcript.ts';

export const GENERATED_FOLDER = 'generated';
/** In every generated file's name, so that the mark also reaches a machine that has the file but not the database. */
export const GENERATED_MARK = '.generated';

/** How a line's generated take was made. */
export type Generation = {
  lineKey: number;
  lineText: string;
  /** A hash of all that decided it. While that is the same, the file is left as it is. */
  recipe: string;
  /** The hash of each piece's take. */
  picks: string[];
  /** The pieces that had no passing take. */
  weak: (Span & { detail: string })[];
};

export const isGenerated = ({ file, generation }: { file: string; generation: Generation | null }): boolean =>
  generation !== null || /\.generated\.\w+$/i.test(file);
