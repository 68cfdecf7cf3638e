import { counted } from '../progress-text.ts';

/** Lines are cut into pieces, and takes picked, whenever a step needs them: neither takes any time. */
export const VOICE_STEPS = ['references', 'render', 'check', 'retry', 'assemble', 'report'] as const;
export type VoiceStep = (typeof VOICE_STEPS)[number];

export const EXPORT_FORMATS = ['wav', 'ogg', 'qoa'] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export type VoiceCounts = { rendered: number; checked: number; assembled: number; upToDate: number; weak: number };

export function describeVoicing({ rendered, checked, assembled, upToDate, weak }: VoiceCounts): string {
  const work = `Voiced ${counted(assembled, 'line')}; ${upToDate} up to date. Rendered ${counted(rendered, 'take')} and checked ${checked}.`;
  return weak > 0
    ? `${work} ${counted(weak, 'line')} with a piece that did not pass ${weak === 1 ? 'is' : 'are'} in the review queue.`
    : work;
}

export const describeVoiceExport = (format: ExportFormat, files: readonly string[]): string =>
  `Exported ${counted(files.length, 'generated take')} to out/voice-${format}.`;
