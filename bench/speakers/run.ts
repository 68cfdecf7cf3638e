import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { z } from 'zod';
import { sum } from '../../core/hearing/linear.ts';
import { readJsonLines } from '../corpus/answers.ts';
import { SETS, type SetName } from '../corpus/debian.ts';
import { runPeer } from '../engine/peer.ts';
import { withHeardProject } from '../matching/hear.ts';
import { percent } from '../matching/percent.ts';
import { joinScenes, TrueTurn } from './scenes.ts';
import { type Purity, purityOf, type SceneScore, scoreScene } from './score.ts';

type Settings = { model: string; language: string };
type Scenes = Map<string, TrueTurn[]>;

function purityRows(name: string, scenes: readonly Purity[]): Record<string, string> {
  const total = (count: keyof Purity): number => sum(scenes.map((scene) => scene[count]));
  return {
    [`${name} with one speaker, by time`]: percent(total('pureByTime'), total('lines')),
    [`${name} with one speaker, by text`]: percent(total('pureByText'), total('lines')),
  };
}

async function measureOurs(folder: string, scenes: Scenes, settings: Settings): Promise<Record<string, string>> {
  const project = mkdtempSync(join(tmpdir(), 'wordclock-bench-'));
  try {
    mkdirSync(join(project, 'cutscenes'));
    for (const file of scenes.keys()) copyFileSync(join(folder, file), join(project, 'cutscenes', file));
    const scores = await withHeardProject(project, settings, ({ takes }) =>
      takes.map(({ file, words, cues }) => scoreScene(words, cues, scenes.get(basename(file)) ?? [])),
    );
    const total = (name: keyof SceneScore): number => sum(scores.map((score) => score[name]));
    return {
      ...purityRows('lines', scores),
      'words with the right speaker': percent(total('rightWords'), total('words')),
      'lines a sentence': (total('lines') / total('sentences')).toFixed(2),
      'voices found/true': scores.map(({ voices, speakers }) => `${voices}/${speakers}`).join(' '),
    };
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
}

async function measurePeer(folder: string, scenes: Scenes, settings: Settings): Promise<Record<string, string>> {
  const files = [...scenes.keys()].map((file) => join(folder, file));
  const { heard } = await runPeer({ ...settings, settings: 'reference', files });
  const purities = [...scenes.values()].map((turns, scene) =>
    purityOf(
      (heard[scene] ?? []).map(({ words }) =>
        words.map(({ text, start, end }) => ({ text, startMs: 1000 * start, endMs: 1000 * end })),
      ),
      turns,
    ),
  );
  return purityRows("faster-whisper's segments", purities);
}

/**
 * Measures cutscene lines and voices on folders that hold audio and a `turns.jsonl`; `--peer` adds faster-whisper.
 * With `--join SET --speaker NAME…`, first fills the folder with `--scenes N` joined from that set's clips.
 */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      model: { type: 'string', default: 'small' },
      language: { type: 'string' },
      peer: { type: 'boolean', default: false },
      join: { type: 'string' },
      speaker: { type: 'string', multiple: true, default: [] },
      scenes: { type: 'string', default: '6' },
      seed: { type: 'string', default: '1' },
    },
  });
  const set = z
    .enum(Object.keys(SETS) as SetName[])
    .optional()
    .parse(values.join);
  const settings = { model: values.model, language: values.language ?? (set ? SETS[set].language : 'en') };
  for (const folder of positionals) {
    if (set)
      await joinScenes(folder, {
        set,
        speakers: values.speaker,
        scenes: Number(values.scenes),
        seed: Number(values.seed),
      });
    const scenes = Map.groupBy(readJsonLines(join(folder, 'turns.jsonl'), TrueTurn), (turn) => turn.file);
    console.log(folder);
    console.table({
      ...(await measureOurs(folder, scenes, settings)),
      ...(values.peer ? await measurePeer(folder, scenes, settings) : {}),
    });
  }
}
