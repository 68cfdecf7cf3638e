import { type ReactNode, useState } from 'react';
import { type Part, partKey, partName, STOCK_VOICES } from '../../core/voice/cast.ts';
import type { Casting } from '../../core/voice/settings.ts';
import { bridge, call, type OutputOf } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useJobs } from '../state/jobs.ts';
import { attempt, showProblem } from '../state/messages.ts';
import { useAnswer } from '../state/use-answer.ts';
import { MetricCells, MetricHeads } from './LineTakes.tsx';
import type { Sheet } from './voice-state.ts';

const uncast = (part: Part): Casting => ({ ...part, voice: '', speakerId: 0, speed: 1, permission: false });

export function CastDialog(): ReactNode {
  const { answer: sheet } = useAnswer('voiceSheet', {});
  return sheet?.parts[0] ? (
    <CastForm sheet={sheet} first={sheet.parts[0]} />
  ) : (
    <Dialog title="Cast">{sheet && <p className="muted">Every line has a recording.</p>}</Dialog>
  );
}

function CastForm({ sheet, first }: { sheet: Sheet; first: Part }): ReactNode {
  const [part, setPart] = useState(first);
  const [changed, setChanged] = useState<ReadonlyMap<string, Casting>>(new Map());
  const casting =
    changed.get(partKey(part)) ?? sheet.cast.find((each) => partKey(each) === partKey(part)) ?? uncast(part);
  const edit = (changes: Partial<Casting>): void =>
    setChanged(new Map(changed).set(partKey(part), { ...casting, ...changes }));
  const references = useAnswer('voiceReferences', { speaker: part.speaker }).answer ?? [];
  const { voice, reference, permission } = casting;
  async function save(): Promise<void> {
    for (const each of changed.values()) await call('castVoice', each);
  }
  async function chooseModel(): Promise<void> {
    edit({ voice: (await bridge.chooseFolder('Choose a ZipVoice model')) ?? voice });
  }
  return (
    <Dialog title="Cast" wide onSubmit={save}>
      <div className="columns">
        <div className="stack">
          <label className="field">
            Speaker
            <select value={partKey(part)} onChange={({ target }) => setPart(sheet.parts[target.selectedIndex] ?? part)}>
              {sheet.parts.map((each) => (
                <option key={partKey(each)} value={partKey(each)}>
                  {partName(each)}
                </option>
              ))}
            </select>
          </label>
          <label className="field">
            Sounds like
            <select
              value={reference ?? ''}
              onChange={({ target }) =>
                edit({
                  reference: target.value || undefined,
                  ...(!target.value !== !reference && { voice: '', permission: false }),
                })
              }
            >
              <option value="">A Piper voice</option>
              {[...new Set([...references, ...(reference ? [reference] : [])])].map((name) => (
                <option key={name} value={name}>
                  A clone of {name}
                </option>
              ))}
            </select>
          </label>
          <label className="field">
            Speed
            <input
              type="number"
              min={0.5}
              max={2}
              step={0.01}
              required
              value={casting.speed || ''}
              onChange={({ target }) => edit({ speed: target.valueAsNumber })}
            />
          </label>
        </div>
        <div className="stack">
          <label className="field">
            {reference ? 'ZipVoice model' : 'Piper voice'}
            <span className="row">
              <input
                className="grow"
                list={reference ? undefined : 'stock-voices'}
                required
                spellCheck={false}
                value={voice}
                onChange={({ target }) => edit({ voice: target.value })}
              />
              {reference && (
                <button type="button" onClick={() => attempt(chooseModel)}>
                  Choose…
                </button>
              )}
            </span>
          </label>
          <datalist id="stock-voices">
            {STOCK_VOICES.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
          {reference ? (
            <label className="row">
              <input
                type="checkbox"
                required
                checked={permission}
                onChange={({ target }) => edit({ permission: target.checked })}
              />
              I have this actor's permission to clone their voice
            </label>
          ) : (
            <p className="muted">
              A name from rhasspy/piper-voices, which is downloaded, or an .onnx file. The stock voices were trained on
              public-domain recordings; check the licence of any other.
            </p>
          )}
        </div>
      </div>
      <Bench key={partKey(part)} casting={casting} onUse={edit} />
      <footer className="row">
        <button
          type="submit"
          className="primary"
          disabled={[...changed.values()].some((each) => each.reference && !each.permission)}
        >
          Save
        </button>
      </footer>
    </Dialog>
  );
}

function Bench({ casting, onUse }: { casting: Casting; onUse: (changes: Partial<Casting>) => void }): ReactNode {
  const [ranking, setRanking] = useState<OutputOf<'audition'>['ranking']>([]);
  const isRunning = useJobs((jobs) => jobs.audition !== undefined);
  const { speaker, language, voice, reference, permission } = casting;
  const voices = [...new Set([voice, ...(language === 'en' ? STOCK_VOICES : [])])].filter(Boolean);
  async function rank(): Promise<void> {
    const result = await call('audition', {
      speaker,
      language,
      ...(reference ? { clone: voice, permission } : { voices }),
    });
    setRanking(result.ranking);
    for (const problem of result.problems) showProblem(problem);
  }
  return (
    <section className="stack" aria-label="Bench">
      <div className="row">
        {isRunning ? (
          <button type="button" onClick={() => call('cancel', { job: 'audition' })}>
            Stop
          </button>
        ) : (
          <button
            type="button"
            disabled={reference ? !(permission && voice) : voices.length === 0}
            onClick={() => attempt(rank)}
          >
            {reference ? 'Rank the references' : 'Rank the voices'}
          </button>
        )}
        {isRunning ? (
          <JobProgress job="audition" />
        ) : (
          <span className="muted">Each reads up to 16 of this speaker's paragraphs, and is checked.</span>
        )}
      </div>
      {ranking.length > 0 && (
        <table className="figures" aria-label="Ranking">
          <thead>
            <tr>
              <th scope="col" className="wide">
                Candidate
              </th>
              <th scope="col" className="figure">
                Passed
              </th>
              <MetricHeads />
              <th scope="col" className="figure">
                Score
              </th>
              <th scope="col">
                <span className="unseen">Choice</span>
              </th>
            </tr>
          </thead>
          {ranking.map(({ name, pieces, weak, means, score, casting: tried }) => (
            <tbody key={name} data-in-use={name === (reference ?? voice)}>
              <tr>
                <td>{name}</td>
                <td className="figure">{`${pieces - weak} of ${pieces}`}</td>
                <MetricCells metrics={means} />
                <td className="figure">
                  <strong>{score.toFixed(2)}</strong>
                </td>
                <td>
                  <button type="button" aria-label={`Use ${name}`} onClick={() => onUse(tried)}>
                    Use
                  </button>
                </td>
              </tr>
            </tbody>
          ))}
        </table>
      )}
    </section>
  );
}
