import { copyFileSync, existsSync, mkdirSync, renameSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { StudioError } from '../../core/problem.ts';
import { sightOf } from '../../core/takes/summary.ts';
import { tone, wav } from '../audio/testing/make-audio.ts';
import { type CommandName, type InputOf, Studio } from '../studio.ts';

// A process that does one kind of work without end, for a test to kill. It prints what it was told is saved.
const [work = '', folder = '', first = ''] = process.argv.slice(2);
const studio = new Studio();
let turn = Number(first);

const say = (message: object) => writeSync(1, `${JSON.stringify(message)}\n`);

async function call<Name extends CommandName>(name: Name, input: InputOf<Name>) {
  const result = await studio.call(name, input);
  if (!result.ok) throw new StudioError(result.problem);
  const [problem] = result.value?.problems ?? [];
  if (problem) throw new StudioError(problem);
  return result.value;
}

function seen(step = 0) {
  const takes = studio.project.takes.filter((take) => take.review !== 'untranscribed');
  const take = takes[(turn + step) % takes.length];
  return { takeId: take.id, sight: sightOf(take) };
}

async function edit() {
  const take = seen();
  const note = ++turn;
  await call('pickUpTake', { ...take, note: String(note) });
  say({ takeId: take.takeId, note });
}

const WORK = {
  async import() {
    copyFileSync(join(folder, `.script${turn % 2}`), join(folder, '.draft'));
    renameSync(join(folder, '.draft'), join(folder, 'script.md'));
    const [from, to] = existsSync(join(folder, 'boat')) ? ['boat', 'Boat day 2'] : ['Boat day 2', 'boat'];
    renameSync(join(folder, from), join(folder, to));
    writeFileSync(join(folder, `late${turn % 5}.wav`), wav({ rate: 8000, channels: [tone(turn / 1000, 0.1, 8000)] }));
    await call('run', { phases: ['script', 'match'] });
    await edit();
  },

  async editing() {
    await call('typeWords', { ...seen(1), firstWord: 0, wordCount: 1, text: `Word${turn}` });
    await edit();
    await call('markWordless', seen(2));
    await call('undo', {});
    await call('redo', {});
    await call('undo', {});
  },

  async generation() {
    const [find, replacement] = turn % 2 ? ['crate', 'barrel'] : ['barrel', 'crate'];
    const takes = await call('previewReplace', { find, replacement });
    if (takes.length > 0) await call('replace', { find, replacement, takes });
    await edit();
    await call('run', { phases: ['generate'] });
  },

  async migration() {
    const project = join(folder, String(++turn));
    mkdirSync(join(project, '.wordclock'), { recursive: true });
    copyFileSync(join(folder, 'old.db'), join(project, '.wordclock/project.db'));
    say({ opening: project });
    await call('open', { folder: project });
  },

  transcription: () => call('run', { phases: ['transcribe'], model: 'tiny', language: 'en', force: true }),
};

if (work !== 'migration') await call('open', { folder });
if (work === 'transcription') {
  studio.on('event', (event) => {
    if (event.type === 'progress' && event.progress?.unit === 'takes' && event.progress.done > 0) say({ ready: true });
  });
  void (async () => {
    for (;;) await setTimeout(25).then(edit);
  })();
} else {
  // Once beforehand, so that the kill falls in the work and not in the loading of its code.
  await WORK[work]();
  say({ ready: true });
}
for (;;) await WORK[work]();
