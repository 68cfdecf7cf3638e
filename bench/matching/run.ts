import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { readAnswers } from '../corpus/answers.ts';
import { withHeardProject } from './hear.ts';
import { type Answered, measureLines } from './lines.ts';
import { measureQueue } from './queue.ts';
import { measureSpeed } from './speed.ts';

/**
 * With folders (each a `project` beside its `truth.jsonl`): how well takes are matched and queued, `--model small`
 * unless told. `--skip N` leaves out the first N takes, for reporting on a part that was not tuned on. With none: speed.
 */
export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      model: { type: 'string', default: 'small' },
      language: { type: 'string' },
      skip: { type: 'string', default: '0' },
    },
  });
  if (positionals.length === 0) measureSpeed();
  for (const folder of positionals) {
    const answers = readAnswers(folder).slice(Number(values.skip));
    await withHeardProject(join(folder, 'project'), { model: values.model, language: values.language }, (project) => {
      const answered = answers.map((answer): Answered => {
        const take = project.takes.find(({ file }) => file === answer.file);
        const line = project.lines.find(({ id }) => id === answer.line);
        const hearing = take && project.entry(take.id).record.hearing;
        if (!take || !line || !hearing) throw new Error(`${answer.file} or its line is missing from ${folder}.`);
        return { take, line, spoken: answer.spoken, acoustics: () => project.acousticsOf(hearing.transcriptId) };
      });
      console.log(folder);
      measureLines(answered);
      measureQueue(answered);
    });
  }
}
