import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { audioOfRows } from '../../core/upload/plan.ts';
import { createRequest } from './open-cloud.ts';
import { refusal } from './rehearsal/cloud.ts';
import { bark, barks, quietJob } from './testing/project.ts';
import { GROUP, sendAll } from './testing/send.ts';
import { afterDoingIt, reworded, type Step, scripted, stage } from './testing/stage.ts';

const TOO_MANY = refusal(429, 'RESOURCE_EXHAUSTED', 'Too many requests.');
const MODERATED = { status: 403, body: { errors: [{ code: 0, message: 'User is moderated' }] } };
const codesOf = ({ problems }) => problems.map((problem) => problem.code);

describe('an operation', () => {
  test('that is pending and then done gives one asset, sent byte for byte to the group', async () => {
    const pending = [
      { status: 200, body: {} },
      { status: 200, body: { done: false } },
    ];
    const { send, assets, rows } = await stage(barks(1), { interfere: scripted('operation', pending) });
    expect(await send()).toEqual({ sent: 1, problems: [] });
    expect(assets).toMatchObject([{ group: GROUP, mediaType: 'audio/wav', bytes: bark(0) }]);
    expect(await rows()).toMatchObject([{ status: 'approved', assetId: assets[0].id }]);
  });

  test.each([
    ['Approved', (json) => json],
    ['Rejected', (json) => json],
    [
      'Approved',
      (json) => json.replace(/"(Reviewing|Approved)"/, (_, state) => `"MODERATION_STATE_${state.toUpperCase()}"`),
    ],
    [
      'Rejected',
      (json) => json.replace(/"(Reviewing|Rejected)"/, (_, state) => `"MODERATION_STATE_${state.toUpperCase()}"`),
    ],
  ])('that is done is not yet approved, and a later run finds it %s', async (verdict, spell) => {
    const { send, server, assets, statuses, modules } = await stage(barks(1), {
      reviewMs: 1e9,
      interfere: reworded(spell),
    });
    await send();
    expect(await statuses()).toEqual(['pending']);
    assets[0].verdict = verdict;
    server.cloud.terms.reviewMs = 0;
    await send();
    expect([await statuses(), assets.length]).toEqual([[verdict.toLowerCase()], 1]);
    expect((await modules()).BarkBoat01.includes(assets[0].id)).toBe(verdict === 'Approved');
  });

  test('with an unheard-of moderation state is not taken for approved, and a 64-bit id keeps its digits', async () => {
    const body =
      '{"done":true,"response":{"assetId":9223372036854775807,"moderationResult":{"moderationState":"Unspecified"}}}';
    const { send, rows } = await stage(barks(1), { interfere: scripted('operation', [{ status: 200, body }]) });
    await send();
    expect(await rows()).toMatchObject([{ status: 'pending', assetId: '9223372036854775807' }]);
  });

  test.each([
    { error: { code: 3, message: 'Bad audio' } },
    { status: { code: 'INVALID_ARGUMENT', message: 'Bad audio' } },
  ])('with an error inside its 200 has failed, and is sent again only on request', async (fault) => {
    const { send, rows, answers } = await stage(barks(1), {
      interfere: scripted('operation', [{ status: 200, body: { done: true, ...fault } }]),
    });
    await send();
    await send();
    expect(await rows()).toMatchObject([{ status: 'failed', note: expect.stringContaining('Bad audio') }]);
    expect(answers('create')).toEqual([200]);
    await send({ resend: audioOfRows(await rows()) });
    expect(await rows()).toMatchObject([{ status: 'approved' }]);
  });

  test('that stays pending holds up nothing, is never resent, and can be given up once it is old', async () => {
    const { send, assets, rows, link, statuses } = await stage(barks(2), { processingMs: 1e9 });
    await send();
    await send({ resend: audioOfRows(await rows()) });
    expect([await statuses(), assets.length]).toEqual([['processing', 'processing'], 2]);
    for (const upload of link.journal.read().uploads) link.journal.update(upload, { sentAt: '2020-01-01T00:00:00Z' });
    expect(await rows()).toMatchObject([{ canResend: true }, { canResend: true }]);
  });

  test.each([
    ['429, 429, done', [TOO_MANY, { ...TOO_MANY, headers: { 'retry-after': '0' } }]],
    ['500, a cut, rubbish, done', [{ status: 500 }, 'drop', { status: 200, body: '<html>' }]],
  ])('whose polls answer %s is created once', async (_, steps) => {
    const { send, assets, statuses } = await stage(barks(1), { interfere: scripted('operation', steps as Step[]) });
    await send();
    expect([await statuses(), assets.length]).toEqual([['approved'], 1]);
  });

  test('whose path leads elsewhere is never requested', async () => {
    const { send, statuses, server } = await stage(barks(1), {
      interfere: scripted('create', [{ status: 200, body: { path: 'assets/7' } }]),
    });
    await send();
    expect([await statuses(), server.log.at(-1).route]).toEqual([['unknown'], 'create']);
  });
});

