/** Roblox's pages say "20 MB" and "7 minutes", once inclusive and once not. These are the strictest readings. */
export const MAX_UPLOAD_BYTES = 20_000_000;
const MAX_UPLOAD_SECONDS = 420;
const MAX_UPLOAD_RATE_HZ = 48_000;
export const UPLOAD_CHANNELS: readonly number[] = [1, 2, 3, 6];

/** One step of 16 bits. A take with nothing above it is an export of a muted track. */
const SILENT_PEAK = 2 ** -15;

/** What decoding a take showed. */
export type ClipFacts = {
  /** Null for an encoding that Roblox does not list, or may refuse. */
  mediaType: string | null;
  fileBytes: number;
  isWhole: boolean;
  sampleRateHz: number;
  channels: number;
  frames: number;
  peak: number;
};

/** Why no copy of the take should go up, or null. */
export function obstacleOf({ frames, sampleRateHz, peak }: ClipFacts): string | null {
  // To the millisecond, so that resampling cannot round a copy up onto the limit.
  const isTooLong = Math.ceil((frames * 1000) / sampleRateHz) >= MAX_UPLOAD_SECONDS * 1000;
  if (isTooLong) return "It reaches Roblox's limit of 7 minutes. Split it at a pause.";
  return peak <= SILENT_PEAK ? 'It is silent from start to end. Export it again.' : null;
}

/** Why the file cannot go up as it is, or null. */
export function conversionOf(facts: ClipFacts): string | null {
  if (!facts.isWhole) return 'part of a longer file';
  if (facts.sampleRateHz > MAX_UPLOAD_RATE_HZ) return 'over 48 kHz';
  if (!UPLOAD_CHANNELS.includes(facts.channels)) return `${facts.channels} channels`;
  if (facts.fileBytes >= MAX_UPLOAD_BYTES) return 'over 20 MB';
  return facts.mediaType === null ? 'an encoding that Roblox may refuse' : null;
}

export function uploadRateHz(sampleRateHz: number): number {
  if (sampleRateHz <= MAX_UPLOAD_RATE_HZ) return sampleRateHz;
  return sampleRateHz % 44_100 === 0 ? 44_100 : MAX_UPLOAD_RATE_HZ;
}
