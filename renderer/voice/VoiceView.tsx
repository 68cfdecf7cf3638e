import type { ReactNode } from 'react';

export function VoiceView(): ReactNode {
  return null;
}
