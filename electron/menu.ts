import { Menu, type MenuItemConstructorOptions } from 'electron';
import { ACTION_GROUPS, type Action } from '../core/action.ts';
import { type ActionId, actionsIn } from '../core/actions.ts';

const IS_MAC = process.platform === 'darwin';
const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

const SYSTEM_ITEMS: Partial<Record<Action['group'], MenuItemConstructorOptions[]>> = {
  File: IS_MAC ? [] : [SEPARATOR, { role: 'quit' }],
  Edit: [SEPARATOR, { role: 'cut' }, { role: 'copy' }, { role: 'paste' }, { role: 'selectAll' }],
  View: [SEPARATOR, { role: 'zoomIn', label: 'Larger text' }, { role: 'zoomOut', label: 'Smaller text' }],
};

/** The window handles the keys, since only it knows when a person is typing. The menu shows them. */
export function buildMenu(perform: (action: ActionId) => void): Menu {
  function itemFor([id, { label, keys }]: [ActionId, Action]): MenuItemConstructorOptions {
    const [key] = keys;
    // macOS cannot show a key without acting on it, which would take plain letters away from text fields.
    const accelerator = IS_MAC && !key?.startsWith('Mod') ? undefined : key?.replace('Mod', 'CmdOrCtrl');
    return { id, label, accelerator, registerAccelerator: false, click: () => perform(id) };
  }
  const menus = ACTION_GROUPS.map((group) => ({
    label: group,
    submenu: [...actionsIn(group).map(itemFor), ...(SYSTEM_ITEMS[group] ?? [])],
  }));
  return Menu.buildFromTemplate(IS_MAC ? [{ role: 'appMenu' }, ...menus] : menus);
}
