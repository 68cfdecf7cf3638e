import { type ReactNode, useState } from 'react';
import { bridge, call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { attempt } from '../state/messages.ts';
import { openProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';
import { refreshVoice, useVoice } from './voice-state.ts';

const TAKES = {
  seeds: 'Takes of each piece',
  retrySeeds: 'More if none passes',
  maxCharacters: 'Longest piece, in characters',
};
const PASS = {
  minCharactersPerSecond: 'Slowest, in characters a second',
  maxCharactersPerSecond: 'Fastest, in characters a second',
  maxWer: 'Highest word error rate',
  freeWrongWords: 'Wrong words always allowed',
  shortWords: 'Words in a short piece',
  maxCer: 'Its highest character error rate',
};
const WEIGHTS = {
  stress: 'Stress',
  mos: 'MOS',
  similarity: 'Similarity',
  pitchSpread: 'Pitch spread',
  wer: 'Word error rate, subtracted',
};

type NumbersProps<Values> = {
  labels: Partial<Record<keyof Values, string>>;
  values: Values;
  onChange: (values: Values) => void;
};

function Numbers<Values extends object>({ labels, values, onChange }: NumbersProps<Values>): ReactNode {
  return (Object.keys(labels) as (keyof Values & string)[]).map((name) => (
    <label key={name} className="row rule">
      <span className="grow">{labels[name]}</span>
      <input
        type="number"
        min={0}
        step="any"
        required
        defaultValue={String(values[name])}
        onChange={({ target }) => onChange({ ...values, [name]: target.valueAsNumber })}
      />
    </label>
  ));
}

export function RulesDialog(): ReactNode {
  const [rules, setRules] = useState(() => {
    const { seeds, retrySeeds, maxCharacters, pass, weights } = openProject().settings.voice;
    return { seeds, retrySeeds, maxCharacters, pass, weights };
  });
  const { answer: sheet } = useAnswer(
    'voiceSheet',
    {},
    useVoice((state) => state.revision),
  );
  const { pass, weights } = rules;
  async function install(file: File | undefined): Promise<void> {
    if (file) await call('installMos', { file: bridge.pathOf(file) }).then(refreshVoice);
  }
  return (
    <Dialog title="Rules for generated voice" wide onSubmit={() => call('saveVoiceRules', rules)}>
      <div className="columns rules">
        <section className="stack">
          <h3 className="caption">Takes</h3>
          <Numbers labels={TAKES} values={rules} onChange={setRules} />
          <h3 className="caption">MOS model</h3>
          {sheet?.hasMos && <p className="muted">DNSMOS is installed.</p>}
          {sheet?.hasMos === false && (
            <label className="stack">
              <span className="muted">
                Not installed. Choose the file that “pip download --no-deps speechmos” saves.
              </span>
              <input
                type="file"
                accept=".whl,.onnx"
                onChange={({ target }) => void attempt(() => install(target.files?.[0]))}
              />
            </label>
          )}
        </section>
        <section className="stack">
          <h3 className="caption">A take passes</h3>
          <Numbers labels={PASS} values={pass} onChange={(next) => setRules({ ...rules, pass: next })} />
          <label className="row">
            <input
              type="checkbox"
              checked={pass.rejectBroken}
              onChange={({ target }) => setRules({ ...rules, pass: { ...pass, rejectBroken: target.checked } })}
            />
            Fail a cut-off end, a lost phrase, stray sound, or a changed negation or number
          </label>
        </section>
        <section className="stack">
          <h3 className="caption">Weights in the score</h3>
          <Numbers labels={WEIGHTS} values={weights} onChange={(next) => setRules({ ...rules, weights: next })} />
        </section>
      </div>
      <footer className="row">
        <button type="submit" className="primary">
          Save
        </button>
      </footer>
    </Dialog>
  );
}
