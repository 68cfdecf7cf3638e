import Papa from 'papaparse';
import type { Take } from '../take.ts';
import { type LabelFormat, labelTextOf } from './label-text.ts';
import { clockTime } from './time.ts';

function audacityLabels(takes: readonly Take[]): string {
  const seconds = (ms: number): string => (ms / 1000).toFixed(6);
  return takes.map((take) => `${seconds(take.startMs)}\t${seconds(take.endMs)}\t${labelTextOf(take)}\n`).join('');
}

/** Times with a colon, because a bare number could be taken for whatever unit the project's ruler shows. */
function reaperRegions(takes: readonly Take[]): string {
  const data = takes.map((take, index) => {
    const times = [take.startMs, take.endMs, take.endMs - take.startMs].map((ms) => clockTime(ms));
    return [`R${index + 1}`, labelTextOf(take), ...times];
  });
  const fields = ['#', 'Name', 'Start', 'End', 'Length'];
  return `${Papa.unparse({ fields, data }, { escapeFormulae: true })}\r\n`;
}

/** The takes of one file, as a label track or a region list. */
export function writeLabels(takes: readonly Take[], format: LabelFormat): string {
  const ordered = takes.toSorted((a, b) => a.startMs - b.startMs);
  return format === 'audacity' ? audacityLabels(ordered) : reaperRegions(ordered);
}
