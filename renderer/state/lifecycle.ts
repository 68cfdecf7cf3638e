import { takeInBoothEvent } from '../booth/booth-state.ts';
import { leaveBooth } from '../booth/recorder.ts';
import { bridge, call, type InputOf } from '../client.ts';
import { noteProgress, useJobs } from './jobs.ts';
import { attempt, dismissMessages, showNotice, showProblem } from './messages.ts';
import { forgetTakes, select, takeInChange } from './navigation.ts';
import { usePreferences } from './preferences.ts';
import { openProject, showProject } from './project.ts';
import { updateList, useReview } from './review.ts';
import { useView } from './view.ts';

/** Connects the window to the studio, for as long as the window lives. */
export function connect(): void {
  bridge.onEvent((event) => {
    if (event.type === 'change') takeInChange(event.change);
    else if (event.type === 'progress') noteProgress(event.job, event.progress);
    else if (event.type === 'booth') takeInBoothEvent(event.run, event.event);
    else showNotice(event.notice);
  });
  const applyTheme = (): void => {
    const { theme } = usePreferences.getState();
    document.documentElement.dataset.theme = theme;
    void bridge.setTheme(theme);
  };
  applyTheme();
  usePreferences.subscribe(applyTheme);
}

async function leaveProject(): Promise<void> {
  await leaveBooth();
  forgetTakes();
  dismissMessages();
  useView.setState({ view: 'review', dialog: null });
  showProject(null);
}

export async function closeProject(): Promise<void> {
  await leaveProject();
  await call('close', {});
}

export async function openFolder(folder: string): Promise<void> {
  await leaveProject();
  useView.setState({ opening: folder });
  try {
    showProject(await call('openLive', { folder }));
  } finally {
    useView.setState({ opening: null });
  }
  updateList();
  await select(useReview.getState().items[0], { quiet: true });
  void attempt(recoverRecordings);
}

async function recoverRecordings(): Promise<void> {
  for (const file of await call('recoverRecordings', {})) {
    showNotice(`${file} was being recorded when Wordclock stopped. It is now in the project.`);
  }
}

export async function chooseAndOpenFolder(): Promise<void> {
  const folder = await bridge.chooseFolder('Open a project folder');
  if (folder) await openFolder(folder);
}

export async function openDemo(): Promise<void> {
  await openFolder(await call('copyDemo', {}));
}

/** Not awaited by its callers: review goes on while it runs. */
export function startRun(input: InputOf<'run'> = {}): void {
  if (useJobs.getState().run) return;
  noteProgress('run', { phase: 'Starting', done: 0, total: 0, unit: 'steps' });
  void attempt(async () => {
    const { problems } = await call('run', input);
    // Those of single takes are in the list, and those of the project in the bar above it.
    const { problems: shown, takes } = openProject();
    const known = new Set(
      [...shown, ...[...takes.values()].flatMap((take) => take.problem ?? [])].map((one) => one.message),
    );
    // Doing without a script is allowed here, and the bar says so when one goes missing.
    const news = problems.filter(({ code, message }) => code !== 'script-missing' && !known.has(message));
    for (const problem of news) showProblem(problem);
  });
}
