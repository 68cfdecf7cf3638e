import { expect, onTestFinished, test } from 'vitest';
import { Access } from './access.ts';
import { endpointOf } from './endpoint.ts';
import { startRehearsal } from './rehearsal/server.ts';
import { quietJob } from './testing/project.ts';
import { KEY } from './testing/send.ts';

const { signal } = quietJob();

test.each([
  ['http://127.0.0.1:8477/', 'http://127.0.0.1:8477'],
  ['http://localhost:1/api', 'http://localhost:1/api'],
  ['http://[::1]:80', 'http://[::1]'],
])('%s is a rehearsal', (text, url) => {
  expect(endpointOf(text)).toEqual({ ledger: 'rehearsal', url });
});

test.each([
  '',
  '127.0.0.1:8477',
  'https://example.com',
  'http://127.0.0.1.example.com',
  'http://localhost.example.com',
  'http://127.0.0.1@example.com',
  'http://user@127.0.0.1',
  'http://192.0.2.1',
  'ftp://127.0.0.1',
])('"%s" is refused as a rehearsal address', (text) => {
  expect(() => endpointOf(text)).toThrow(/not to a loopback address/);
});

function keychainHolding(key: string | null) {
  const keychain = {
    key,
    read: async () => keychain.key,
    write: async (next: string) => {
      keychain.key = next;
      return true;
    },
    clear: async () => {
      keychain.key = null;
    },
  };
  return keychain;
}

test("the environment's key comes before the keychain's, and a forgotten key is gone", async () => {
  const keychain = keychainHolding(KEY);
  expect(await new Access({ ROBLOX_API_KEY: 'other\n' }, keychain).keySource()).toBe('environment');
  const access = new Access({}, keychain);
  expect(await access.keySource()).toBe('keychain');
  await access.forgetKey();
  expect([await access.keySource(), await access.connection()]).toEqual(['missing', null]);
});

test("a rehearsal is never sent the keychain's key, and never replaces it", async () => {
  const seen = new Set<string>();
  const server = await startRehearsal({
    interfere(call, proceed) {
      seen.add(call.key);
      return proceed();
    },
  });
  onTestFinished(server.close);
  const keychain = keychainHolding(KEY);
  const access = new Access({ WORDCLOCK_ROBLOX_URL: server.url }, keychain);
  expect(await access.account(signal)).toMatchObject({ state: 'known' });
  await access.saveKey('pasted', signal);
  expect([await access.keySource(), keychain.key]).toEqual(['memory', KEY]);
  expect([...seen]).toEqual(['wordclock-rehearsal', 'pasted']);
  await expect(access.saveKey('two\nlines', signal)).rejects.toThrow(/^The API key holds spaces/);
});
