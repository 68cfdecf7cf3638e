import type { ReactNode } from 'react';
import { ACTION_GROUPS } from '../../core/action.ts';
import { actionsIn } from '../../core/actions.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { keyName } from '../controls/KeyHint.tsx';

export function ShortcutsDialog(): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" wide>
      <div className="shortcuts">
        {ACTION_GROUPS.map((group) => (
          <section key={group}>
            <h3 className="caption">{group}</h3>
            <dl>
              {actionsIn(group)
                .filter(([, { keys }]) => keys.length > 0)
                .map(([id, { label, keys }]) => (
                  <div key={id} className="row">
                    <dt className="grow">{label.replace('…', '')}</dt>
                    {keys.map((key) => (
                      <dd key={key}>
                        <kbd>{keyName(key)}</kbd>
                      </dd>
                    ))}
                  </div>
                ))}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
