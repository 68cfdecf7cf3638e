import { counted } from '../progress-text.ts';

export function describeTakesExport({ files, unconfirmed }: { files: string[]; unconfirmed: number }): string {
  const left = unconfirmed > 0 ? ` Left out: ${counted(unconfirmed, 'take')} whose line waits for review.` : '';
  return `Exported ${counted(files.length, 'take')} to out/takes.${left}`;
}

export const describePaperwork = ({ pickups }: { pickups: number }): string =>
  `Wrote the as-recorded script and ${counted(pickups, 'pickup')} to out/paperwork.`;
