import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Problem } from '../../core/problem.ts';
import { needsListening } from '../../core/review/severity.ts';
import type { Take } from '../../core/take.ts';
import { takeName } from '../../core/takes/summary.ts';
import { subscribeToTime } from '../audio/player.ts';
import { StarMark } from '../booth/StarMark.tsx';
import { ActionButton } from '../controls/ActionButton.tsx';
import { REASON_LABELS, StateBadge } from '../controls/StateBadge.tsx';
import { SubtitlePreview } from '../preview/SubtitlePreview.tsx';
import { showFlag } from '../state/navigation.ts';
import { type TakeDetail, useReview } from '../state/review.ts';
import { CueBar } from '../timeline/CueBar.tsx';
import { Transport } from '../waveform/Transport.tsx';
import { Waveform } from '../waveform/Waveform.tsx';
import { WordsPanel } from './WordsPanel.tsx';

export function TakePanel({ detail, problem }: { detail: TakeDetail; problem: Problem | null }): ReactNode {
  const { take } = detail;
  const audioProblem = useReview((state) => state.audioProblem);
  const hasWords = take.review !== 'untranscribed';
  return (
    <section className="take-panel" aria-label="Take">
      <header className="row">
        <h2 className="clip">{takeName(take)}</h2>
        {take.generated && <StateBadge state="generated" />}
        {take.starred && <StarMark />}
        <span className="grow row">
          {take.aside ? <span className="state muted">Set aside</span> : <StateBadge state={take.review} />}
        </span>
        <ActionButton action="wordless" disabled={take.words.length === 0}>
          Wordless
        </ActionButton>
        <ActionButton action="pickup" disabled={!hasWords}>
          Pickup
        </ActionButton>
        <ActionButton action="accept" className="primary" disabled={!hasWords}>
          Accept
        </ActionButton>
      </header>
      {audioProblem ? (
        <div className="empty">
          <FileWarning className="bad" aria-hidden="true" />
          <p>{audioProblem.message}</p>
          <p className="muted">{audioProblem.fix}</p>
        </div>
      ) : (
        <>
          <Reasons take={take} problem={problem} />
          <Waveform take={take} />
          <Transport />
          <CueBar take={take} />
        </>
      )}
      {hasWords && <WordsPanel detail={detail} />}
      {hasWords && <SubtitlePreview take={take} subscribeToTime={subscribeToTime} />}
    </section>
  );
}

function Reasons({ take, problem }: { take: Take; problem: Problem | null }): ReactNode {
  const flagIndex = useReview((state) => state.flagIndex);
  const { pickup } = take.decision;
  const calm = take.review === 'untranscribed' ? 'Not transcribed yet.' : 'Nothing is in doubt.';
  return (
    <ul className="reasons" aria-label="Why it is here">
      {problem && <li className="bad">{`${problem.message} ${problem.fix}`}</li>}
      {pickup !== undefined && <li>To be recorded again{pickup ? `: ${pickup}` : '.'}</li>}
      {take.flags.map((flag, index) => (
        <li key={`${flag.reason} ${flag.startMs} ${flag.detail}`}>
          <button type="button" className="quiet" data-at={index === flagIndex} onClick={() => showFlag(index)}>
            <strong className={needsListening(flag) ? 'warn' : undefined}>{REASON_LABELS[flag.reason]}</strong>
            <span className="clip" title={flag.detail}>
              {flag.detail}
            </span>
          </button>
        </li>
      ))}
      {take.flags.length === 0 && pickup === undefined && !problem && <li className="muted">{calm}</li>}
    </ul>
  );
}
