import { type ReactNode, useLayoutEffect, useRef } from 'react';
import type { Take } from '../../core/take.ts';
import { typeWords } from '../actions/word-actions.ts';
import { inTurn } from '../state/messages.ts';
import { type Typing, useReview } from '../state/review.ts';

/** Enter saves, and so does leaving the field: only Escape throws typing away. */
export function WordField({ take, typing }: { take: Take; typing: Typing }): ReactNode {
  const field = useRef<HTMLInputElement>(null);
  // The words as they were when typing began, so that a transcript arriving meanwhile is noticed.
  const typedOn = useRef(take);
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(typing.caret ?? 0, typing.caret ?? typing.text.length);
  }, [typing]);

  function finish(text: string): void {
    if (useReview.getState().typing !== typing) return;
    useReview.setState({ typing: null });
    if (text.trim() !== typing.text) void inTurn(() => typeWords(typedOn.current, typing, text));
  }

  const before = take.words[typing.firstWord - 1]?.text;
  const inserting = before ? `Insert after "${before}"` : 'Insert at the start';
  return (
    <label className="row tools">
      <span className="muted">
        {typing.wordCount === 0
          ? inserting
          : typing.caret === undefined
            ? 'Type over'
            : 'Type a space where it divides'}
      </span>
      <input
        ref={field}
        className="grow"
        defaultValue={typing.text}
        // Switching to another window leaves the field the active element, and the typing unfinished.
        onBlur={({ target }) => document.activeElement !== target && finish(target.value)}
        onKeyDown={(event) => {
          if (event.nativeEvent.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
          event.preventDefault();
          finish(event.key === 'Enter' ? event.currentTarget.value : typing.text);
        }}
      />
      <span className="muted">Enter saves, Esc cancels</span>
    </label>
  );
}
