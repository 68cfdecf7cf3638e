import { readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { audioOfRows } from '../../core/upload/plan.ts';
import { readForModels } from '../audio/read.ts';
import { clickAt, flac, mp3, peakMs, tone, wav } from '../audio/testing/make-audio.ts';
import { Project } from '../project/project.ts';
import { adoptAsset } from './adopt.ts';
import { inspectClip, payloadOf } from './clips.ts';
import { LOCK_FILES } from './lock-file.ts';
import { grantUse } from './open-cloud.ts';
import { addTakes, bark, barks, quietJob } from './testing/project.ts';
import { GROUP, linkTo, sendAll } from './testing/send.ts';
import { afterDoingIt, reworded, scratchFolder, scripted, stage } from './testing/stage.ts';

const { signal } = quietJob();
const problem = (code: string, text: string | RegExp = '') => ({
  problem: { code, message: expect.stringMatching(text) },
});
const decide = (project: Project, index: number, decision: object) =>
  project.edit({ label: 'Test', takes: new Map([[project.takes[index].id, decision]]) });

function heard(bytes: Uint8Array) {
  const path = join(scratchFolder(), 'sent');
  writeFileSync(path, bytes);
  return readForModels({ path, name: 'sent' });
}

describe('before anything is sent', () => {
  test('74 takes with 10 uploads left are refused with the reset date, until 10 are picked', async () => {
    const { send, rows, answers, assets } = await stage(barks(74), { quota: 10 });
    await expect(send({ uploadsLeft: 100 })).rejects.toMatchObject(
      problem('quota-short', /74 .* 10 of 10 .* resets on \d{4}-\d\d-\d\d/),
    );
    expect(answers('create')).toEqual([]);
    await send({ audio: audioOfRows((await rows()).slice(-10)) });
    expect(assets.map(({ name }) => Number(name.split(' ')[2])).sort()).toEqual([
      65, 66, 67, 68, 69, 70, 71, 72, 73, 74,
    ]);
  });

  test.each(['quota', 'introspect'] as const)(
    'with %s down, the lowest documented quota is assumed and said to be',
    async (route) => {
      const { send, rows, assets } = await stage(barks(12), { interfere: scripted(route, [], { status: 503 }) });
      await expect(send()).rejects.toMatchObject(
        problem('quota-short', /lowest that Roblox documents, 10 a month, 10 are left/),
      );
      await send({ audio: audioOfRows((await rows()).slice(0, 9)) });
      await expect(send()).rejects.toMatchObject(problem('quota-short', /1 are left/));
      await send({ uploadsLeft: 91 });
      expect(assets).toHaveLength(12);
    },
  );

  test('the tightest audio quota is found across pages and spellings', async () => {
    const quota = { quotaType: 'RATE_LIMIT_UPLOAD', assetType: 'AUDIO' };
    const pages = [
      {
        assetQuotas: [
          { ...quota, capacity: 100 },
          { ...quota, assetType: 'VIDEO', capacity: 0 },
        ],
        nextPageToken: 'b',
      },
      { assetQuotas: [{ ...quota, capacity: '5', usage: '4', usageResetAt: '2031-02-03T00:00:00.123456789Z' }] },
    ];
    const { send } = await stage(barks(2), {
      interfere: scripted(
        'quota',
        pages.map((body) => ({ status: 200, body })),
      ),
    });
    await expect(send()).rejects.toMatchObject(problem('quota-short', /1 of 5 .* 2031-02-03/));
  });

  test.each([
    [/expired/, reworded((json) => json.replace('"expired":false', '"expired":true'))],
    [/disabled/, reworded((json) => json.replace('"enabled":true', '"enabled":false'))],
    [/asset:write/, reworded((json) => json.replace('"read","write"', '"read"'))],
    [/group 42/, reworded((json) => json.replace('"groupIds":["*"]', '"groupIds":[7]'))],
    [/Invalid API Key/, { status: 401, body: { errors: [{ code: 0, message: 'Invalid API Key' }] } }],
  ])('a key that cannot upload is named for its fault: %s', async (fault, step) => {
    const { send, answers } = await stage(barks(1), { interfere: scripted('introspect', [step]) });
    await expect(send()).rejects.toMatchObject(problem('key-refused', fault));
    expect(answers('create')).toEqual([]);
  });

  test('unsettled, silent, overlong and changed takes stay behind, each with its reason', async () => {
    const long = wav({ rate: 8000, channels: [tone(300, 420, 8000)] });
    const silent = wav({ rate: 8000, channels: [new Float32Array(8000)] });
    const { project, send, rows, assets } = await stage({ ...barks(3), 'x/long.wav': long, 'x/silent.wav': silent });
    decide(project, 0, { pickup: 'Louder' });
    await rows();
    writeFileSync(join(project.folder, 'boat/2.wav'), bark(99));
    // Saved again, but no different.
    writeFileSync(join(project.folder, 'boat/3.wav'), bark(2));
    expect((await send()).problems).toMatchObject([{ code: 'audio-changed' }]);
    expect(assets).toMatchObject([{ bytes: bark(2) }]);
    expect((await rows()).map(({ status, note }) => `${status} ${note}`).join()).toMatch(
      /^waiting To be recorded.*blocked.*7 minutes.*blocked It is silent/,
    );
  });

  test('a second uploader is turned away while the first runs, and sees its file as being sent', async () => {
    let second: unknown[] = [];
    const meanwhile = async (_call, proceed) => {
      const other = new Project(project.folder);
      second = [
        await sendAll(other, linkTo(other, server.url), quietJob()).catch((error) => error.problem.code),
        await statuses(),
      ];
      other.close();
      return proceed();
    };
    const { project, server, send, statuses, assets } = await stage(barks(2), {
      interfere: scripted('create', [meanwhile]),
    });
    await send();
    expect([second, assets.length]).toEqual([['upload-running', ['sending', 'new']], 2]);
  });
});

describe('what goes up', () => {
  test('equal sound goes once, whatever its container, and both modules get the id', async () => {
    const pcm = { rate: 48_000, channels: [tone(440, 0.5)] };
    const { send, assets, modules } = await stage({
      'a.wav': wav(pcm),
      'b.flac': flac(pcm),
      'c.wav': wav(pcm, { broadcast: true }),
    });
    await send();
    expect(assets).toHaveLength(1);
    expect(Object.values(await modules()).map((text) => text.includes(assets[0].id))).toEqual([true, true, true]);
  });

  test('a text edit changes the module and uploads nothing', async () => {
    const { project, send, assets, modules } = await stage(barks(1));
    await send();
    decide(project, 0, { words: [{ text: 'Ahoy!', startMs: 0, endMs: 200, confidence: null, attached: false }] });
    await send();
    expect(assets).toHaveLength(1);
    expect((await modules()).BarkBoat01).toMatch(new RegExp(`${assets[0].id}[^]*Ahoy!`));
  });

  test('an MP3 named .wav is sent as what it is', async () => {
    const bytes = await mp3({ rate: 44_100, channels: [tone(440, 1, 44_100)] });
    const { send, assets } = await stage({ 'a.wav': bytes });
    await send();
    expect(assets).toMatchObject([{ mediaType: 'audio/mpeg', bytes }]);
  });

  test.each([
    ['100 s of 48 kHz 24-bit stereo', 100, 48_000, 2, { bits: 24 }, ['audio/wav', 48_000, 2]],
    ['106 s of 48 kHz stereo', 106, 48_000, 2, {}, ['audio/ogg', 48_000, 2]],
    ['96 kHz', 2, 96_000, 1, { bits: 24 }, ['audio/wav', 48_000, 1]],
    ['88.2 kHz float', 2, 88_200, 2, { bits: 32, float: true }, ['audio/wav', 44_100, 2]],
    ['four channels', 2, 48_000, 4, {}, ['audio/wav', 48_000, 1]],
  ])('%s goes as a converted copy with equal timing', async (_, seconds, rate, count, form, expected) => {
    const channels = Array(count).fill(clickAt(seconds - 0.5, seconds, rate));
    const { send, assets } = await stage({ 'cutscenes/a.wav': wav({ rate, channels }, form) });
    await send();
    const [{ bytes, mediaType }] = assets;
    const copy = await heard(bytes);
    expect(bytes.length).toBeLessThan(20_000_000);
    expect([mediaType, copy.sampleRateHz, copy.channels]).toEqual(expected);
    expect(copy.durationMs).toBe(seconds * 1000);
    expect(peakMs(copy.samples, 16_000)).toBeCloseTo(seconds * 1000 - 500, 0);
  });

  test('a region of a longer file goes as just that region, turned down rather than clipped', async () => {
    const loud = clickAt(1.2, 3).map((sample) => sample * 4);
    const { project } = await stage({ 'a.wav': wav({ rate: 48_000, channels: [loud] }, { bits: 32, float: true }) });
    const region = { ...project.takes[0], startMs: 1000, endMs: 1500 };
    const { samples, durationMs } = await heard(
      (await payloadOf(project, region, (await inspectClip(project, region)).facts)).bytes,
    );
    expect([durationMs, peakMs(samples, 16_000)]).toEqual([500, 200]);
    expect(samples.filter((sample) => sample > 0.95).length).toBeLessThan(3);
  });
});

describe('a retake', () => {
  test.each(['boat/1 (v2).wav', 'boat/1.wav'])(
    'as %s leaves the old sound and words live until it is approved',
    async (file) => {
      const { project, server, send, assets, modules } = await stage(barks(1));
      await send();
      const before = await modules();
      await addTakes(project, { [file]: bark(7, 0.6) }, 'Reel it in now!');
      expect(await modules()).toEqual(before);
      server.cloud.terms.reviewMs = 1e9;
      await send();
      expect([assets.length, await modules()]).toEqual([2, before]);
      server.cloud.terms.reviewMs = 0;
      await send();
      expect((await modules()).BarkBoat01).toMatch(new RegExp(`${assets[1].id}[^]*now!`));

      rmSync(join(project.folder, file));
      await addTakes(project, barks(1));
      await send();
      expect([assets.length, await modules()]).toEqual([2, before]);
    },
  );

  test('that is rejected never reaches the game', async () => {
    const { project, send, modules } = await stage(barks(1), {
      interfere: scripted(
        'operation',
        ['pass'],
        reworded((json) => json.replace('Approved', 'Rejected')),
      ),
    });
    await send();
    const before = await modules();
    await addTakes(project, { 'boat/1 (v2).wav': bark(7) }, 'Something rude');
    await send();
    expect(await modules()).toEqual(before);
  });
});

describe('the lock file', () => {
  const lockPath = (project: Project) => join(project.folder, LOCK_FILES.rehearsal);

  test('is all that a second machine needs in order to upload nothing, unknowns included', async () => {
    const { project, server, send, assets } = await stage(barks(3), {
      interfere: scripted('create', [afterDoingIt('drop')]),
    });
    await send();
    const clone = await stage(barks(3));
    writeFileSync(lockPath(clone.project), `\uFEFF${readFileSync(lockPath(project), 'utf8').replaceAll('\n', '\r\n')}`);
    expect((await clone.modules()).BarkBoat02).toContain(assets[1].id);
    await sendAll(clone.project, linkTo(clone.project, server.url), quietJob());
    expect([await clone.statuses(), assets.length]).toEqual([['unknown', 'approved', 'approved'], 3]);
    clone.link.journal.sync();
    expect(readFileSync(lockPath(clone.project), 'utf8')).toBe(readFileSync(lockPath(project), 'utf8'));
  });

  test('loses no id when git puts an older one back', async () => {
    let older = '';
    const snapshot = (_call, proceed) => {
      older = readFileSync(lockPath(project), 'utf8');
      return proceed();
    };
    const { project, send, statuses } = await stage(barks(2), { interfere: scripted('create', [snapshot]) });
    await send();
    writeFileSync(lockPath(project), older);
    expect([older.includes('"sending"'), await statuses()]).toEqual([true, ['approved', 'approved']]);
  });

  test.each([
    [/merge conflict/, (text) => `<<<<<<< HEAD\n${text}`],
    [/not valid/, (text) => text.slice(0, 100)],
    [/not valid/, () => ''],
    [/newer Wordclock/, (text) => text.replace('"version": 1', '"version": 2')],
    [/assetId/, (text) => text.replace(/"assetId":"\d+"/, '"assetId": "1\\" .. x"')],
    [/operation/, (text) => text.replace('operations/', 'operations/../')],
  ])('that cannot be trusted stops the upload and is left as it is: %s', async (fault, damage) => {
    const { project, send, assets } = await stage(barks(1));
    await send();
    await addTakes(project, barks(2));
    const damaged = damage(readFileSync(lockPath(project), 'utf8'));
    writeFileSync(lockPath(project), damaged);
    await expect(send()).rejects.toMatchObject(problem('lock-file-invalid', fault));
    expect([assets.length, readFileSync(lockPath(project), 'utf8')]).toEqual([1, damaged]);
  });

  test('that cannot be written stops the upload before any request', async () => {
    const { project, send, answers, statuses } = await stage(barks(2));
    symlinkSync(join(scratchFolder(), 'elsewhere'), lockPath(project));
    await expect(send()).rejects.toMatchObject(problem('link-in-project'));
    expect([answers('create'), await statuses()]).toEqual([[], ['new', 'new']]);
  });
});

describe('adopting an id', () => {
  test('settles an unknown upload, but only with the asset that is that audio', async () => {
    const lose = afterDoingIt('drop');
    const { project, link, send, assets, rows } = await stage(barks(3), {
      interfere: scripted('create', [lose, 'pass', lose]),
    });
    await send();
    const adopt = (assetId: string, group = GROUP) =>
      adoptAsset(project, link, { take: project.takes[0], group, assetId }, signal);
    await expect(adopt('123')).rejects.toMatchObject(problem('adoption-refused', /404/));
    await expect(adopt(assets[1].id)).rejects.toMatchObject(problem('adoption-refused', /boat\/2.wav/));
    await expect(adopt(assets[2].id)).rejects.toMatchObject(problem('adoption-refused', /its name/));
    await expect(adopt(assets[0].id, '7')).rejects.toMatchObject(problem('adoption-refused', /group 7/));
    await adopt(assets[0].id);
    expect((await rows())[0]).toMatchObject({ status: 'approved', assetId: assets[0].id });
  });

  test('saves the upload of audio that went up by other means, unless the asset is not audio', async () => {
    const types = ['ASSET_TYPE_DECAL', 'ASSET_TYPE_AUDIO'].map((type) =>
      reworded((json) => json.replace('"Audio"', `"${type}"`)),
    );
    const other = await stage(barks(1), { interfere: scripted('asset', types) });
    await other.send();
    other.assets[0].name = 'Uploaded by hand';
    const { project, modules } = await stage({ 'idle/9.wav': bark(9) });
    const link = linkTo(project, other.server.url);
    const adoption = { take: project.takes[0], group: GROUP, assetId: other.assets[0].id };
    await expect(adoptAsset(project, link, adoption, signal)).rejects.toMatchObject(
      problem('adoption-refused', /not audio/),
    );
    await adoptAsset(project, link, adoption, signal);
    expect((await sendAll(project, link, quietJob())).sent).toBe(0);
    expect((await modules()).BarkIdle09).toContain(adoption.assetId);
  });
});

test('a grant counts only the ids that Roblox confirms', async () => {
  const empty = { status: 200, body: { successAssetIds: null, errors: null } };
  const { send, link, assets } = await stage(barks(1), { interfere: scripted('grant', [empty]) });
  await send();
  const ids = [assets[0].id, '5'];
  expect((await grantUse(link.connection, '77', ids, signal)).granted).toEqual([]);
  expect(await grantUse(link.connection, '77', ids, signal)).toEqual({
    granted: [ids[0]],
    refused: [{ assetId: '5', reason: 'AssetNotFound' }],
  });
  expect([...assets[0].grants]).toEqual(['77']);
});
