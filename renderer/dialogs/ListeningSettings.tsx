import type { ReactNode } from 'react';
import { useDevices } from '../audio/use-devices.ts';
import { Slider } from '../controls/Slider.tsx';
import { usePreferences } from '../state/preferences.ts';

export function ListeningSettings(): ReactNode {
  const { theme, outputDevice, latencyMs } = usePreferences();
  const devices = useDevices('audiooutput');
  const unplugged = outputDevice !== '' && !devices.some(({ deviceId }) => deviceId === outputDevice);
  return (
    <section className="stack">
      <h3 className="caption">This computer</h3>
      <label className="field">
        Output device
        <select value={outputDevice} onChange={({ target }) => usePreferences.setState({ outputDevice: target.value })}>
          <option value="">System default</option>
          {unplugged && <option value={outputDevice}>Not connected</option>}
          {devices.map(({ deviceId, label }) => (
            <option key={deviceId} value={deviceId}>
              {label}
            </option>
          ))}
        </select>
      </label>
      <Slider
        label="Latency offset"
        unit=" ms"
        max={500}
        step={5}
        value={latencyMs}
        onChange={(value) => usePreferences.setState({ latencyMs: value })}
      />
      <p className="muted">
        Wireless headphones play late. Raise the offset until the cursor crosses a word as you hear it.
      </p>
      <label className="field">
        Theme
        <select
          value={theme}
          onChange={({ target }) => usePreferences.setState({ theme: target.value === 'light' ? 'light' : 'dark' })}
        >
          <option value="dark">Dark</option>
          <option value="light">Light</option>
        </select>
      </label>
    </section>
  );
}
