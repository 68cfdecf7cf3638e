import type { ReactNode } from 'react';
import { ROLES, type Role, type ScriptMapping } from '../../core/script/mapping.ts';
import type { OutputOf } from '../client.ts';

type Props = { preview: OutputOf<'previewScript'>; mapping: ScriptMapping; onChange: (mapping: ScriptMapping) => void };

const LABELS: Record<Role, string> = {
  text: 'Spoken text',
  id: 'Id',
  scope: 'Section',
  speaker: 'Speaker',
  direction: 'Direction',
  language: 'Language',
};

export function MappingFields({ preview: { layout, tabs }, mapping, onChange }: Props): ReactNode {
  function chooseColumn(role: Role, name: string): void {
    // A column has one role, so it leaves any that it was chosen for before.
    const others = Object.entries(mapping.columns).filter(([, chosen]) => chosen !== name);
    onChange({ ...mapping, columns: { ...Object.fromEntries(others), [role]: name || null } });
  }
  function toggleTab(name: string): void {
    onChange({ ...mapping, skipTabs: [...new Set(mapping.skipTabs).symmetricDifference(new Set([name]))] });
  }
  return (
    <>
      {layout && layout.names.length > 0 && (
        <fieldset className="script-columns" aria-label="Columns">
          {ROLES.map((role) => (
            <label key={role} className="stack">
              <span className="muted">{LABELS[role]}</span>
              <select
                value={layout.names[layout.columns[role] ?? -1] ?? ''}
                onChange={({ target }) => chooseColumn(role, target.value)}
              >
                <option value="" disabled={role === 'text'}>
                  {role === 'text' ? 'Choose a column' : 'None'}
                </option>
                {[...new Set(layout.names)].map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </select>
            </label>
          ))}
        </fieldset>
      )}
      {(tabs.length > 1 || mapping.skipTabs.length > 0) && (
        <fieldset className="row script-tabs" aria-label="Tabs">
          <span className="muted">Tabs</span>
          {tabs.map(({ name, lines }) => (
            <label key={name} className="row">
              <input type="checkbox" checked={!mapping.skipTabs.includes(name)} onChange={() => toggleTab(name)} />
              {name} <span className="muted">{lines}</span>
            </label>
          ))}
        </fieldset>
      )}
    </>
  );
}
