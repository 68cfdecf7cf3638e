import { createElement } from 'react';
import { call } from '../client.ts';
import { openDialog } from '../state/view.ts';
import { CastDialog } from './CastDialog.tsx';
import { LexiconDialog } from './LexiconDialog.tsx';
import { RulesDialog } from './RulesDialog.tsx';
import { CompareDialog, ExportDialog } from './VoiceDialogs.tsx';
import { chooseLastPlayed, generate, playNextSeed } from './voice-state.ts';

export const voiceActions = {
  generateVoice: generate,
  stopVoice: () => call('cancel', { job: 'voice' }),
  playNextSeed,
  useSeed: chooseLastPlayed,
  voiceCast: () => openDialog(createElement(CastDialog)),
  voiceLexicon: () => openDialog(createElement(LexiconDialog, {})),
  voiceRules: () => openDialog(createElement(RulesDialog)),
  compareVoiceRuns: () => openDialog(createElement(CompareDialog)),
  exportVoice: () => openDialog(createElement(ExportDialog)),
};