describe('a lost reply', () => {
  test.each([
    ['a dropped connection', afterDoingIt('drop')],
    ['a 500', afterDoingIt(refusal(500, 'INTERNAL', 'Oops'))],
    ['a 503 with no body', afterDoingIt({ status: 503 })],
    ['a 499', afterDoingIt(refusal(499, 'CANCELLED', ''))],
    ['a redirect', afterDoingIt({ status: 307, headers: { location: '/assets/v1/assets' } })],
    ['a 200 that is not JSON', afterDoingIt({ status: 200, body: 'OK' })],
    ['silence', (_call, proceed) => proceed().then((answer) => sleep(2500, answer))],
  ])('by %s is unknown, and is not sent again by itself', async (how, step) => {
    const replyMs = how === 'silence' ? 1000 : undefined;
    const { send, assets, statuses } = await stage(barks(2), { replyMs, interfere: scripted('create', [step]) });
    await send();
    await send();
    expect([await statuses(), assets.length]).toEqual([['unknown', 'approved'], 2]);
  });

  test('can be resent knowingly, and Roblox then holds the audio under two ids', async () => {
    const { send, assets, rows } = await stage(barks(1), { interfere: scripted('create', [afterDoingIt('drop')]) });
    await send();
    await send({ resend: audioOfRows(await rows()) });
    expect(assets[1].bytes).toEqual(assets[0].bytes);
    expect(assets[1].id).not.toBe(assets[0].id);
    expect(await rows()).toMatchObject([{ status: 'approved', assetId: assets[1].id }]);
  });

  test('twice in a row stops the batch, so an outage leaves two unknowns and not ten', async () => {
    const { send, statuses } = await stage(barks(10), { interfere: scripted('create', [], { status: 502 }) });
    expect(codesOf(await send())).toEqual(['roblox-unavailable']);
    expect(await statuses()).toEqual(['unknown', 'unknown', ...Array(8).fill('new')]);
  });

  test('is not what a server that cannot be reached gives: those takes stay new', async () => {
    const { send, statuses, server } = await stage(barks(2));
    await server.close();
    expect(codesOf(await send())).toEqual(['roblox-unavailable']);
    expect(await statuses()).toEqual(['new', 'new']);
  });

  test('is not what cancelling gives: the request on its way is seen through', async () => {
    const cancel = new AbortController();
    const step = (_call, proceed) => {
      cancel.abort();
      return proceed();
    };
    const { project, link, statuses } = await stage(barks(2), { interfere: scripted('create', [step]) });
    await expect(sendAll(project, link, quietJob(cancel.signal))).rejects.toThrow(/abort/);
    expect(await statuses()).toEqual(['processing', 'new']);
  });
});

