import { Bot, Check, CircleAlert, CircleDashed, CircleOff, Headphones, type LucideIcon, Mic } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LineState } from '../../core/takes/coverage.ts';
import type { Reason } from '../../core/takes/queue.ts';

export const STATES: Record<LineState, { label: string; icon: LucideIcon; tone: string }> = {
  doubtful: { label: 'Needs hearing', icon: CircleAlert, tone: 'warn' },
  auto: { label: 'Accepted automatically', icon: Check, tone: 'muted' },
  heard: { label: 'Heard by a person', icon: Headphones, tone: 'good' },
  pickup: { label: 'Pickup asked for', icon: Mic, tone: 'muted' },
  generated: { label: 'Generated', icon: Bot, tone: 'muted' },
  missing: { label: 'No take', icon: CircleOff, tone: 'bad' },
  untranscribed: { label: 'Not transcribed', icon: CircleDashed, tone: 'muted' },
};

export const REASON_LABELS: Record<Reason, string> = {
  'changed-negation': 'Changed negation',
  'changed-number': 'Changed number',
  'changed-name': 'Changed name',
  'low-margin': 'Two lines fit',
  'low-score': 'Weak match',
  'no-line': 'No line fits',
  'line-taken': 'Line has a take',
  'line-changed': 'Line changed',
  misnamed: 'Name disagrees',
  retake: 'Retake',
  'weak-piece': 'No take passed',
  'repeated-read': 'Repeated read',
  loop: 'Possible loop',
  'word-without-sound': 'Word without sound',
  'sound-without-words': 'Sound without words',
  misheard: 'Probably misheard',
  'low-confidence': 'Words in doubt',
  improvised: 'Probably improvised',
  'cut-off': 'Cut off',
  clipping: 'Clipping',
  'dead-channel': 'Dead channel',
  loudness: 'Unusual loudness',
  'no-take': 'No take',
  unreadable: 'Unreadable',
};

/** Each state has its own shape as well as its colour. */
export function StateBadge({ state, label, tone }: { state: LineState; label?: string; tone?: string }): ReactNode {
  const { icon: Icon, ...usual } = STATES[state];
  return (
    <span className={`state ${tone ?? usual.tone}`}>
      <Icon aria-hidden="true" />
      {label ?? usual.label}
    </span>
  );
}
