import { type Action, repeating, row } from './action.ts';
import { BOOTH_ACTIONS } from './booth/actions.ts';
import { VOICE_ACTIONS } from './voice/actions.ts';

/** Everything a person can do in the window. Keys, menus and the shortcut sheet all come from here. */
export const ACTIONS = {
  openFolder: row('File', 'Open folder…', 'Mod+O'),
  openDemo: row('File', 'Open the demo'),
  script: row('File', 'Script…', 'Mod+I'),
  transcribe: row('File', 'Transcribe new takes', 'Mod+R'),
  transcribeAgain: row('File', 'Transcribe every take again'),
  cancel: row('File', 'Cancel transcription', 'Mod+.'),
  exportTakes: row('File', 'Export takes, named by line'),
  exportPaperwork: row('File', 'Export pickup sheets and as-recorded script'),
  showOutput: row('File', 'Show the output folder'),
  settings: row('File', 'Settings…', 'Mod+,'),
  closeProject: row('File', 'Close project', 'Mod+W'),

  undo: row('Edit', 'Undo', 'Mod+Z'),
  redo: row('Edit', 'Redo', 'Mod+Shift+Z', 'Mod+Y'),
  search: row('Edit', 'Search the list', 'Mod+F', '/'),
  replace: row('Edit', 'Fix a name everywhere…', 'Mod+Shift+F', 'H'),

  accept: row('Review', 'Accept and go on', 'Enter'),
  nextItem: repeating(row('Review', 'Next take', 'Down')),
  previousItem: repeating(row('Review', 'Previous take', 'Up')),
  nextProblem: row('Review', 'Next problem', 'F8'),
  previousProblem: row('Review', 'Previous problem', 'Shift+F8'),
  firstCandidate: row('Review', 'Choose candidate 1', '1'),
  secondCandidate: row('Review', 'Choose candidate 2', '2'),
  thirdCandidate: row('Review', 'Choose candidate 3', '3'),
  findLine: row('Review', 'Search the script…', 'F'),
  notInScript: row('Review', 'Not in the script', '0'),
  compare: row('Review', "Compare the line's takes", 'C'),
  choose: row('Review', 'Use this take', 'V'),
  pickup: row('Review', 'Ask for a pickup…', 'P'),
  wordless: row('Review', 'Mark wordless', 'N'),
  playInRow: row('Review', 'Play the list in a row', 'A'),

  previousWord: repeating(row('Words', 'Previous word', 'Left', 'Z')),
  nextWord: repeating(row('Words', 'Next word', 'Right', 'X')),
  selectLess: repeating(row('Words', 'Select one word fewer', 'Shift+Left')),
  selectMore: repeating(row('Words', 'Select one word more', 'Shift+Right')),
  keepHeard: row('Words', 'Keep what was heard', 'K'),
  useScript: row('Words', "Use the script's words", 'U'),
  type: row('Words', 'Type over', 'T', 'F2'),
  insertAfter: row('Words', 'Insert after', 'I'),
  insertBefore: row('Words', 'Insert before', 'Shift+I'),
  deleteWords: row('Words', 'Delete', 'Delete', 'Backspace'),
  splitWord: row('Words', 'Split', 'B'),
  mergeWords: row('Words', 'Merge with the next', 'M'),
  setStart: row('Words', 'Start at the cursor', 'F11'),
  setEnd: row('Words', 'End at the cursor', 'F12'),
  startEarlier: repeating(row('Words', 'Start 10 ms earlier', 'Mod+Left')),
  startLater: repeating(row('Words', 'Start 10 ms later', 'Mod+Right')),
  endEarlier: repeating(row('Words', 'End 10 ms earlier', 'Mod+Shift+Left')),
  endLater: repeating(row('Words', 'End 10 ms later', 'Mod+Shift+Right')),

  previousCue: row('Lines', 'Previous line', 'Alt+Up'),
  nextCue: row('Lines', 'Next line', 'Alt+Down'),
  splitCue: row('Lines', 'Start a new line at this word', 'Alt+B'),
  mergeCue: row('Lines', 'Merge with the next line', 'Alt+M'),
  breakEarlier: row('Lines', "Move the line's start a word earlier", 'Alt+Left'),
  breakLater: row('Lines', "Move the line's start a word later", 'Alt+Right'),
  nextVoice: row('Lines', 'Give the line to the next voice', 'Alt+S'),
  nameVoices: row('Lines', 'Name the voices…', 'Alt+N'),

  previousRegion: repeating(row('Recording', 'Previous take in the file', 'PageUp')),
  nextRegion: repeating(row('Recording', 'Next take in the file', 'PageDown')),
  splitTake: row('Recording', 'Split the take at the cursor', 'Alt+X'),
  joinTake: row('Recording', 'Join with the next take', 'Alt+J'),
  trimStart: row('Recording', 'Start the take at the cursor', 'Alt+I'),
  trimEnd: row('Recording', 'End the take at the cursor', 'Alt+O'),
  setAside: row('Recording', 'Set aside or bring back', 'Alt+A'),
  labels: row('Recording', 'Audacity or REAPER labels…', 'Alt+L'),

  ...BOOTH_ACTIONS,
  ...VOICE_ACTIONS,

  playPause: row('Play', 'Play or pause', 'Space'),
  playSelection: row('Play', 'Play the selection', 'S'),
  playTake: row('Play', 'Play the take', 'R'),
  playBefore: row('Play', 'Play 500 ms before the selection', 'Q'),
  playAfter: row('Play', 'Play 500 ms after it', 'W'),
  playHead: row('Play', 'Play its first 500 ms', 'E'),
  playTail: row('Play', 'Play its last 500 ms', 'D'),
  loop: row('Play', 'Loop', 'L'),
  slower: row('Play', 'Slower', '['),
  faster: row('Play', 'Faster', ']'),

  showReview: row('View', 'Review', 'Mod+1'),
  showCoverage: row('View', 'Coverage', 'Mod+2'),
  showUpload: row('View', 'Upload', 'Mod+3'),
  showBooth: row('View', 'Booth', 'Mod+4'),
  showVoice: row('View', 'Voice', 'Mod+5'),
  nextList: row('View', 'Next list', 'Mod+L'),
  zoomIn: repeating(row('View', 'Zoom in', '=', '+')),
  zoomOut: repeating(row('View', 'Zoom out', '-')),
  spectrogram: row('View', 'Spectrogram', 'G'),
  theme: row('View', 'Light or dark theme'),

  shortcuts: row('Help', 'Keyboard shortcuts', '?', 'F1'),
  saveDiagnostics: row('Help', 'Save diagnostics…'),
} satisfies Record<string, Action>;

export type ActionId = keyof typeof ACTIONS;

export function actionsIn(group: Action['group']): [ActionId, Action][] {
  return (Object.entries(ACTIONS) as [ActionId, Action][]).filter(([, action]) => action.group === group);
}
