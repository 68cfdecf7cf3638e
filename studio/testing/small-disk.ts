import { execFileSync } from 'node:child_process';
import { cpSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sightOf } from '../../core/takes/summary.ts';
import { inspect } from '../../db/testing/older.ts';
import { Studio } from '../studio.ts';

// Run in a mount namespace of its own. It copies a project to a small disk, fills that, and prints what it was told.
const [template = '', disk = ''] = process.argv.slice(2);
execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=4m', 'tmpfs', disk]);
cpSync(template, disk, { recursive: true });
const studio = new Studio();
const filler = join(disk, '.filler');

function fill() {
  try {
    writeFileSync(filler, Buffer.alloc(5e6));
  } catch (error) {
    if (error.code !== 'ENOSPC') throw error;
  }
}

function accept(at: number) {
  const take = studio.project.takes[at];
  return studio.call('accept', { takeId: take.id, sight: sightOf(take) });
}

fill();
const openedFull = await studio.call('openLive', { folder: disk });
rmSync(filler);
await studio.call('openLive', { folder: disk });
await studio.call('scan', {});
await accept(0);
fill();
const editedFull = await accept(1);
const shownFull = studio.project.takes.map((take) => take.review);
const generatedFull = await studio.call('run', { phases: ['match', 'generate'] });
rmSync(filler);
const editedAfter = await accept(1);
const generatedAfter = await studio.call('run', { phases: ['generate'] });
fill();
await studio.switchTo(null);
rmSync(filler);
const stored = inspect(join(disk, '.wordclock/project.db'));
execFileSync('mount', ['-o', 'remount,ro', disk]);
const openedReadOnly = await studio.call('open', { folder: disk });

const told = { openedFull, editedFull, shownFull, generatedFull, editedAfter, generatedAfter, stored, openedReadOnly };
console.log(JSON.stringify(told));
