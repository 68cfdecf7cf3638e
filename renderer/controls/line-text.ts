import type { Line } from '../../core/line.ts';

export const lineText = (line: Line): string => line.text || `(${line.direction ?? 'wordless'})`;
