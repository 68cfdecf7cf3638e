import type { ReactNode } from 'react';
import { megabytes } from '../../core/progress-text.ts';
import { deviceName } from '../../core/transcript.ts';
import { useAnswer } from '../state/use-answer.ts';

/** Says which model and device a transcription would use, and what it would download first. */
export function EngineNote({ model }: { model: string | null }): ReactNode {
  const { answer: engine } = useAnswer('engineFacts', {});
  if (!engine) return <p className="muted">&nbsp;</p>;
  const name = model ?? engine.defaultModel;
  const downloadBytes = engine.models.find((known) => known.name === name)?.downloadBytes ?? 0;
  return (
    <p className="muted">
      Takes are transcribed on this machine, by Whisper {name} on {deviceName(engine.device)}.{' '}
      {downloadBytes > 0
        ? `The first transcription downloads ${megabytes(downloadBytes)} of models from Hugging Face; after that it works offline.`
        : 'No download is needed.'}
    </p>
  );
}
