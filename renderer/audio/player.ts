import { create } from 'zustand';
import type { Span } from '../../core/transcript.ts';
import { showNotice } from '../state/messages.ts';
import { usePreferences } from '../state/preferences.ts';
import type { Clip } from './clips.ts';

export const RATES: readonly number[] = [0.5, 0.75, 1, 1.25, 1.5];

type PlayerState = { clip: Clip | null; playing: boolean; loop: boolean; rate: number; gainDb: number };

/** The playhead is not here: it changes every frame, and goes straight to `subscribeToTime`'s listeners. */
export const usePlayer = create<PlayerState>(() => ({ clip: null, playing: false, loop: false, rate: 1, gainDb: 0 }));

/** How often the end of a selection is looked for. A frame is too coarse: it lets the next word's attack through. */
const STOP_CHECK_MS = 4;

type Playback = { span: Span; fromMs: number; timer: number; settle: (finished: boolean) => void };

const listeners = new Set<(sourceMs: number) => void>();
let playback: Playback | null = null;
let restingMs = 0;
let frame = 0;

const decodedMs = (clip: Clip): number => clip.startMs + clip.audio.currentTime * 1000;

/** Where the listener is, which trails the decoder by the output's latency. */
export function heardMs(): number {
  const { clip, rate } = usePlayer.getState();
  if (!clip || !playback) return restingMs;
  return Math.max(playback.fromMs, decodedMs(clip) - usePreferences.getState().latencyMs * rate);
}

export function subscribeToTime(listener: (sourceMs: number) => void): () => void {
  listeners.add(listener);
  listener(heardMs());
  return () => listeners.delete(listener);
}

function tellTime(): void {
  cancelAnimationFrame(frame);
  const nowMs = heardMs();
  for (const listener of listeners) listener(nowMs);
  if (playback) frame = requestAnimationFrame(tellTime);
}

function stop(atMs: number, finished: boolean): void {
  const stopped = playback;
  playback = null;
  restingMs = atMs;
  clearInterval(stopped?.timer);
  usePlayer.getState().clip?.audio.pause();
  if (stopped) usePlayer.setState({ playing: false });
  tellTime();
  stopped?.settle(finished);
}

export const pause = (): void => stop(heardMs(), false);
export const seek = (sourceMs: number): void => stop(Math.max(0, sourceMs), false);

export function loadClip(clip: Clip | null): void {
  stop(clip?.own.startMs ?? 0, false);
  usePlayer.setState({ clip, gainDb: 0 });
}

/** Plays part of the clip, or the whole take. Resolves to true at its end, or to false when it is interrupted. */
export function play(part: Partial<Span> = {}, fromMs = part.startMs): Promise<boolean> {
  const { clip, rate, gainDb } = usePlayer.getState();
  if (!clip) return Promise.resolve(false);
  const { audio, own } = clip;
  const clipMs = (): number => decodedMs(clip);
  const within = (ms: number): number => Math.min(Math.max(ms, clip.startMs), clip.endMs);
  const span = { startMs: within(part.startMs ?? own.startMs), endMs: within(part.endMs ?? own.endMs) };
  const { promise, resolve: settle } = Promise.withResolvers<boolean>();
  let reachedEndAt: number | null = null;

  function checkEnd(): void {
    if (reachedEndAt === null && !audio.ended && clipMs() < span.endMs) return;
    audio.pause();
    reachedEndAt ??= performance.now();
    // The last of the sound is still on its way to the ears.
    if (performance.now() - reachedEndAt < usePreferences.getState().latencyMs) return;
    if (usePlayer.getState().loop) void play(span);
    else stop(span.endMs, true);
  }

  stop(within(fromMs ?? own.startMs), false);
  const current = { span, fromMs: restingMs, timer: window.setInterval(checkEnd, STOP_CHECK_MS), settle };
  playback = current;
  audio.playbackRate = rate;
  audio.volume = 10 ** (gainDb / 20);
  // Even a seek to where it already is throws away what was decoded ahead.
  if (Math.abs(clipMs() - restingMs) >= 1) audio.currentTime = (restingMs - clip.startMs) / 1000;
  // Where it can, at once: after any wait, the drawing of the take would come first.
  const started =
    audio.sinkId === usePreferences.getState().outputDevice
      ? audio.play()
      : routeOutput(audio).then(() => (playback === current ? audio.play() : undefined));
  // A clip that was fetched ahead is playing by now. Saying so with the take spares the page a second drawing.
  if (!audio.paused && audio.readyState >= audio.HAVE_FUTURE_DATA) usePlayer.setState({ playing: true });
  started.then(
    () => playback === current && !usePlayer.getState().playing && usePlayer.setState({ playing: true }),
    (error: Error) => {
      if (playback !== current || error.name === 'AbortError') return;
      pause();
      showNotice(`The take cannot be played: ${error.message}`);
    },
  );
  tellTime();
  return promise;
}

async function routeOutput(audio: HTMLAudioElement): Promise<void> {
  await audio.setSinkId(usePreferences.getState().outputDevice).catch(() => {
    showNotice('The chosen output device is not connected, so the default one is playing.');
  });
}

export function playOrPause(): void {
  const { clip } = usePlayer.getState();
  if (playback || !clip) pause();
  else if (Math.abs(restingMs - clip.own.endMs) < 1 || restingMs > clip.endMs - 1) void play();
  // From a cursor that was put past the take, it plays what follows.
  else void play(restingMs > clip.own.endMs ? { endMs: clip.endMs } : {}, restingMs);
}

/** The pitch stays as it is, which is a media element's default. */
export function setRate(rate: number): void {
  usePlayer.setState({ rate });
  const { clip } = usePlayer.getState();
  if (clip) clip.audio.playbackRate = rate;
}

export function stepRate(step: 1 | -1): void {
  const { rate } = usePlayer.getState();
  setRate(RATES[RATES.indexOf(rate) + step] ?? rate);
}
