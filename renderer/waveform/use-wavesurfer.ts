import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useState } from 'react';
import WaveSurfer from 'wavesurfer.js';
import type { Clip } from '../audio/clips.ts';
import { usePreferences } from '../state/preferences.ts';

const WAVE_COLOURS = { dark: '#6486a8', light: '#7f9bb6' };

/** 512 samples are 11-32 ms at the usual rates: short enough to show where a consonant begins. */
const SPECTROGRAM = {
  fftSamples: 512,
  frequencyMax: 8000,
  scale: 'mel',
  colorMap: 'roseus',
  labels: false,
  // Computed whole, a zoomed cutscene holds the window still for seconds.
  rendering: 'windowed',
} as const;

export type Surface = { wavesurfer: WaveSurfer; overlayHost: Element };

/**
 * wavesurfer.js draws, scrolls and zooms. It does not play: its cursor cannot allow for the output's latency.
 * What is put in `overlayHost` scrolls with the waveform, yet keeps the page's styles, by way of a slot.
 */
export function useWavesurfer(
  container: RefObject<HTMLElement | null>,
  clip: Clip | null,
  stretch: number,
  onLaidOut: (wavesurfer: WaveSurfer) => void,
): Surface | null {
  const [surface, setSurface] = useState<Surface | null>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  const theme = usePreferences((state) => state.theme);
  const spectrogram = usePreferences((state) => state.spectrogram);
  const wavesurfer = surface?.wavesurfer;
  const height = Math.floor(spectrogram ? size.height * 0.45 : size.height);
  const minPxPerSec = clip && stretch > 1 ? (size.width * stretch * 1000) / clip.durationMs : 0;
  const scaleNow = useEffectEvent(() => minPxPerSec);
  const laidOut = useEffectEvent(onLaidOut);

  useLayoutEffect(() => {
    const element = container.current;
    if (!element) return;
    const created = WaveSurfer.create({
      container: element,
      interact: false,
      cursorWidth: 0,
      normalize: true,
    });
    created.getWrapper().append(document.createElement('slot'));
    setSurface({ wavesurfer: created, overlayHost: element.lastElementChild ?? element });
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => {
      observer.disconnect();
      created.destroy();
    };
  }, [container]);

  useLayoutEffect(() => {
    wavesurfer?.setOptions({ height, waveColor: WAVE_COLOURS[theme], progressColor: 'transparent' });
  }, [wavesurfer, height, theme]);

  useLayoutEffect(() => {
    if (!wavesurfer || !clip) return;
    // Set without the redraw that `setOptions` would spend on the clip before.
    wavesurfer.options.minPxPerSec = scaleNow();
    // It rejects when a newer clip has overtaken it.
    wavesurfer.load('', clip.channels, clip.durationMs / 1000).then(
      () => {
        laidOut(wavesurfer);
        container.current?.setAttribute('data-drawn', String(clip.takeId));
      },
      () => {},
    );
  }, [wavesurfer, clip, container]);

  useLayoutEffect(() => {
    if (!wavesurfer || minPxPerSec === wavesurfer.options.minPxPerSec) return;
    wavesurfer.setOptions({ minPxPerSec });
    laidOut(wavesurfer);
  }, [wavesurfer, minPxPerSec]);

  useEffect(() => {
    if (!wavesurfer || !spectrogram) return;
    let wanted = true;
    let remove = (): void => {};
    void import('wavesurfer.js/plugins/spectrogram').then(({ default: Spectrogram }) => {
      if (!wanted) return;
      const plugin = wavesurfer.registerPlugin(Spectrogram.create({ ...SPECTROGRAM, height: size.height - height }));
      remove = () => plugin.destroy();
    });
    return () => {
      wanted = false;
      remove();
    };
  }, [wavesurfer, spectrogram, size.height, height]);

  return surface;
}
