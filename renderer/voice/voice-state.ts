import { create } from 'zustand';
import { StudioError } from '../../core/problem.ts';
import { describeVoicing } from '../../core/voice/steps.ts';
import { call, type OutputOf } from '../client.ts';
import { noteProgress, useJobs } from '../state/jobs.ts';
import { attempt, showNotice, showProblem } from '../state/messages.ts';
import { useProjectStore } from '../state/project.ts';

export type Sheet = OutputOf<'voiceSheet'>;
export type SheetPiece = OutputOf<'voiceLine'>[number];

type VoiceState = {
  /** The line that was picked from the list. */
  lineKey: number | null;
  /** Those of the line on screen. */
  pieces: SheetPiece[];
  /** The id of the take last played. */
  played: number | null;
  isPlaying: boolean;
  /** Counts the changes that the project's own events do not tell of, such as new takes of a piece. */
  revision: number;
};

export const useVoice = create<VoiceState>(() => ({
  lineKey: null,
  pieces: [],
  played: null,
  isPlaying: false,
  revision: 0,
}));

useProjectStore.subscribe(({ project }) => {
  if (project === null) useVoice.setState({ lineKey: null, pieces: [], played: null });
});

export const refreshVoice = (): void => useVoice.setState(({ revision }) => ({ revision: revision + 1 }));

let audio: HTMLAudioElement | null = null;
let plays = 0;

export function stopSeed(): void {
  plays++;
  audio?.pause();
  if (audio) URL.revokeObjectURL(audio.src);
  audio = null;
  useVoice.setState({ isPlaying: false });
}

export async function playSeed(id: number): Promise<void> {
  stopSeed();
  const turn = plays;
  useVoice.setState({ played: id });
  const response = await fetch(`/seed/${id}`);
  if (!response.ok) throw new StudioError(await response.json());
  const wav = await response.blob();
  if (turn !== plays) return;
  audio = new Audio(URL.createObjectURL(wav));
  audio.onended = stopSeed;
  useVoice.setState({ isPlaying: true });
  await audio.play().catch((error: unknown) => {
    // Being stopped before it has started is no fault.
    if (turn === plays) throw error;
  });
}

export async function playNextSeed(): Promise<void> {
  const { pieces, played } = useVoice.getState();
  const takes = pieces.flatMap((piece) => piece.takes);
  const next = takes[takes.findIndex(({ id }) => id === played) + 1] ?? takes[0];
  if (next) await playSeed(next.id);
}

export async function chooseSeed(piece: SheetPiece, take: string | null): Promise<void> {
  await call('chooseVoiceTake', { piece: piece.key, take }).finally(refreshVoice);
}

export async function chooseLastPlayed(): Promise<void> {
  const { pieces, played } = useVoice.getState();
  for (const piece of pieces) {
    const take = piece.takes.find(({ id }) => id === played);
    if (take) await chooseSeed(piece, take.hash);
  }
}

/** Not awaited by its callers: the rest of the studio works while it runs. */
export function generate(): void {
  if (useJobs.getState().voice) return;
  noteProgress('voice', { phase: 'Starting', done: 0, total: 0, unit: 'steps' });
  void attempt(async () => {
    const report = await call('voice', {}).finally(refreshVoice);
    showNotice(describeVoicing(report));
    for (const problem of report.problems) showProblem(problem);
  });
}
