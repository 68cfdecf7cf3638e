import { existsSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { serve } from '../serve.ts';

serve<string, string, unknown>(async (setup) => {
  if (setup === 'refuse') throw new Error('no such model');
  return async (request) => {
    if (request === 'pid') return process.pid;
    if (request === 'key') return process.env.ROBLOX_API_KEY ?? null;
    if (request === 'throw') throw new Error('bad item');
    if (request === 'hang') await sleep(60_000);
    if (request === 'die') process.exit(3);
    if (request === 'die once' && !existsSync(setup)) {
      writeFileSync(setup, '');
      process.exit(3);
    }
    await sleep(30);
    return request;
  };
});
