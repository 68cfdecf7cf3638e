import { StudioError } from '../../core/problem.ts';
import type { Span } from '../../core/transcript.ts';
import { RecentCache } from '../state/recent-cache.ts';

/** One WAV, both drawn and played. A compressed file would seek to another place than it is drawn at. */
export type Clip = Span & {
  takeId: number;
  /** The take itself. A clip from a long recording holds a little of what lies around it. */
  own: Span;
  channels: Float32Array[];
  durationMs: number;
  audio: HTMLAudioElement;
};

const WAV_SAMPLE_RATE_OFFSET = 24;

async function loadClip(takeId: number): Promise<Clip> {
  const response = await fetch(`/audio/${takeId}`);
  if (!response.ok) throw new StudioError(await response.json());
  const wav = await response.arrayBuffer();
  const blob = new Blob([wav], { type: 'audio/wav' });
  const sampleRateHz = new DataView(wav).getUint32(WAV_SAMPLE_RATE_OFFSET, true);
  const decoded = await new OfflineAudioContext(1, 1, sampleRateHz).decodeAudioData(wav);
  const channels = Array.from({ length: decoded.numberOfChannels }, (_, channel) => decoded.getChannelData(channel));
  const { startMs, region }: { startMs: number; region: Span | null } = JSON.parse(
    response.headers.get('x-place') ?? '',
  );
  const durationMs = decoded.duration * 1000;
  const span = { startMs, endMs: startMs + durationMs };
  return { ...span, takeId, own: region ?? span, channels, durationMs, audio: new Audio(URL.createObjectURL(blob)) };
}

function releaseClip({ audio }: Clip): void {
  URL.revokeObjectURL(audio.src);
  // Chromium keeps an element's decoder and output until it is loaded with nothing.
  audio.removeAttribute('src');
  audio.load();
}

export const clips = new RecentCache(loadClip, releaseClip);
