// Usage: node write-samples.ts FOLDER. Gives outside readers the awkward takes that no recording holds.
import { SAMPLE_LINES, SAMPLE_TAKES } from '../../../core/export/testing/takes.ts';
import { generateOutput } from '../generate.ts';

const [projectFolder] = process.argv.slice(2);
if (!projectFolder) throw new Error('Name the folder to write to.');
const assetIds = new Map([[1, '123']]);
await generateOutput({ projectFolder, outFolder: 'out', takes: SAMPLE_TAKES, lines: SAMPLE_LINES, assetIds });
