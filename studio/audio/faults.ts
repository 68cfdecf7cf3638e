import { StudioError } from '../../core/problem.ts';

const EXPORT_AGAIN = 'Copy or export it again from the original.';

export const emptyAudio = (name: string): StudioError =>
  new StudioError({ code: 'audio-empty', message: `${name} is empty: it holds no sound.`, fix: EXPORT_AGAIN });

export const truncatedAudio = (name: string): StudioError =>
  new StudioError({
    code: 'audio-truncated',
    message: `${name} is truncated: it ends before its sound does.`,
    fix: `If it is still being copied, wait and run again. Otherwise ${EXPORT_AGAIN.toLowerCase()}`,
  });

export const damagedAudio = (name: string, fault: string, cause?: unknown): StudioError =>
  new StudioError({ code: 'audio-damaged', message: `${name} is damaged: ${fault}.`, fix: EXPORT_AGAIN }, { cause });

export const unsupportedAudio = (name: string, what: string): StudioError =>
  new StudioError({
    code: 'audio-unsupported',
    message: `${name} is ${what}, which Wordclock does not read.`,
    fix: 'Export it as a PCM WAV or a FLAC, in mono or stereo at 44.1 or 48 kHz.',
  });

export const notAudio = (name: string): StudioError =>
  new StudioError({
    code: 'not-audio',
    message: `${name} is not audio that Wordclock reads: its content is not WAV, AIFF, FLAC, Ogg, MP3 or M4A.`,
    fix: 'Export the take in one of those formats, or move the file out of the project.',
  });

export const lfsPointer = (name: string): StudioError =>
  new StudioError({
    code: 'not-audio',
    message: `${name} is not audio but a Git LFS pointer to it.`,
    fix: 'Run "git lfs pull" to fetch the sound.',
  });

export const unreadableAudio = (name: string, cause: NodeJS.ErrnoException): StudioError =>
  new StudioError(
    {
      code: 'audio-unreadable',
      message: `${name} cannot be read (${cause.code === 'ENOENT' ? 'it is no longer there' : cause.code}).`,
      fix: 'Check that it is in place, that you may read it and that no other program has locked it.',
    },
    { cause },
  );

export const overlongAudio = (name: string, limitHours: number): StudioError =>
  new StudioError({
    code: 'audio-too-long',
    message: `${name} is over ${limitHours} hours long.`,
    fix: 'Split it into shorter files.',
  });
