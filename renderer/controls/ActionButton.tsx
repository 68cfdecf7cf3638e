import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { ACTIONS, type ActionId } from '../../core/actions.ts';
import { perform } from '../actions/perform.tsx';
import { KeyHint, keyName } from './KeyHint.tsx';

type Props = ComponentProps<'button'> & { action: ActionId; icon?: LucideIcon; hint?: boolean };

/** With an icon and no children it is only that icon, named for its action. */
export function ActionButton({ action, icon: Icon, hint = true, children, ...rest }: Props): ReactNode {
  const { label, keys } = ACTIONS[action];
  const [chord] = keys;
  const iconOnly = Icon !== undefined && children === undefined;
  return (
    <button
      type="button"
      className={iconOnly ? 'quiet' : undefined}
      title={chord ? `${label} (${keyName(chord)})` : label}
      aria-label={iconOnly ? label : undefined}
      aria-keyshortcuts={chord?.replace('Mod', 'Control')}
      onClick={() => perform(action)}
      {...rest}
    >
      {Icon && <Icon aria-hidden="true" />}
      {!iconOnly && (children ?? label)}
      {!iconOnly && hint && <KeyHint chord={chord} />}
    </button>
  );
}
