import type { ReactNode } from 'react';
import { useBooth } from './booth-state.ts';

/** So that a recording is not forgotten behind another view. */
export function RecordingBadge(): ReactNode {
  const isRecording = useBooth(({ phase }) => phase === 'recording');
  return isRecording && <span className="state bad recording-badge">Recording</span>;
}
