import { type Action, row } from '../action.ts';

export const VOICE_ACTIONS = {
  generateVoice: row('Voice', 'Generate', 'F9'),
  stopVoice: row('Voice', 'Stop generating', 'Shift+F9'),
  playNextSeed: row('Voice', "Play the line's next take", 'F10'),
  useSeed: row('Voice', 'Use the take last played', 'Mod+F10'),
  voiceCast: row('Voice', 'Cast…'),
  voiceLexicon: row('Voice', 'Lexicon…'),
  voiceRules: row('Voice', 'Rules…'),
  compareVoiceRuns: row('Voice', 'Compare runs…'),
  exportVoice: row('Voice', 'Export…'),
} satisfies Record<string, Action>;
