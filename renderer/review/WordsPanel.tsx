import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Take } from '../../core/take.ts';
import { touches, type WordRange } from '../../core/takes/word-range.ts';
import { joinWords } from '../../core/text/terms.ts';
import { perform } from '../actions/perform.tsx';
import { otherwiseWritten, selectWords, wordsIn } from '../actions/word-actions.ts';
import { ActionButton } from '../controls/ActionButton.tsx';
import { useProject } from '../state/project.ts';
import { type TakeDetail, useReview } from '../state/review.ts';
import { WordField } from './WordField.tsx';

type Column = TakeDetail['differences'][number];

/** Agreeing words get a column each, so that a long line wraps with its two texts still in step. */
function columnsOf({ take, differences }: TakeDetail): Column[] {
  const whole: Column = { kind: 'same', firstWord: 0, wordCount: take.words.length, scriptWords: [] };
  return (take.line ? differences : [whole]).flatMap((column) => {
    const inStep = !take.line || (column.kind === 'same' && column.scriptWords.length === column.wordCount);
    if (!inStep) return column;
    return wordsIn(take, column).map((_word, at) => ({
      ...column,
      firstWord: column.firstWord + at,
      wordCount: 1,
      scriptWords: column.scriptWords.slice(at, at + 1),
    }));
  });
}

export function WordsPanel({ detail }: { detail: TakeDetail }): ReactNode {
  const { take } = detail;
  const selection = useReview((state) => state.selection);
  const typing = useReview((state) => state.typing);
  const scroller = useRef<HTMLDivElement>(null);
  const columns = columnsOf(detail);
  // biome-ignore lint/correctness/useExhaustiveDependencies: runs when the selection has been drawn somewhere else
  useEffect(() => {
    scroller.current?.querySelector('[aria-pressed="true"]')?.closest('.column')?.scrollIntoView({ block: 'nearest' });
  }, [selection]);

  return (
    <section className="words-panel" aria-label="Words">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard */}
      <div ref={scroller} className="texts" data-scripted={take.line !== null} tabIndex={0}>
        <div className="column caption">
          <span className="script">Script</span>
          <span className="heard">Heard</span>
        </div>
        <div className="flow grow">
          {columns.map((column) => (
            <div key={`${column.firstWord} ${column.wordCount}`} className="column" data-kind={column.kind}>
              <span className="script">{joinWords(column.scriptWords)}</span>
              <span className="heard">
                <HeardWords take={take} range={column} selection={selection} />
              </span>
            </div>
          ))}
          {columns.length === 0 && (
            <span className="muted no-words">No words. Its module plays the audio and shows no text.</span>
          )}
        </div>
      </div>
      {typing ? (
        <WordField take={take} typing={typing} />
      ) : (
        <div className="row tools" role="toolbar" aria-label="Selected words">
          <ActionButton action="keepHeard" disabled={take.flags.length === 0}>
            Keep heard
          </ActionButton>
          <ActionButton action="useScript" disabled={!otherwiseWritten(take, selection)}>
            Use script
          </ActionButton>
          <ActionButton action="type">Type</ActionButton>
          <span className="grow" />
          <ActionButton action="insertAfter" className="quiet" hint={false}>
            Insert
          </ActionButton>
          <ActionButton action="deleteWords" className="quiet" hint={false} />
          <ActionButton action="splitWord" className="quiet" hint={false} />
          <ActionButton action="mergeWords" className="quiet" hint={false}>
            Merge
          </ActionButton>
          <ActionButton action="replace" className="quiet" hint={false}>
            Fix everywhere…
          </ActionButton>
        </div>
      )}
    </section>
  );
}

function HeardWords({ take, range, selection }: { take: Take; range: WordRange; selection: WordRange }): ReactNode {
  const minConfidence = useProject((project) => project.settings.minConfidence);
  const button = (own: WordRange, text: string, confidence: number | null): ReactNode => (
    <button
      key={own.firstWord}
      type="button"
      tabIndex={-1}
      className="word"
      data-unsure={(confidence ?? 1) < minConfidence}
      data-cue-start={
        own.wordCount > 0 && own.firstWord > 0 && take.cues.some((cue) => cue.firstWord === own.firstWord)
      }
      aria-pressed={touches(own, selection)}
      aria-label={own.wordCount === 0 ? 'Not heard' : undefined}
      onClick={(event) => clickWords(event, own)}
      onDoubleClick={() => perform('type')}
    >
      {text}
    </button>
  );
  if (range.wordCount === 0) return button({ firstWord: range.firstWord, wordCount: 0 }, '—', null);
  return wordsIn(take, range).map((word, at) =>
    button({ firstWord: range.firstWord + at, wordCount: 1 }, word.text, word.confidence),
  );
}

/** Shift stretches the selection to the clicked word. */
function clickWords({ shiftKey }: MouseEvent, clicked: WordRange): void {
  const ranges = shiftKey ? [useReview.getState().selection, clicked] : [clicked];
  const firstWord = Math.min(...ranges.map((range) => range.firstWord));
  selectWords({
    firstWord,
    wordCount: Math.max(...ranges.map((range) => range.firstWord + range.wordCount)) - firstWord,
  });
  perform('playSelection');
}
