import { Check, Play, Square } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import type { Line } from '../../core/line.ts';
import type { Metrics } from '../../core/voice/judge.ts';
import { METRIC_NAMES, METRICS } from '../../core/voice/runs.ts';
import { attempt, inTurn } from '../state/messages.ts';
import { goTo } from '../state/navigation.ts';
import { useAnswer } from '../state/use-answer.ts';
import { chooseSeed, playSeed, type Sheet, type SheetPiece, stopSeed, useVoice } from './voice-state.ts';

type Props = { line: Line; row: Sheet['rows'][number]; version: unknown; hasMos: boolean };

export function LineTakes({ line, row: { takeId, problem }, version, hasMos }: Props): ReactNode {
  const { answer } = useAnswer('voiceLine', { lineKey: line.key }, version);
  const pieces = useVoice((state) => state.pieces);
  useEffect(() => useVoice.setState({ pieces: answer ?? [] }), [answer]);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section className="line-takes stack" aria-label="Takes of the line" tabIndex={0}>
      <div className="row">
        <h3 className="clip">Line {line.id}</h3>
        <span className="grow clip muted">
          {[line.scope, line.speaker, pieces[0]?.voice].filter(Boolean).join(' · ')}
        </span>
        {takeId !== null && (
          <button type="button" onClick={() => inTurn(() => goTo(`take:${takeId}`))}>
            Open in Review
          </button>
        )}
      </div>
      {problem && <p className="bad">{`${problem.message} ${problem.fix}`}</p>}
      {pieces.map((piece, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a line may say the same piece twice
        <PieceTakes key={index} piece={piece} />
      ))}
      {!hasMos && pieces.some(({ takes }) => takes.length > 0) && (
        <p className="muted">
          MOS is not measured, and is left out of the score. Its model can be installed under Rules.
        </p>
      )}
    </section>
  );
}

export const MetricHeads = (): ReactNode =>
  METRIC_NAMES.map((name) => (
    <th key={name} scope="col" className="figure">
      {METRICS[name].label}
    </th>
  ));

export const MetricCells = ({ metrics }: { metrics: Record<keyof Metrics, number | null> }): ReactNode =>
  METRIC_NAMES.map((name) => (
    <td key={name} className="figure">
      {metrics[name] === null ? <small className="muted">not measured</small> : METRICS[name].show(metrics[name])}
    </td>
  ));

function PieceTakes({ piece }: { piece: SheetPiece }): ReactNode {
  const played = useVoice((state) => state.played);
  const isPlaying = useVoice((state) => state.isPlaying);
  return (
    <div className="piece stack">
      <div className="row">
        <p className="grow said">{piece.text}</p>
        {piece.byHand && (
          <button type="button" className="quiet" onClick={() => inTurn(() => chooseSeed(piece, null))}>
            Go back to the best score
          </button>
        )}
      </div>
      {piece.takes.length === 0 ? (
        <p className="muted">No takes yet.</p>
      ) : (
        <table className="figures" aria-label={piece.text}>
          <thead>
            <tr>
              <th scope="col">Take</th>
              <th scope="col" className="wide">
                Check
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
          {piece.takes.map(({ id, hash, seed, faults, metrics, score, heard, misplaced }) => {
            const sounds = isPlaying && id === played;
            return (
              <tbody key={id} data-in-use={hash === piece.inUse}>
                <tr>
                  <td rowSpan={2}>
                    <button
                      type="button"
                      aria-label={`${sounds ? 'Stop' : 'Play'} take ${seed}`}
                      aria-current={id === played}
                      onClick={() => attempt(sounds ? stopSeed : () => playSeed(id))}
                    >
                      {sounds ? <Square aria-hidden="true" /> : <Play aria-hidden="true" />}
                      {seed}
                    </button>
                  </td>
                  <td className={faults.length > 0 ? 'bad' : 'good'}>
                    {faults.length > 0 ? `Fails: ${faults.join(', ')}` : 'Passes'}
                  </td>
                  <MetricCells metrics={metrics} />
                  <td className="figure">
                    <strong>{score.toFixed(2)}</strong>
                  </td>
                  <td rowSpan={2} className="figure">
                    {hash === piece.inUse ? (
                      <span className="state">
                        <Check aria-hidden="true" />
                        {piece.byHand ? 'Your choice' : 'In use'}
                      </span>
                    ) : (
                      <button
                        type="button"
                        aria-label={`Use take ${seed}`}
                        onClick={() => inTurn(() => chooseSeed(piece, hash))}
                      >
                        Use
                      </button>
                    )}
                  </td>
                </tr>
                <tr>
                  <td colSpan={METRIC_NAMES.length + 2} className="muted">
                    Heard: {heard || '(no words)'}
                    {misplaced.length > 0 && <span className="warn"> Stress in doubt: {misplaced.join(', ')}.</span>}
                  </td>
                </tr>
              </tbody>
            );
          })}
        </table>
      )}
    </div>
  );
}
