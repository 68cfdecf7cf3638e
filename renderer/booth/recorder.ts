/** Holds the input open, and passes its sound to the studio while recording. It goes on behind the other views. */
import { StudioError } from '../../core/problem.ts';
import { call } from '../client.ts';
import { useJobs } from '../state/jobs.ts';
import { attempt, showNotice, showProblem } from '../state/messages.ts';
import { NEW_RUN, useBooth, useBoothChoices } from './booth-state.ts';
import { type Capture, type Captured, openCapture } from './capture.ts';
import { meter, QUIETEST_DB, useLevel } from './level.ts';

type Open = { capture: Capture; ended: Promise<void>; isClosing: boolean };

let open: Open | null = null;
/** Set while recording. */
let send: ((captured: Captured) => void) | null = null;
/** Settles when the studio has put the latest recording away. */
let stored: Promise<unknown> = Promise.resolve();

const inputLost = (what: string): StudioError =>
  new StudioError({
    code: 'input-lost',
    message: `The input ${what}.`,
    fix: 'What was recorded is kept. Check the device, then record again.',
  });

async function pump(input: Omit<Open, 'ended'>): Promise<void> {
  const show = meter();
  try {
    for await (const captured of input.capture.blocks) {
      send?.(captured);
      show(captured, send !== null);
    }
    if (!input.isClosing) throw inputLost('has gone');
  } finally {
    input.capture.stop();
    const { run, phase } = useBooth.getState();
    [open, send] = [null, null];
    useLevel.setState({ levelDb: QUIETEST_DB, isClipping: false });
    useBooth.setState({ phase: phase === 'recording' ? 'stopping' : 'idle' });
    if (phase === 'recording') await call('stopRecording', { run });
    void stored.then(() => useBooth.getState().phase === 'stopping' && useBooth.setState({ phase: 'idle' }));
  }
}

export async function openInput(): Promise<void> {
  if (open) return;
  const input = { capture: await openCapture(useBoothChoices.getState().input), isClosing: false };
  open = Object.assign(input, { ended: attempt(() => pump(input)) });
  useBooth.setState({ phase: 'checking' });
}

/** Also stops a recording, after its last block has been sent. */
export async function closeInput(): Promise<void> {
  if (!open) return;
  open.isClosing = true;
  open.capture.stop();
  await open.ended;
}

/** `onStored` is called once the recording is in the project. */
export async function startRecording(onStored: () => void): Promise<void> {
  await openInput();
  const run = useBooth.getState().run + 1;
  useBooth.setState({ ...NEW_RUN, run, phase: 'recording' });
  if (useJobs.getState().run) {
    showNotice('Transcription waits until the recording stops, so that captions keep up.');
    void call('cancel', { job: 'run' });
  }

  async function record({ sampleRateHz, block }: Captured): Promise<void> {
    const { scope } = useBooth.getState();
    const { target } = useBoothChoices.getState();
    try {
      const { file, problem } = await call('record', { run, sampleRateHz, channels: block.length, scope, target });
      if (problem) showProblem(problem);
      if (file === null || useBooth.getState().run !== run) return;
      useBooth.setState({ file });
      onStored();
    } finally {
      await closeInput();
    }
  }
  // Only the sound itself tells its format for certain.
  let rateHz: number | undefined;
  send = (captured) => {
    if (rateHz === undefined) stored = attempt(() => record(captured));
    rateHz ??= captured.sampleRateHz;
    if (rateHz !== captured.sampleRateHz) throw inputLost('changed its sample rate');
    void call('recordBlock', { run, block: captured.block });
  };
}

/** For a project that is being left. Closing it puts its recording away. */
export async function leaveBooth(): Promise<void> {
  await closeInput();
  useBooth.setState(({ run }) => ({ ...NEW_RUN, run: run + 1, scope: null, cued: null }));
  useLevel.setState({ recordedMs: 0 });
}
