import { breakIntoCues } from '../cues/break.ts';
import type { Flag, FlagReason } from '../flag.ts';
import type { Line } from '../line.ts';
import type { Match } from '../match.ts';
import { shifted } from '../regions/region.ts';
import { flagTake } from '../review/flags.ts';
import { needsListening, severityOf } from '../review/severity.ts';
import type { ReviewState, Take, TakeRole } from '../take.ts';
import { technicalFlags } from '../technical/flags.ts';
import { isGenerated } from '../voice/generated.ts';
import type { Placement } from './placement.ts';
import { isAside, spanOf, type TakeRecord, wordsOf } from './record.ts';
import type { Standing } from './versions.ts';

/** A take's own record, and all that the other takes and the script settle for it. */
export type Situation = {
  record: TakeRecord;
  placement: Placement;
  standing: Standing;
  match: Match;
  line: Line | null;
  role: TakeRole;
  usualLoudnessDb: number | null;
};

export type Listening = { minConfidence: number; acousticsOf: (transcriptId: number) => Uint8Array | null };

export function assessTake(situation: Situation, listening: Listening): Take {
  const { record, placement, match, line, role } = situation;
  const { id, file, slot, sourceHash, hearing, decision } = record;
  const { kind, scope } = placement;
  const words = wordsOf(record);
  const flags = flagsOf(situation, listening);
  return {
    id,
    file,
    slot,
    sourceHash,
    ...spanOf(record),
    recordingId: record.region?.recordingId ?? null,
    aside: isAside(record),
    starred: record.starred,
    generated: isGenerated(record),
    loudnessDb: hearing?.measurements?.loudnessDb ?? null,
    kind,
    scope,
    language: hearing?.language ?? null,
    words,
    cues: kind === 'bark' ? [] : (decision.cues ?? breakIntoCues(kind, words, hearing?.turns ?? [])),
    match,
    line,
    role,
    flags,
    review: reviewOf(record, flags),
    decision,
  };
}

function flagsOf(situation: Situation, listening: Listening): Flag[] {
  const { record, standing, match, line, role, usualLoudnessDb } = situation;
  const { hearing, decision, generation } = record;
  if (!hearing || standing === 'superseded') return [];
  if (role === 'alternate' && isGenerated(record)) return [];
  const span = spanOf(record);
  const whole = (reason: FlagReason, detail: string): Flag => ({
    ...span,
    reason,
    firstWord: null,
    lastWord: null,
    detail,
  });
  const approvedText = decision.approved?.lineText;
  const lineWasCut = typeof decision.lineKey === 'number' && line?.key !== decision.lineKey;
  if (decision.approved && !lineWasCut && (approvedText === null || approvedText === line?.text)) return [];

  const isOpen = (flag: Flag): boolean =>
    !decision.kept?.some(({ reason, startMs }) => reason === flag.reason && startMs === flag.startMs);
  // Its words are the script's own, and its sound has had checks of its own.
  if (generation) {
    const stale = whole('line-changed', `Generated when the line read "${generation.lineText}".`);
    const weak = generation.weak.map(({ detail, ...piece }) => ({ ...whole('weak-piece', detail), ...piece }));
    return [...(line && line.text !== generation.lineText ? [stale] : []), ...weak].filter(isOpen);
  }

  // Acoustics count from the start of what was heard, which for a region is not the start of its source.
  const flags = flagTake({
    words: wordsOf(record).map((word) => shifted(word, -span.startMs)),
    span: shifted(span, -span.startMs),
    line,
    match,
    doubts: hearing.doubts.map((doubt) => shifted(doubt, -span.startMs)),
    acoustics: () => listening.acousticsOf(hearing.transcriptId),
    minConfidence: listening.minConfidence,
  })
    .map((flag) => shifted(flag, span.startMs))
    .concat(hearing.measurements ? technicalFlags(hearing.measurements, span, usualLoudnessDb) : [])
    .filter(
      (flag) =>
        isOpen(flag) &&
        // The line is taken by the older version, which the retake's own flag says better.
        !(standing === 'offered' && flag.reason === 'line-taken'),
    );
  if (lineWasCut) flags.push(whole('line-changed', 'Its line has been cut from the script.'));
  else if (decision.approved && !flags.some(({ reason }) => reason === 'line-changed')) {
    flags.push(whole('line-changed', `Accepted when the line read "${approvedText}".`));
  }
  if (standing === 'offered') {
    flags.push(whole('retake', 'A newer version of an accepted take. Accept it to use it instead.'));
  }
  return flags.sort((a, b) => severityOf(b.reason) - severityOf(a.reason));
}

function reviewOf({ hearing, decision }: TakeRecord, flags: Flag[]): ReviewState {
  if (!hearing) return 'untranscribed';
  if (decision.pickup !== undefined) return 'pickup';
  if (flags.some(needsListening)) return 'doubtful';
  return decision.approved ? 'heard' : 'auto';
}
