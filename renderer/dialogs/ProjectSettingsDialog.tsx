import { type ReactNode, useState } from 'react';
import { counted, megabytes } from '../../core/progress-text.ts';
import type { Settings } from '../../core/settings.ts';
import { deviceName } from '../../core/transcript.ts';
import { bridge, call, type OutputOf } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { Slider } from '../controls/Slider.tsx';
import { StateBadge } from '../controls/StateBadge.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { GpuSettings } from '../gpu/GpuSettings.tsx';
import { useProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';
import { ListeningSettings } from './ListeningSettings.tsx';

/** Cannot be a model's name or a folder's. */
const BROWSE = '\0';
const LANGUAGE_NAMES = new Intl.DisplayNames('en', { type: 'language' });

type Part = { settings: Settings; change: (changed: Partial<Settings>) => void };

export function ProjectSettingsDialog(): ReactNode {
  const saved = useProject((project) => project.settings);
  const [changed, setChanged] = useState<Partial<Settings>>({});
  const settings = { ...saved, ...changed };
  const change: Part['change'] = (more) => setChanged((before) => ({ ...before, ...more }));
  const { answer, current } = useAnswer('previewSettings', { settings });
  return (
    <Dialog title="Settings" wide onSubmit={() => call('saveSettings', { settings })}>
      <div className="columns">
        <div className="stack" style={{ gap: 20 }}>
          <ModelSettings settings={settings} change={change} />
          <ListeningSettings />
          <GpuSettings />
        </div>
        <section className="stack">
          <h3 className="caption">Thresholds</h3>
          <Slider
            label="Minimum score"
            max={100}
            step={1}
            value={settings.minScore}
            onChange={(minScore) => change({ minScore })}
          />
          <Slider
            label="Minimum lead"
            max={50}
            step={1}
            value={settings.minMargin}
            onChange={(minMargin) => change({ minMargin })}
          />
          <Slider
            label="Minimum confidence"
            max={1}
            step={0.05}
            value={settings.minConfidence}
            onChange={(minConfidence) => change({ minConfidence })}
          />
          <Changes changes={answer?.changes ?? []} current={current} />
        </section>
      </div>
      <footer className="row">
        <button type="submit" className="primary">
          Apply
        </button>
      </footer>
    </Dialog>
  );
}

function ModelSettings({ settings: { model, language }, change }: Part): ReactNode {
  const { answer: engine } = useAnswer('engineFacts', {});
  const languages = (engine?.languages ?? []).map((code) => ({ code, name: LANGUAGE_NAMES.of(code) ?? code }));
  async function chooseModel(value: string): Promise<void> {
    const chosen = value === BROWSE ? await bridge.chooseFolder('Choose a Whisper model folder') : value;
    if (chosen !== null) change({ model: chosen || null });
  }
  return (
    <section className="stack">
      <h3 className="caption">Transcription</h3>
      <label className="field">
        Model
        <select value={model ?? ''} onChange={({ target }) => chooseModel(target.value)}>
          <option value="">Automatic ({engine?.defaultModel})</option>
          {engine?.models.map(({ name, downloadBytes }) => (
            <option key={name} value={name}>
              {downloadBytes > 0 ? `${name} (${megabytes(downloadBytes)} to download)` : name}
            </option>
          ))}
          {model && !engine?.models.some(({ name }) => name === model) && <option>{model}</option>}
          <option value={BROWSE}>A folder…</option>
        </select>
      </label>
      <label className="field">
        Language
        <select value={language ?? ''} onChange={({ target }) => change({ language: target.value || null })}>
          <option value="">Detect</option>
          {languages
            .sort((a, b) => a.name.localeCompare(b.name))
            .map(({ code, name }) => (
              <option key={code} value={code}>
                {name}
              </option>
            ))}
        </select>
      </label>
      <p className="muted">
        Runs on {deviceName(engine?.device)}. After a change, the next transcription redoes the takes. Edited and
        accepted words stay as they are.
      </p>
    </section>
  );
}

function Changes({
  changes,
  current,
}: {
  changes: OutputOf<'previewSettings'>['changes'];
  current: boolean;
}): ReactNode {
  return (
    <>
      <p role="status" aria-busy={!current}>
        {changes.length === 0 ? 'No take' : counted(changes.length, 'take')} would change.{' '}
        <span className="muted">What a person decided stays.</span>
      </p>
      <div className="results">
        <VirtualList role="group" aria-label="Takes that would change" rows={changes} rowHeightPx={28}>
          {({ file, before, after }) => (
            <div className="row result">
              <span className="grow clip">{file}</span>
              {before.line !== after.line && (
                <span className="muted">
                  line {before.line ?? 'none'} → {after.line ?? 'none'}
                </span>
              )}
              <StateBadge state={after.review} />
            </div>
          )}
        </VirtualList>
      </div>
    </>
  );
}
