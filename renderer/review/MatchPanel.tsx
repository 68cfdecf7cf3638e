import type { ReactNode } from 'react';
import type { Take } from '../../core/take.ts';
import { type TakeSummary, takeName } from '../../core/takes/summary.ts';
import { deviceName } from '../../core/transcript.ts';
import { StarMark } from '../booth/StarMark.tsx';
import { ActionButton } from '../controls/ActionButton.tsx';
import { KeyHint } from '../controls/KeyHint.tsx';
import { lineText } from '../controls/line-text.ts';
import { inTurn } from '../state/messages.ts';
import { itemByKey, select } from '../state/navigation.ts';
import { useProject } from '../state/project.ts';
import type { TakeDetail } from '../state/review.ts';

const CANDIDATE_ACTIONS = ['firstCandidate', 'secondCandidate', 'thirdCandidate'] as const;
const ROLE_LABELS = { chosen: 'In use', alternate: 'Alternate', superseded: 'Not in use' };

function matchLabel({ match, kind, review, role }: Take): string {
  if (role === 'superseded' && match.state === 'none') return 'Not in use, so not matched';
  if (review === 'untranscribed') return 'Matched once it is transcribed';
  if (match.state === 'none') return kind === 'bark' ? 'There is no script' : `This ${kind} has no script`;
  if (match.lineKey === null) return match.state === 'manual' ? 'Not in the script' : 'No line fits';
  return { auto: 'Matched automatically', manual: 'Chosen by a person', review: 'Suggested, not accepted' }[
    match.state
  ];
}

export function MatchPanel({ detail: { take, rivals, heardBy } }: { detail: TakeDetail }): ReactNode {
  const takes = useProject((project) => project.takes);
  const hasScript = useProject((project) => project.lines.length > 0);
  const { line, match } = take;
  const reads = [take.id, ...rivals]
    .flatMap((id) => takes.get(id) ?? [])
    .sort((a, b) => a.file.localeCompare(b.file) || a.startMs - b.startMs);
  return (
    <aside className="match-panel" aria-label="Match">
      <section className="stack">
        <h2 className="caption">Line</h2>
        <p className={match.state === 'review' ? 'warn' : 'muted'}>{matchLabel(take)}</p>
        {line && <p className="line-text">{lineText(line)}</p>}
        {line && (
          <p className="muted">
            {[line.id, line.scope, line.speaker, line.text && line.direction].filter(Boolean).join(' · ')}
          </p>
        )}
      </section>
      {hasScript && heardBy && (
        <section className="stack">
          {match.candidates.length > 0 && <h2 className="caption">Candidates</h2>}
          <Candidates take={take} />
          <div className="row">
            <ActionButton action="findLine">Search</ActionButton>
            {match.state !== 'none' && <ActionButton action="notInScript" />}
          </div>
        </section>
      )}
      {reads.length > 1 && (
        <section className="stack">
          <h2 className="caption">Takes of this line</h2>
          {reads.map((read) => (
            <Read key={read.id} read={read} shown={read.id === take.id} />
          ))}
          <div className="row">
            <ActionButton action="compare">Compare</ActionButton>
            <ActionButton action="choose" />
          </div>
        </section>
      )}
      {heardBy && (
        <p className="muted provenance">
          {take.kind} · {take.language} ·{' '}
          {take.generated ? 'a generated voice' : `Whisper ${heardBy.model} on ${deviceName(heardBy.device)}`}
        </p>
      )}
    </aside>
  );
}

function Candidates({ take: { match } }: { take: Take }): ReactNode {
  const lineByKey = useProject((project) => project.lineByKey);
  return CANDIDATE_ACTIONS.map((action, rank) => {
    const candidate = match.candidates[rank];
    const line = candidate && lineByKey.get(candidate.lineKey);
    if (!line) return null;
    const lead = Math.floor(candidate.score) - Math.floor(match.candidates[rank === 0 ? 1 : 0]?.score ?? 0);
    return (
      <ActionButton
        key={action}
        action={action}
        className="choice candidate"
        hint={false}
        aria-pressed={line.key === match.lineKey}
      >
        <KeyHint chord={String(rank + 1)} />
        <span className="grow text">{lineText(line)}</span>
        <span className="score">
          <strong>{Math.floor(candidate.score)}</strong>
          <small>{rank === 0 ? `lead ${lead}` : `${-lead} behind`}</small>
        </span>
      </ActionButton>
    );
  });
}

function Read({ read, shown }: { read: TakeSummary; shown: boolean }): ReactNode {
  return (
    <button
      type="button"
      className="choice"
      aria-pressed={shown}
      onClick={() => inTurn(() => select(itemByKey(`take:${read.id}`)))}
    >
      <span className="grow clip">{takeName(read).split('/').at(-1)}</span>
      {read.starred && <StarMark />}
      <small>{read.match === 'review' ? 'Undecided' : ROLE_LABELS[read.role]}</small>
    </button>
  );
}
