import type { Problem } from '../core/problem.ts';
import type { Job } from '../core/progress.ts';
import { loadLastList } from '../db/last-list.ts';
import { coalesce } from './coalesce.ts';
import { followOverview, type Overview, rememberList } from './overview.ts';
import { generateModules } from './phases/generate.ts';
import { followScript } from './phases/import-script.ts';
import { problemOf } from './problem-of.ts';
import { OUT_FOLDER } from './project/paths.ts';
import type { Project } from './project/project.ts';
import { scanTakes } from './project/scan.ts';
import { watchProject } from './project/watch.ts';
import type { Session, StudioEvent } from './studio.ts';

/** Transcripts can arrive twenty a second; the window needs to hear of them only as fast as a person reads. */
const PUBLISH_EVERY_MS = 200;
/** A copy or a spreadsheet's save is a burst of events, between which the file is incomplete or absent. */
const FILES_SETTLE_MS = 400;
/** Longer than the gap between keys in a quick review, so that writing modules never delays the next take. */
const EDITS_SETTLE_MS = 1500;

/** Keeps a project current for a window: notices files, tells of changes, and keeps `out/` up to date. */
export async function startLiveSession(
  project: Project,
  emit: (event: StudioEvent) => void,
): Promise<{ session: Session; overview: Overview }> {
  const stopping = new AbortController();
  const job: Job = {
    signal: stopping.signal,
    progress: (progress) => emit({ type: 'progress', job: 'scan', progress }),
    announce: (notice) => emit({ type: 'notice', notice }),
  };
  const problemsBySource = new Map<string, Problem[]>();
  let problems: Problem[] = [];
  let publishTimer: NodeJS.Timeout | undefined;

  async function track(source: string, work: () => Promise<Problem[]>, place?: string): Promise<void> {
    try {
      // Or `out/` would be written again where a moved project used to be.
      project.assertInPlace();
      problemsBySource.set(source, await work());
    } catch (error) {
      problemsBySource.set(source, [problemOf(error, place)]);
    }
    const found = [...problemsBySource.values()].flat();
    const all = [...new Map(found.map((problem) => [problem.message, problem])).values()];
    if (JSON.stringify(all) !== JSON.stringify(problems)) problems = all;
  }

  async function look(): Promise<void> {
    await track('settings', async () => {
      project.catchUp();
      return [];
    });
    await track('script', () => followScript(project, job));
    await track('files', async () => {
      const scan = await scanTakes(project, job);
      watcher.cover(scan.folders);
      return scan.problems;
    });
    emit({ type: 'progress', job: 'scan', progress: null });
  }

  async function generate(): Promise<void> {
    // A folder that was opened by mistake gets no output.
    if (project.takes.every((take) => take.review === 'untranscribed')) return;
    rememberList(project);
    await track('output', async () => (await generateModules(project)).problems, OUT_FOLDER);
  }

  function publish(): void {
    clearTimeout(publishTimer);
    publishTimer = undefined;
    const change = stopping.signal.aborted || !project.isWhole ? null : nextChange();
    if (change) emit({ type: 'change', change });
  }

  const looking = coalesce(async () => {
    await look();
    publish();
    // Even when no take changed: a pull may have brought new asset ids, or the last session may have been killed.
    generating.request();
  }, FILES_SETTLE_MS);
  const generating = coalesce(() => generate().then(publish), EDITS_SETTLE_MS);
  const watcher = watchProject(project.folder, looking.request);

  // A large project is shown as it last stood, and is loaded whole while its first take plays.
  const lastList = loadLastList(project.database);
  if (!lastList) project.catchUp();
  // A new one has nothing to show before the first look.
  if (!lastList && project.takes.length === 0) await look();
  else looking.request();
  const { overview, nextChange } = followOverview(project, () => problems, lastList);
  project.on('change', () => {
    publishTimer ??= setTimeout(publish, PUBLISH_EVERY_MS);
    generating.request();
  });

  async function stop(): Promise<void> {
    stopping.abort();
    await looking.stop();
    watcher.stop();
    await generating.flush();
    await generating.stop();
    clearTimeout(publishTimer);
  }

  return { session: { project, publish, stop, lookAgain: looking.request }, overview };
}
