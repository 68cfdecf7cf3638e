import { Check, CircleHelp, Diff, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Tick } from '../../core/booth/feed.ts';

const VERDICTS: Record<Tick['verdict'], { label: string; icon: LucideIcon; tone: string }> = {
  exact: { label: 'As written', icon: Check, tone: 'good' },
  differs: { label: 'Differs', icon: Diff, tone: 'warn' },
  unsure: { label: 'Unsure', icon: CircleHelp, tone: 'warn' },
};

export function Verdict({ verdict }: Pick<Tick, 'verdict'>): ReactNode {
  const { label, icon: Icon, tone } = VERDICTS[verdict];
  return (
    <span className={`state ${tone}`}>
      <Icon aria-hidden="true" />
      {label}
    </span>
  );
}
