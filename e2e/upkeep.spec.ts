import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readdir, readFile, rename } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { test } from './fixtures.ts';
import { answerFolderDialog, openProject } from './window.ts';

test('a second instance says so and ends, and the first says so too', async ({ launch, scratch }, info) => {
  const { app, page } = await launch();
  const [program, folder] = await app.evaluate((electron) => [process.execPath, electron.app.getAppPath()]);
  const args = [folder, `--user-data-dir=${join(scratch, 'user')}`, '--no-sandbox'];
  expect((await promisify(execFile)(program, args)).stderr).toContain('Wordclock is already open');
  await expect(page.getByRole('alert')).toContainText('Wordclock is already open');
  await page.screenshot({ path: info.outputPath('second.png') });
});

test('a project that is moved says so, and Help saves diagnostics', async ({ launch, demo, scratch }, info) => {
  test.skip(process.platform === 'win32', 'Windows does not let an open project move');
  const studio = await launch({ WORDCLOCK_HOME: join(scratch, 'home') });
  const { app, page } = studio;
  await openProject(studio, demo);
  await page.getByRole('region', { name: 'Words' }).waitFor();
  await rename(demo, join(scratch, 'Moved'));
  await expect(page.getByRole('list', { name: 'Problems' }).getByRole('listitem')).toHaveText([/was moved/]);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Open it again');

  await answerFolderDialog(studio, scratch);
  await app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('saveDiagnostics')?.click());
  await expect(page.getByRole('alert')).toContainText('wordclock-diagnostics');
  await page.screenshot({ path: info.outputPath('moved.png') });
  const name = (await readdir(scratch)).find((file) => file.endsWith('.zip')) ?? '';
  const zip = unzipSync(await readFile(join(scratch, name)));
  expect(strFromU8(zip['wordclock.log'])).toMatch(/"accept".*project-moved/);
});

test('a window whose process dies comes back, with its edits', async ({ launch, demo }) => {
  const studio = await launch();
  await openProject(studio, demo);
  await studio.page.getByRole('region', { name: 'Words' }).waitFor();
  await studio.page.keyboard.press('Enter');
  await studio.page.getByText('Saved: Accept').waitFor();
  // Playwright cannot drive a page that has crashed, so the rest goes through the main process.
  const undoable = await studio.app.evaluate(async ({ BrowserWindow }, folder) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await new Promise((resolve) => webContents.once('did-finish-load', resolve));
    return webContents.executeJavaScript(
      `wordclock.call('openLive', ${JSON.stringify({ folder })}).then((r) => r.value.undo)`,
    );
  }, demo);
  expect(undoable).toBe('Accept');
});

test('the page is isolated: it cannot leave, open windows, run inserted script or reach a server', async ({
  launch,
}) => {
  const requests: unknown[] = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const { app, page, errors } = await launch();

  const preferences = await app.evaluate(({ webContents }) =>
    webContents.getAllWebContents()[0].getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({
    ...{ sandbox: true, contextIsolation: true, webSecurity: true },
    ...{ nodeIntegration: false, webviewTag: false, allowRunningInsecureContent: false, experimentalFeatures: false },
  });

  const allowed = await page.evaluate(async (target) => {
    document.body.append(Object.assign(document.createElement('script'), { text: 'window.inserted = true' }));
    document.body.append(Object.assign(document.createElement('iframe'), { src: target }));
    const succeeds = (asked: Promise<unknown>) => asked.then(Boolean, () => false);
    return {
      script: 'inserted' in window,
      fetch: await succeeds(fetch(target, { mode: 'no-cors' })),
      window: window.open(target) !== null,
      notifications: (await Notification.requestPermission()) === 'granted',
    };
  }, url);
  expect(allowed).toEqual({ script: false, fetch: false, window: false, notifications: false });

  const prevented = await app.evaluate(({ webContents }, target) => {
    const [contents] = webContents.getAllWebContents();
    void contents.executeJavaScript(`location.href = ${JSON.stringify(target)}`);
    return new Promise((resolve) => contents.once('will-navigate', (event) => resolve(event.defaultPrevented)));
  }, url);
  expect(prevented).toBe(true);
  server.close();
  expect(requests).toEqual([]);
  expect(errors.splice(0).filter((error) => !/Content Security Policy/i.test(error))).toEqual([]);
});
