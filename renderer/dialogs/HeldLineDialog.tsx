import type { ReactNode } from 'react';
import type { Take } from '../../core/take.ts';
import { type TakeSummary, takeName } from '../../core/takes/summary.ts';
import { Dialog, finishDialog } from '../controls/Dialog.tsx';

type Props = { take: Take; holder: TakeSummary; onChoose: (ifHeld: 'alternate' | 'swap') => Promise<unknown> };

export function HeldLineDialog({ take, holder, onChoose }: Props): ReactNode {
  const ownLine = take.match.state === 'review' || take.line?.key === holder.lineKey ? null : take.line;
  return (
    <Dialog title="Another take holds that line" onSubmit={() => onChoose('alternate')}>
      <p>
        <strong>{takeName(holder)}</strong> holds it, and says "{holder.text}"
      </p>
      <p className="muted">
        As an alternate, this take is kept beside that one. A swap gives this take the line, and{' '}
        {ownLine ? `gives that one line ${ownLine.id}.` : 'sends that one back to be matched.'}
      </p>
      <footer className="row">
        <button type="button" onClick={() => finishDialog(() => onChoose('swap'))}>
          Swap
        </button>
        <button type="submit" className="primary">
          Add as an alternate
        </button>
      </footer>
    </Dialog>
  );
}
