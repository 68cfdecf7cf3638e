import { Config, formatCode, LuaVersion, OutputVerification } from '@johnnymorganz/stylua';
import { expect, test } from 'vitest';
import { audioOf, projectFiles, renderTake } from '../../core/export/output.ts';
import { SAMPLE_TAKES } from '../../core/export/testing/takes.ts';
import { playerFiles } from '../../studio/output/player-files.ts';
import { compile } from './testing/game.ts';

const rendered = SAMPLE_TAKES.map((take) => renderTake(take, `Take${take.id}`, audioOf('123')));
const files = [
  ...rendered.flatMap((take) => take.files),
  ...projectFiles({ rendered, takes: SAMPLE_TAKES, lines: [], player: playerFiles() }),
].filter(({ path }) => path.endsWith('.luau'));

test.each(files)('$path compiles, and StyLua would not change it', ({ content }) => {
  const source = String(content);
  compile(source);
  const config = Config.new();
  config.syntax = LuaVersion.Luau;
  expect(formatCode(source, config, undefined, OutputVerification.Full)).toBe(source);
});