describe('a refusal', () => {
  test.each([
    [{ errors: [{ code: 0, message: 'Bad header' }] }, 'Bad header'],
    [{ code: 'INVALID_ARGUMENT', message: 'Bad header', details: [] }, 'Bad header'],
    [{ code: 3, message: 'Bad header' }, 'Bad header'],
    [{ error: 'INVALID_ARGUMENT', message: 'Bad header', errorDetails: [] }, 'Bad header'],
    [{ errors: { file: ['Bad header'] }, type: 'x', title: 'Validation', status: 400 }, 'Bad header'],
    [{ error: { code: 'InvalidRequest', message: 'Bad header' } }, 'Bad header'],
    ['<html>Bad Request</html>', 'answered 400.'],
    ['', 'answered 400.'],
  ])('of one file, in any shape, is reported while the rest go on: %j', async (body, said) => {
    const { send, statuses } = await stage(barks(2), { interfere: scripted('create', [{ status: 400, body }]) });
    const [problem] = (await send()).problems;
    expect(problem.message).toContain(said);
    expect(problem.message).toContain('boat/1.wav');
    expect(await statuses()).toEqual(['new', 'approved']);
  });

  test.each([
    ['create', refusal(400, 'INVALID_ARGUMENT', 'AssetName is moderated.')],
    ['create', refusal(400, 'INVALID_ARGUMENT', 'AssetDescription is moderated.')],
    ['operation', { status: 200, body: { done: true, error: { code: 3, message: 'AssetName is moderated.' } } }],
  ] as const)('of the name by %s sends it under a neutral one, and the Luau name stays', async (route, answer) => {
    const { send, assets, modules } = await stage(barks(1), { interfere: scripted(route, [answer]) });
    await send();
    expect(assets.at(-1).name).toMatch(/^audio [a-z]{8}$/);
    expect((await modules()).BarkBoat01).toContain(`rbxassetid://${assets.at(-1).id}`);
  });

  test('of a 51-character name creates nothing, and no file name leads to one or to dialogue', async () => {
    const { send, assets, link } = await stage({ [`reel/Reel it in ${'now '.repeat(30)}.wav`]: bark(1) });
    const request = createRequest(
      GROUP,
      { name: 'x'.repeat(51), description: '' },
      { bytes: bark(1), mediaType: 'audio/wav' },
    );
    expect(await link.connection.send(request, quietJob().signal)).toMatchObject({ status: 400 });
    await send();
    expect(assets).toMatchObject([{ name: expect.stringMatching(/^bark [a-z]{8}$/), description: 'Voice line' }]);
  });

  test.each([MODERATED, { ...MODERATED, status: 400 }, { status: 401 }])(
    'of the account on file 2 of 10 ends the batch there',
    async (answer) => {
      const { send, answers, statuses } = await stage(barks(10), { interfere: scripted('create', ['pass', answer]) });
      expect(codesOf(await send())).toEqual(['account-refused']);
      expect(answers('create')).toEqual([200, answer.status]);
      expect(await statuses()).toEqual(['approved', ...Array(9).fill('new')]);
    },
  );

  test.each([
    ['that says so', 'pass'],
    ['that looks like a rate limit', TOO_MANY],
  ] as const)('for a quota spent mid-batch, %s, ends the batch and gives the reset date', async (_, answer) => {
    const spendRest = (_call, proceed) => {
      server.cloud.terms.quota = 2;
      return proceed();
    };
    const { send, server, answers } = await stage(barks(5), {
      interfere: scripted('create', ['pass', spendRest], answer),
    });
    expect((await send()).problems).toMatchObject([
      { code: 'quota-spent', message: expect.stringMatching(/resets on \d{4}-/) },
    ]);
    expect(answers('create').length).toBeLessThanOrEqual(4);
  });
});

describe('rate limits', () => {
  test.each([
    [{}, 0],
    [{ 'retry-after': '1' }, 1000],
    [{ 'x-ratelimit-reset': '1' }, 1000],
  ])('a 429 with headers %j is waited out, and the file created once', async (headers, waitMs) => {
    let openAt = 0;
    const refuse = () => {
      openAt = performance.now() + waitMs;
      return { ...TOO_MANY, headers };
    };
    const interfere = scripted('create', [refuse], (_call, proceed) =>
      performance.now() < openAt ? TOO_MANY : proceed(),
    );
    const { send, answers } = await stage(barks(1), { interfere });
    await send();
    expect(answers('create')).toEqual([429, 200]);
  });

  test('a limit that the headers announce is never run into', async () => {
    const { send, server, assets } = await stage(barks(20), {
      limits: { create: 8, operation: 8 },
      windowMs: 1000,
      latencyMs: 10,
    });
    await send();
    expect([assets.length, server.log.filter(({ status }) => status !== 200)]).toEqual([20, []]);
  });

  test('a pause of hours, or endless 429s, stop the batch with nothing unknown', async () => {
    for (const headers of [{ 'retry-after': '7200' }, {}]) {
      const { send, statuses } = await stage(barks(2), { interfere: scripted('create', [], { ...TOO_MANY, headers }) });
      expect(codesOf(await send())).toEqual(['roblox-unavailable']);
      expect(await statuses()).toEqual(['new', 'new']);
    }
  });
});
