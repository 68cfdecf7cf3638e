import { confirmedLine } from '../export/exported-take.ts';
import type { FlagReason } from '../flag.ts';
import { clockTime } from '../labels/time.ts';
import type { Line } from '../line.ts';
import { parseTakeName } from '../matching/file-name.ts';
import { partsOf } from '../matching/names.ts';
import type { ReviewState, Take } from '../take.ts';
import { lineStates } from '../takes/coverage.ts';
import { folderOf } from '../takes/placement.ts';
import { summarise } from '../takes/summary.ts';
import { textOf } from '../transcript.ts';
import { nameGiver, safeName } from './file-names.ts';

/** `name` has no extension. The first row is the header. */
export type Sheet = { name: string; rows: string[][] };

export type Paper = { lines: readonly Line[]; takes: readonly Take[]; linePickups: ReadonlyMap<number, string> };

/** Flags that only the actor can put right. Loudness can be set afterwards, and a changed name is mostly misheard. */
const FAULTS: Partial<Record<FlagReason, string>> = {
  'line-changed': 'Rewritten',
  'changed-negation': 'Misread',
  'changed-number': 'Misread',
  'cut-off': 'Faulty',
  clipping: 'Faulty',
  'dead-channel': 'Faulty',
};

function faultsOf({ flags }: Take): Take['flags'] {
  // The actor read the line as it then stood, so its differences are no misreading.
  const isRewritten = flags.some(({ reason }) => reason === 'line-changed');
  return flags.filter(({ reason }) => FAULTS[reason] && !(isRewritten && FAULTS[reason] === 'Misread'));
}

type Need = { reason: string; note: string };

function needOf(take: Take, otherReads: readonly Take[]): Need | null {
  const { pickup } = take.decision;
  const faults = faultsOf(take);
  const hasGoodRead = otherReads.some((read) => faultsOf(read).length === 0 && read.review !== 'pickup');
  if (pickup === undefined && (faults.length === 0 || hasGoodRead)) return null;
  const reason = [...new Set(faults.map((flag) => FAULTS[flag.reason]))].join(', ') || 'Asked for';
  const caveat = pickup === undefined ? 'Found automatically.' : pickup;
  return { reason, note: [caveat, ...faults.map((flag) => flag.detail)].filter(Boolean).join(' ') };
}

/** The name under which a returned file finds its line, and displaces no accepted take. */
function pickupNamer({ lines, takes }: Paper): (line: Line | null, take: Take | undefined) => string {
  const wholeFiles = takes.filter((take) => take.recordingId === null);
  const versions = Map.groupBy(wholeFiles, (take) => take.slot.toLowerCase());
  const folders = new Map(
    takes.filter((take) => take.kind === 'bark').map((take) => [take.scope, folderOf(take.file)]),
  );
  const labels = Map.groupBy(lines, ({ scope, label }) => `${scope}/${label}`);
  const nextOf = (slot: string): string => {
    const known = (versions.get(slot.toLowerCase()) ?? []).map((take) => parseTakeName(take.file).version);
    return known.length === 0 ? `${slot}.wav` : `${slot} (v${Math.max(...known) + 1}).wav`;
  };
  return (line, take) => {
    if (take && (take.recordingId === null || !line)) return nextOf(take.slot);
    const { scope = '', label = null, id = '' } = line ?? {};
    const folder = folders.get(scope) ?? scope.split('/').filter(Boolean).map(safeName).join('/');
    const stem = safeName(label !== null && labels.get(`${scope}/${label}`)?.length === 1 ? label : id);
    const slot = folder ? `${folder}/${stem}` : stem;
    // A file of that name holds some other line, and a new version would replace it.
    return nextOf(versions.has(slot.toLowerCase()) ? `${slot} pickup` : slot);
  };
}

const PICKUP_HEADER = ['Section', 'Id', 'Line', 'Direction', 'Reason', 'Note', 'Recorded as', 'File name'];

