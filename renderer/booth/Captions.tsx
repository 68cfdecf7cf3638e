import { Mic, Star } from 'lucide-react';
import { Fragment, memo, type ReactNode } from 'react';
import type { Entry, FeedChunk } from '../../core/booth/feed.ts';
import type { Passage, Read } from '../../core/booth/reads.ts';
import { clockTime } from '../../core/labels/time.ts';
import { overlaps } from '../../core/transcript.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { inTurn } from '../state/messages.ts';
import { useProject } from '../state/project.ts';
import { toggleStar } from './booth-actions.ts';
import { useBooth } from './booth-state.ts';
import { TargetChoice } from './TargetChoice.tsx';
import { Verdict } from './Verdict.tsx';

export function Captions({ entries }: { entries: readonly Entry[] }): ReactNode {
  const problems = useBooth((state) => state.problems);
  const file = useBooth((state) => state.file);
  const isRecording = useBooth(({ phase }) => phase === 'recording');
  const isReady = useBooth(({ engine }) => engine !== null);
  const waiting =
    isReady || problems.length > 0 ? 'Listening.' : 'Recording. Captions follow once the model has loaded.';
  return (
    <section className="captions" aria-label="Captions">
      <header className="row">
        <h2 className="grow">Captions</h2>
        <TargetChoice />
        <ActionButton action="starRead" icon={Star} disabled={entries.length === 0}>
          Star
        </ActionButton>
      </header>
      {problems.map(({ message, fix }) => (
        <p key={message} className="banner fault" role="alert">
          {message} {fix} {isRecording && <strong>The recording goes on.</strong>}
        </p>
      ))}
      {file && (
        <p className="banner" role="status">
          Saved as {file}
        </p>
      )}
      {entries.length === 0 ? (
        <div className="empty">
          <Mic className="muted" aria-hidden="true" />
          <p className="muted">
            {isRecording
              ? waiting
              : 'Each read is captioned and compared with the script as it ends. When you stop, the recording joins the project as takes.'}
          </p>
        </div>
      ) : (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
        <ol aria-label="Reads, newest first" tabIndex={0}>
          {entries.map((entry) => (
            <MemoRow key={entry.chunks[0].id} entry={entry} />
          ))}
        </ol>
      )}
    </section>
  );
}

/** An hour has a thousand rows, and an event changes one. */
const MemoRow = memo(
  Row,
  ({ entry: a }, { entry: b }) =>
    a.chunks.length === b.chunks.length && a.chunks.every((chunk, at) => chunk === b.chunks[at]),
);

function Row({ entry }: { entry: Entry }): ReactNode {
  const { read, chunks, startMs } = entry;
  const isStarred = useBooth(({ stars }) => stars.some((star) => overlaps(star, entry)));
  const isDraft = chunks[0].state === 'open' || chunks[0].state === 'waiting';
  const time = clockTime(startMs, 0);
  return (
    <li data-draft={isDraft} data-aside={read?.verdict === 'aside'}>
      <time className="muted">{time}</time>
      <div className="stack">
        {chunks.map((chunk) => (
          <Spoken key={chunk.id} chunk={chunk} />
        ))}
        {isDraft && <span className="state muted">Draft</span>}
        {read && <Outcome read={read} />}
      </div>
      <button
        type="button"
        className="quiet"
        aria-label={`Star the read at ${time}`}
        aria-pressed={isStarred}
        onClick={() => inTurn(() => toggleStar(entry))}
      >
        <Star aria-hidden="true" fill={isStarred ? 'currentColor' : 'none'} />
      </button>
    </li>
  );
}

function Spoken({ chunk: { state, isRepeat, lines } }: { chunk: FeedChunk }): ReactNode {
  const instead =
    state === 'missed'
      ? 'Recorded, but not captioned'
      : isRepeat
        ? 'The same words again'
        : lines.length === 0 && 'No words';
  if (instead) return <p className="said muted">{instead}</p>;
  return lines.map(({ text, translation }, at) => (
    // biome-ignore lint/suspicious/noArrayIndexKey: a chunk's lines keep their order, and may be equal
    <Fragment key={at}>
      <p className="said" dir="auto">
        {text}
      </p>
      {translation?.text === null && <p className="muted">Not translated</p>}
      {translation?.text && (
        <p className="said translated" lang={translation.language} dir="auto">
          {translation.text}
        </p>
      )}
    </Fragment>
  ));
}

function Outcome({ read }: { read: Read }): ReactNode {
  const line = useProject(({ lineByKey }) => (read.lineKey === null ? undefined : lineByKey.get(read.lineKey)));
  const hasScript = useProject(({ lines }) => lines.length > 0);
  if (read.lineKey === null) {
    return (
      hasScript && (
        <span className="state muted">{read.verdict === 'aside' ? 'Slate or talk' : 'Not in the script'}</span>
      )
    );
  }
  return (
    <p className="outcome">
      <Verdict verdict={read.verdict} />
      <span className="state muted">{[line?.scope, line?.label ?? line?.id].filter(Boolean).join(' ')}</span>
      {read.verdict !== 'exact' && <span dir="auto">{read.passages.map(marked)}</span>}
    </p>
  );
}

/** The script's words that were not said are struck out, and those said instead are underlined. */
function marked({ kind, heard, scripted }: Passage, at: number): ReactNode {
  if (kind === 'same') return `${scripted} `;
  return (
    <Fragment key={at}>
      {scripted && <del>{scripted}</del>} {heard && <ins>{heard}</ins>}{' '}
    </Fragment>
  );
}
