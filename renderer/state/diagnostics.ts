import { bridge, call } from '../client.ts';
import { showNotice } from './messages.ts';

export async function saveDiagnostics(): Promise<void> {
  const folder = await bridge.chooseFolder('Choose where to save the diagnostics');
  if (folder) showNotice(`Saved ${await call('saveDiagnostics', { folder })}. It holds no key, dialogue or file name.`);
}