/** One sheet for each actor who has something to record, in the script's order. */
export function pickupSheets(paper: Paper): Sheet[] {
  const { lines, linePickups } = paper;
  const takes = paper.takes.filter((take) => !take.generated);
  const standIns = new Set(
    paper.takes.filter((take) => take.generated && take.role === 'chosen').map((take) => take.line?.key),
  );
  const missing = ({ key }: Line): Need => ({
    reason: 'Missing',
    note: [linePickups.get(key), standIns.has(key) && 'A generated voice stands in for it.'].filter(Boolean).join(' '),
  });
  const states = lineStates(
    lines,
    takes.map((take) => summarise(take, null)),
    linePickups,
  );
  // A newer version that waits beside an accepted take counts: it may be the pickup, already returned.
  const reads = Map.groupBy(
    takes.filter((take) => take.role !== 'superseded' || take.review === 'doubtful'),
    (take) => take.line?.key,
  );
  const fileNameOf = pickupNamer({ ...paper, takes });
  const entries: { actor: string; row: string[] }[] = [];
  const add = (line: Line | null, take: Take | undefined, need: Need | null): void => {
    if (!need) return;
    const { scope = '', id = '', text = '', direction = null, speaker = null } = line ?? {};
    const row = [
      scope,
      id,
      text,
      direction ?? '',
      need.reason,
      need.note,
      textOf(take?.words ?? []),
      fileNameOf(line, take),
    ];
    entries.push({ actor: speaker ?? '', row });
  };

  for (const line of lines) {
    const ofLine = reads.get(line.key) ?? [];
    const chosen = ofLine.find((take) => take.role === 'chosen');
    if (!chosen) add(line, undefined, states.get(line.key) === 'untranscribed' ? null : missing(line));
    // A doubtful match may be no read of this line at all, so its flags are no reason to call the actor back.
    else if (confirmedLine(chosen) || chosen.review === 'pickup')
      add(
        line,
        chosen,
        needOf(
          chosen,
          ofLine.filter((take) => take !== chosen),
        ),
      );
  }
  // Asked of a take that is no line's, or only perhaps a line's. Of a line's other reads, the chosen one is the answer.
  for (const take of takes.filter(({ review, role }) => review === 'pickup' && role !== 'superseded')) {
    if (!take.line || (take.role === 'alternate' && take.match.state === 'review'))
      add(take.line, take, needOf(take, []));
  }

  const nameOf = nameGiver();
  return [...Map.groupBy(entries, ({ actor }) => actor.toLowerCase()).values()].map((ofActor) => ({
    name: nameOf(ofActor[0]?.actor ? `Pickups - ${ofActor[0].actor}` : 'Pickups'),
    rows: [PICKUP_HEADER, ...ofActor.map(({ row }) => row)],
  }));
}

const STATUSES: Record<ReviewState, string> = {
  untranscribed: 'Not transcribed',
  doubtful: 'Waits for review',
  pickup: 'Pickup asked for',
  auto: 'Accepted automatically',
  heard: 'Heard by a person',
};

/** Every line with what its chosen take says, then the takes that are no line's. */
export function asRecordedSheet({ lines, takes }: Paper): Sheet {
  const chosen = Map.groupBy(
    takes.filter((take) => take.role === 'chosen'),
    (take) => take.line?.key,
  );
  const rowOf = (line: Line | null, take: Take | undefined): string[] => {
    const script = [line?.scope ?? '', line?.id ?? '', line?.speaker ?? '', line?.direction ?? '', line?.text ?? ''];
    if (!take) return [...script, '', '', 'No take', '', '', ''];
    const said = textOf(take.words);
    const differs = line && partsOf(said).join('') !== partsOf(line.text).join('') ? 'Yes' : '';
    const status = take.generated ? 'Generated, not recorded' : STATUSES[take.review];
    return [...script, said, differs, status, take.file, clockTime(take.startMs), clockTime(take.endMs)];
  };
  const header = [
    'Section',
    'Id',
    'Speaker',
    'Direction',
    'Script',
    'As recorded',
    'Differs',
    'Status',
    'File',
    'Start',
    'End',
  ];
  const scripted = lines.map((line) => rowOf(line, chosen.get(line.key)?.[0]));
  return {
    name: 'As recorded',
    rows: [header, ...scripted, ...(chosen.get(undefined) ?? []).map((take) => rowOf(null, take))],
  };
}
