import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { dismissMessages, useMessages } from '../state/messages.ts';

export function Messages(): ReactNode {
  const { messages } = useMessages();
  const box = useRef<HTMLDivElement>(null);
  // A popover, shown afresh, is the one thing that can lie above an open dialog.
  useEffect(() => {
    box.current?.togglePopover(false);
    box.current?.togglePopover(messages.length > 0);
  }, [messages]);
  return (
    <div ref={box} className="messages" popover="manual" role="alert">
      <div className="stack grow">
        {messages.map(({ text, fix }) => (
          <p key={text}>
            <span className={fix ? 'bad' : undefined}>{text}</span> {fix}
          </p>
        ))}
      </div>
      <button type="button" className="quiet" aria-label="Dismiss" title="Dismiss (Esc)" onClick={dismissMessages}>
        <X aria-hidden="true" />
      </button>
    </div>
  );
}
