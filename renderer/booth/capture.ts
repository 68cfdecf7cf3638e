import { StudioError } from '../../core/problem.ts';

/** In place of a device's id. */
export const SYSTEM_AUDIO = 'system';

export type Captured = { sampleRateHz: number; block: Float32Array<ArrayBuffer>[] };

export type Capture = {
  /** Ends after `stop`, or when the device goes. */
  blocks: AsyncIterable<Captured>;
  stop: () => void;
};

/** What suits a call ruins a take. */
const UNPROCESSED = { echoCancellation: false, noiseSuppression: false, autoGainControl: false, channelCount: 2 };
/** Chromium hands over 10 ms at a time and drops what is not collected. This outlasts a minute's stall of the window. */
const BUFFERED_BLOCKS = 6000;

function openStream(input: string): Promise<MediaStream> {
  // The standard has no system audio without a picture, which is stopped at once.
  if (input === SYSTEM_AUDIO) return navigator.mediaDevices.getDisplayMedia({ audio: UNPROCESSED, video: true });
  return navigator.mediaDevices.getUserMedia({
    audio: { ...UNPROCESSED, ...(input && { deviceId: { exact: input } }) },
  });
}

function unavailable(input: string, reason: string, cause?: unknown): StudioError {
  const problem =
    input === SYSTEM_AUDIO
      ? {
          message: `The system's audio cannot be captured (${reason}).`,
          fix: 'Allow it in the privacy settings, or choose a loopback device as the input.',
        }
      : {
          message: `The microphone cannot be opened (${reason}).`,
          fix: 'Check that it is connected and that the privacy settings allow it, or choose another input.',
        };
  return new StudioError({ code: 'input-unavailable', ...problem }, { cause });
}

/**
 * `input` is a device's id, empty for the default microphone, or `SYSTEM_AUDIO`. Samples come straight from the track:
 * an AudioContext would resample them to the output device's rate and clock.
 */
export async function openCapture(input: string): Promise<Capture> {
  const stream = await openStream(input).catch((error: DOMException) => {
    throw unavailable(input, error.message || error.name, error);
  });
  for (const picture of stream.getVideoTracks()) picture.stop();
  const [track] = stream.getAudioTracks();
  if (track?.readyState !== 'live') throw unavailable(input, 'it gives no sound');
  const { readable } = new MediaStreamTrackProcessor({ track, maxBufferSize: BUFFERED_BLOCKS });

  async function* blocks(): AsyncGenerator<Captured> {
    for await (const data of readable) {
      const block = Array.from({ length: data.numberOfChannels }, (_, planeIndex) => {
        const channel = new Float32Array(data.numberOfFrames);
        data.copyTo(channel, { planeIndex, format: 'f32-planar' });
        return channel;
      });
      const sampleRateHz = data.sampleRate;
      data.close();
      yield { sampleRateHz, block };
    }
  }
  return { blocks: blocks(), stop: () => track.stop() };
}
