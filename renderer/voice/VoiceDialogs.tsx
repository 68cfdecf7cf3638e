import { type ReactNode, useState } from 'react';
import { counted } from '../../core/progress-text.ts';
import { describeVoiceExport, EXPORT_FORMATS, type ExportFormat } from '../../core/voice/steps.ts';
import { call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { attempt, showNotice, showProblem } from '../state/messages.ts';
import { useAnswer } from '../state/use-answer.ts';

const FORMATS: Record<ExportFormat, string> = { wav: 'WAV, 16-bit', ogg: 'Ogg Vorbis', qoa: 'Frameless QOA' };

export function ExportDialog(): ReactNode {
  const [format, setFormat] = useState<ExportFormat>('wav');
  /** Not awaited, so that work goes on while files are written. */
  function start(): void {
    void attempt(async () => {
      const { files, problems } = await call('exportVoice', { format });
      showNotice(describeVoiceExport(format, files));
      for (const problem of problems) showProblem(problem);
    });
  }
  return (
    <Dialog title="Export generated takes" onSubmit={start}>
      <label className="field">
        Format
        <select value={format} onChange={({ target }) => setFormat(EXPORT_FORMATS[target.selectedIndex] ?? format)}>
          {EXPORT_FORMATS.map((each) => (
            <option key={each} value={each}>
              {FORMATS[each]}
            </option>
          ))}
        </select>
      </label>
      <p className="muted">48 kHz mono, named by line, in out/voice-{format}.</p>
      <footer className="row">
        <button type="submit" className="primary">
          Export
        </button>
      </footer>
    </Dialog>
  );
}

export function CompareDialog(): ReactNode {
  const runs = useAnswer('voiceSheet', {}).answer?.runs;
  return (
    <Dialog title="Compare runs">
      {runs &&
        (runs.length < 2 ? (
          <p className="muted">There are not yet two runs that differ.</p>
        ) : (
          <Comparison runs={runs} />
        ))}
    </Dialog>
  );
}

function Comparison({ runs }: { runs: number[] }): ReactNode {
  const [pair, setPair] = useState({ earlier: runs.at(-2), later: runs.at(-1) });
  const comparison = useAnswer('compareVoiceRuns', pair).answer?.comparison;
  return (
    <>
      <table className="figures" aria-label="Means">
        <thead>
          <tr>
            <th scope="col" className="wide">
              Measure
            </th>
            {(['earlier', 'later'] as const).map((side) => (
              <th key={side} scope="col" className="figure">
                <select
                  aria-label={`The ${side} run`}
                  value={pair[side]}
                  onChange={({ target }) => setPair({ ...pair, [side]: Number(target.value) })}
                >
                  {runs.map((run) => (
                    <option key={run} value={run}>
                      Run {run}
                    </option>
                  ))}
                </select>
              </th>
            ))}
          </tr>
        </thead>
        {comparison?.rows.map(({ label, before, after }) => (
          <tbody key={label}>
            <tr>
              <td>{label}</td>
              <td className="figure">{before}</td>
              <td className="figure">{after}</td>
            </tr>
          </tbody>
        ))}
      </table>
      {comparison && (
        <p className="muted">
          {counted(comparison.shared, 'piece')} in both, {comparison.changed.length} with another take. They are listed
          in out/voice-comparison/comparison.md.
        </p>
      )}
    </>
  );
}
