import type { Job } from '../../core/progress.ts';
import { type Grouped, groupPieces, holdsSeveralTakes } from '../../core/regions/group.ts';
import { splitAtPauses } from '../../core/regions/pauses.ts';
import { liesIn } from '../../core/regions/region.ts';
import type { Take } from '../../core/take.ts';
import { folderOf } from '../../core/takes/placement.ts';
import { sourceKeyOf, type TakeRecord } from '../../core/takes/record.ts';
import { type Span, textOf } from '../../core/transcript.ts';
import { inTransaction } from '../../db/database.ts';
import { addRegion, loadSearched, markSearched, savePeaks } from '../../db/regions.ts';
import { loadHearings } from '../../db/transcripts.ts';
import type { Project } from '../project/project.ts';
import { measureLevels } from './levels.ts';
import type { Transcriber } from './transcriber.ts';
import { currentRecords, satisfies, type Wanted } from './wanted.ts';

/** The longest single lines in shipped games run to about 90 s. A longer bark is a session, and is never heard whole. */
const LONGEST_BARK_MS = 120_000;
/** Two minutes at 12 kbit/s, below which speech is not delivered. Smaller files need not be opened to know. */
const LEAST_SESSION_BYTES = 180_000;
/** Partial matches score up to 91, so a take that scores more is its line and nothing else. */
const WHOLE_LINE_SCORE = 92;

export type Splitting = { transcriber: Transcriber; wanted: Wanted; job: Job };

/** Whole-file barks that nobody has decided anything about, and that have not been searched before. */
function unsearched(project: Project, test: (record: TakeRecord, take: Take) => boolean): TakeRecord[] {
  const searched = loadSearched(project.database);
  return currentRecords(
    project,
    (record, take) =>
      take.kind === 'bark' &&
      !record.region &&
      !searched.has(record.id) &&
      Object.keys(record.decision).length === 0 &&
      test(record, take),
  );
}

/** Cuts up the files that are too long to be one line. Gives the ids of those that failed. */
export async function splitSessions(project: Project, splitting: Splitting): Promise<Set<number>> {
  const failed = new Set<number>();
  const mayBeLong = ({ hearing, stamp }: TakeRecord): boolean =>
    hearing ? hearing.durationMs > LONGEST_BARK_MS : Number.parseInt(stamp, 10) >= LEAST_SESSION_BYTES;
  for (const record of unsearched(project, mayBeLong)) {
    const { durationMsOf, withAudio } = await import('../audio/open.ts');
    const durationMs = await withAudio(project.audioFile(record), undefined, async (audio) => durationMsOf(audio))
      // Transcribing it will say what is wrong with it.
      .catch(() => 0);
    if (durationMs <= LONGEST_BARK_MS) continue;
    const outcome = await search(project, record, splitting, true);
    if (outcome === 'failed') failed.add(record.id);
    if (outcome === 'cut') project.reload();
  }
  return failed;
}

/** Cuts up the short files that turn out to hold a slate, a false start or several reads. */
export async function splitRepeats(project: Project, splitting: Splitting): Promise<void> {
  const isUnexplained = (record: TakeRecord, { words, line, match }: Take): boolean =>
    words.length > 0 &&
    match.state !== 'none' &&
    (hasUnheardSound(record) ||
      !line ||
      (match.candidates[0]?.score ?? 0) < WHOLE_LINE_SCORE ||
      textOf(words).length > line.text.length + 4);
  let anyCut = false;
  try {
    for (const record of unsearched(project, isUnexplained)) {
      if ((await search(project, record, splitting, false)) === 'cut') anyCut = true;
    }
  } finally {
    // Once, since a share of all files is cut: a reload for each would cost the square of the project's size.
    if (anyCut) project.reload();
  }
}

/** Whisper swallows a line that is read again at once, which leaves sound without words. */
const hasUnheardSound = ({ hearing }: TakeRecord): boolean =>
  hearing?.doubts.some(({ reason }) => reason !== 'word-without-sound') ?? false;

/** A file that could not be read or heard is tried again next time. After a cut, the project must be reloaded. */
async function search(
  project: Project,
  record: TakeRecord,
  splitting: Splitting,
  isSession: boolean,
): Promise<'cut' | 'whole' | 'failed'> {
  const { database } = project;
  const { lines } = project.derivation.place(folderOf(record.file));
  if (isSession)
    splitting.job.progress({ phase: `Finding the pauses in ${record.file}`, done: 0, total: 1, unit: 'files' });
  const levels = await measureLevels(project, record).catch((error: unknown) =>
    splitting.transcriber.fail(record, error),
  );
  if (!levels) return 'failed';
  const spans = splitAtPauses(levels.rms, levels.durationMs);

  // The words already heard say whether hearing the pieces of a short file is worth the model's time.
  const wordsIn = (span: Span): string => textOf(record.hearing?.words.filter((word) => liesIn(word, span)) ?? []);
  const isPromising = (): boolean =>
    spans.length > 1 &&
    (hasUnheardSound(record) ||
      holdsSeveralTakes(
        groupPieces(
          spans.map((span) => ({ ...span, text: wordsIn(span) })),
          lines,
        ),
      ));

  let regions: Grouped[] = [];
  if (isSession || isPromising()) {
    const texts = await hearPieces(project, record, spans, splitting);
    if (!texts) return 'failed';
    const groups = groupPieces(
      spans.map((span, at) => ({ ...span, text: texts[at] ?? '' })),
      lines,
    );
    if (isSession ? groups.length > 1 : holdsSeveralTakes(groups)) regions = groups;
  }
  inTransaction(database, () => {
    if (!markSearched(database, record.id) || regions.length === 0) return;
    savePeaks(database, record.sourceHash, levels);
    for (const region of regions) addRegion(database, { ...region, recordingId: record.id, byHand: false });
  });
  return regions.length > 0 ? 'cut' : 'whole';
}

/** Each piece's transcript is stored like a region's, so a stopped run resumes, and a piece that is a read is not heard twice. */
async function hearPieces(
  project: Project,
  record: TakeRecord,
  spans: Span[],
  { transcriber, wanted }: Splitting,
): Promise<string[] | null> {
  const pieces = spans.map((span) => ({
    ...record,
    region: { ...span, recordingId: record.id, label: null, aside: false, byHand: false },
  }));
  const keys = pieces.map(sourceKeyOf);
  const serves = satisfies(wanted);
  const known = loadHearings(project.database, keys);
  await transcriber.hear(
    pieces.filter((piece) => !serves(known.get(sourceKeyOf(piece)))),
    `Splitting ${record.file}`,
  );
  const hearings = loadHearings(project.database, keys);
  return hearings.size === keys.length ? keys.map((key) => textOf(hearings.get(key)?.words ?? [])) : null;
}
