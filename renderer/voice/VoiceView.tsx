import { Bot } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useMemo } from 'react';
import './voice.css';
import { counted } from '../../core/progress-text.ts';
import { describeNeed } from '../../core/voice/needs.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { StateBadge } from '../controls/StateBadge.tsx';
import { VirtualList } from '../controls/VirtualList.tsx';
import { JobProgress } from '../shell/JobProgress.tsx';
import { useJobs } from '../state/jobs.ts';
import { useProject } from '../state/project.ts';
import { useAnswer } from '../state/use-answer.ts';
import { openDialog } from '../state/view.ts';
import { LexiconDialog } from './LexiconDialog.tsx';
import { LineTakes } from './LineTakes.tsx';
import { type Sheet, stopSeed, useVoice } from './voice-state.ts';

type Row = Sheet['rows'][number];

const BADGES: Record<Row['state'], Parameters<typeof StateBadge>[0]> = {
  blocked: { state: 'missing', label: 'Cannot be voiced' },
  unvoiced: { state: 'untranscribed', label: 'Not voiced' },
  stale: { state: 'untranscribed', label: 'Out of date', tone: 'warn' },
  weak: { state: 'doubtful', label: 'No take passed' },
  voiced: { state: 'generated', label: 'Voiced', tone: 'good' },
};
/** The report has them all. */
const MOST_NEEDS = 100;

export function VoiceView(): ReactNode {
  const project = useProject((open) => open);
  const revision = useVoice((state) => state.revision);
  const picked = useVoice((state) => state.lineKey);
  const isRunning = useJobs((jobs) => jobs.voice !== undefined);
  const version = useMemo(() => ({ project, revision }), [project, revision]);
  const { answer: sheet } = useAnswer('voiceSheet', {}, version);
  useEffect(() => stopSeed, []);
  if (!sheet) return <div className="empty" />;

  const { rows, needs } = sheet;
  const shown = rows.find(({ lineKey }) => lineKey === picked) ?? rows[0];
  const line = shown && project.lineByKey.get(shown.lineKey);
  const due = rows.filter(({ state }) => state === 'unvoiced' || state === 'stale').length;
  return (
    <div className="voice">
      <header className="row">
        <h2>Voice</h2>
        <span className="muted">{counted(rows.length, 'line')} with no recording</span>
        <span className="grow row work">
          <JobProgress job="voice" />
        </span>
        <ActionButton action="voiceCast" disabled={sheet.parts.length === 0} />
        <ActionButton action="voiceLexicon" />
        <ActionButton action="voiceRules" />
        <ActionButton action="compareVoiceRuns" disabled={sheet.runs.length < 2} />
        <ActionButton action="exportVoice" disabled={rows.every(({ takeId }) => takeId === null)} />
        {isRunning ? (
          <ActionButton action="stopVoice">Stop</ActionButton>
        ) : (
          <ActionButton action="generateVoice" className="primary" disabled={due === 0}>
            {due === 0 ? 'Up to date' : `Generate ${counted(due, 'line')}`}
          </ActionButton>
        )}
      </header>
      {shown && line ? (
        <div className="panes">
          <div className="side">
            <LineList rows={rows} shown={shown} />
            {needs.length > 0 && <Needs needs={needs} />}
          </div>
          <LineTakes line={line} row={shown} version={version} hasMos={sheet.hasMos} />
        </div>
      ) : (
        <div className="empty">
          <Bot className="muted" aria-hidden="true" />
          <h2>No line needs a voice</h2>
          <p className="muted">
            {project.untranscribed > 0
              ? 'Transcribe the takes first. Only then is it known which lines have no recording.'
              : 'Script lines that have no recording are listed here, to be given a generated voice until they have one.'}
          </p>
        </div>
      )}
    </div>
  );
}

function LineList({ rows, shown }: { rows: Row[]; shown: Row }): ReactNode {
  const lineByKey = useProject((project) => project.lineByKey);
  const index = rows.indexOf(shown);
  function show(row: Row | undefined): void {
    if (!row) return;
    stopSeed();
    useVoice.setState({ lineKey: row.lineKey });
  }
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    show(rows[index + step]);
  }
  return (
    <VirtualList
      role="listbox"
      aria-label="Lines with no recording"
      aria-activedescendant={`voice-${shown.lineKey}`}
      rows={rows}
      rowHeightPx={48}
      activeIndex={index}
      onKeyDown={onKeyDown}
    >
      {(row) => {
        const { id, speaker, text } = lineByKey.get(row.lineKey) ?? {};
        return (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the list has the focus, and Up and Down move in it
          <div
            id={`voice-${row.lineKey}`}
            role="option"
            className="item"
            aria-selected={row === shown}
            onClick={() => show(row)}
          >
            <div className="row">
              <span className="grow clip">{[id, speaker].filter(Boolean).join(' · ')}</span>
              <StateBadge {...BADGES[row.state]} />
            </div>
            <div className="clip muted">{text}</div>
          </div>
        );
      }}
    </VirtualList>
  );
}

function Needs({ needs }: Pick<Sheet, 'needs'>): ReactNode {
  return (
    <section className="needs" aria-label="Words that may need a lexicon entry">
      <h3 className="caption">May need a lexicon entry</h3>
      {needs.slice(0, MOST_NEEDS).map((need) => (
        <button
          key={need.word}
          type="button"
          className="quiet"
          title={describeNeed(need)}
          onClick={() => openDialog(<LexiconDialog word={need.word} />)}
        >
          <strong>{need.word}</strong>
          <span className="clip">{describeNeed(need)}</span>
        </button>
      ))}
    </section>
  );
}
