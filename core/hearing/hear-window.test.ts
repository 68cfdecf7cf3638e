import { expect, test } from 'vitest';
import { textOf } from '../transcript.ts';
import { hearWindow } from './hear-window.ts';
import type { WhisperResult } from './reading.ts';
import { acousticsOf, gap, readingOf, soundIn, whisperSaid } from './testing/synthetic.ts';
import { VOCALISATION_CONFIDENCE } from './wordless.ts';

const REEL_IT_IN = '__R_E_E_L_|_I_T_|_I_N_|';

/** Sound lies wherever the aligner heard letters. */
function hear(whisper: WhisperResult, frames: string, hasAligner = true) {
  const spans = Array.from(frames.matchAll(/[^_](?:_{0,3}[^_])*/g), ({ index, 0: run }): [number, number] => [
    20 * index - 40,
    20 * (index + run.length),
  ]);
  const window = { startMs: 10_000, endMs: 10_000 + 20 * frames.length };
  return hearWindow(window, soundIn(20 * frames.length, ...spans), whisper, hasAligner ? acousticsOf(frames) : null);
}

test("words start where their sound does, on the take's clock", () => {
  const { words, doubts } = hear(whisperSaid(readingOf(' Reel it in!')), gap(25) + REEL_IT_IN + gap(20));
  expect([textOf(words), doubts]).toEqual(['Reel it in!', []]);
  expect(Math.abs((words[0]?.startMs ?? 0) - 10_500)).toBeLessThanOrEqual(25);
});

test("the aligner picks among Whisper's readings, and doubts a word that it did not hear", () => {
  const frames = gap(10) + REEL_IT_IN + gap(20);
  expect(textOf(hear(whisperSaid(readingOf(' Feed it in.', -1), readingOf(' Reel it in.', -2)), frames).words)).toBe(
    'Reel it in.',
  );
  const firstConfidence = (text: string) => hear(whisperSaid(readingOf(text)), frames).words[0]?.confidence ?? 0;
  expect(firstConfidence(' Feed it in.')).toBeLessThan(firstConfidence(' Reel it in.'));
});

test('of two readings with the same words, the punctuated one is shown', () => {
  const whisper = whisperSaid(
    readingOf(' reel it in', -1),
    readingOf(' Feel it in.', -2),
    readingOf(' Reel it in.', -3),
  );
  expect(textOf(hear(whisper, gap(10) + REEL_IT_IN + gap(20)).words)).toBe('Reel it in.');
});

test('a read that Whisper skipped is flagged, and drags no word across the pause', () => {
  const { words, doubts } = hear(
    whisperSaid(readingOf(' Reel it in.')),
    gap(10) + REEL_IT_IN + gap(75) + REEL_IT_IN + gap(10),
  );
  expect(doubts).toMatchObject([{ reason: 'sound-without-words' }]);
  expect((words.at(-1)?.endMs ?? 0) - (words[0]?.startMs ?? 0)).toBeLessThan(800);
});

test('words that were invented after the speech are flagged', () => {
  const { words, doubts } = hear(
    whisperSaid(readingOf(' Reel it in. Please subscribe.')),
    gap(10) + REEL_IT_IN + gap(60),
  );
  expect(doubts).toEqual([{ reason: 'word-without-sound', startMs: words[3]?.startMs, endMs: words[4]?.endMs }]);
});

test('a short word that Whisper skipped is flagged where it stands alone, and not where it trails another', () => {
  const doubtsAfter = (pauseFrames: number) =>
    hear(whisperSaid(readingOf(' Reel it in.')), `${gap(10)}${REEL_IT_IN}${gap(pauseFrames)}N_O_W_|${gap(10)}`).doubts;
  expect(doubtsAfter(25)).toMatchObject([{ reason: 'sound-without-words' }]);
  expect(doubtsAfter(1)).toEqual([]);
});

test('a loop is flagged', () => {
  const { doubts } = hear(whisperSaid(readingOf(' Reel it in'.repeat(9), -9, false)), gap(10) + REEL_IT_IN + gap(20));
  expect(doubts).toMatchObject([{ reason: 'loop' }]);
});

test('speech that Whisper wrote nothing for does not pass as wordless', () => {
  expect(hear(whisperSaid(readingOf('')), gap(10) + REEL_IT_IN + gap(20))).toMatchObject({
    words: [],
    doubts: [{ reason: 'sound-without-words' }],
  });
});

test('nor does speech that Whisper took for noise', () => {
  const frames = gap(10) + REEL_IT_IN + gap(20);
  const flagged = { words: [], doubts: [{ reason: 'sound-without-words' }] };
  expect(hear({ ...whisperSaid(readingOf(' you')), noSpeechLogProb: -0.1 }, frames)).toMatchObject(flagged);
  const sentence = readingOf(' Мы пойдём на рыбалку завтра очень рано утром', -9);
  expect(hear({ ...whisperSaid(sentence), noSpeechLogProb: -0.1 }, frames, false)).toMatchObject(flagged);
});

test('a word whose syllables are evenly spaced is not taken for steady noise', () => {
  const syllables = [0, 200, 400, 600].map((startMs): [number, number] => [startMs, startMs + 100]);
  const heardIn = (sound: Float32Array) =>
    textOf(hearWindow({ startMs: 0, endMs: 800 }, sound, whisperSaid(readingOf(' Никогда.')), null).words);
  expect([heardIn(soundIn(800, ...syllables)), heardIn(soundIn(800, [0, 800]))]).toEqual(['Никогда.', '']);
});

test('a word is no guess when another way to write it is likely', () => {
  const frames = `${gap(10)}${'A'.repeat(25)}${gap(10)}`;
  const heardBeside = (rivalLogProb: number) => {
    const whisper = whisperSaid(readingOf(' Тридцатый.', -3.2), readingOf(' 30-й.', rivalLogProb));
    return textOf(hear({ ...whisper, noSpeechLogProb: -0.3 }, frames, false).words);
  };
  expect([heardBeside(-2.5), heardBeside(-4)]).toEqual(['Тридцатый.', '']);
});

test('a stock phrase that the aligner did not hear is dropped, and an interjection is kept but unsure', () => {
  expect(hear(whisperSaid(readingOf(' Thank you.')), `${gap(10)}|_|_|_|_|_|${gap(20)}`).words).toEqual([]);
  const [hey] = hear(whisperSaid(readingOf(' Hey!')), `${gap(10)}H_E_Y_|${gap(20)}`).words;
  expect(hey?.text).toBe('Hey!');
  expect(hey?.confidence).toBeLessThan(0.6);
});

test.each([
  ['Hup!', true],
  ['Oof!', true],
  ['Help!', false],
  ['Stop!', false],
])('"%s", though the aligner heard it, may be a grunt: %s', (text, isUnsure) => {
  const letters = text.toUpperCase().replace('!', '').replaceAll(/./g, '$&_');
  const [word] = hear(whisperSaid(readingOf(` ${text}`)), `${gap(10)}${letters}|${gap(20)}`).words;
  expect([word.text, word.confidence <= VOCALISATION_CONFIDENCE]).toEqual([text, isUnsure]);
});

test('words for a brief sound are unsure when the aligner heard other letters, and sure when it heard theirs', () => {
  const confidencesOver = (letters: string) =>
    hear(whisperSaid(readingOf(' Get down.')), gap(8) + letters + gap(8)).words.map((word) => word.confidence);
  expect(Math.max(...confidencesOver('G_E_T_|_B_A_H_|'))).toBe(VOCALISATION_CONFIDENCE);
  expect(Math.min(...confidencesOver('G_E_T_|_D_O_W_N_|'))).toBeGreaterThan(0.6);
});

test.each([
  [' Ooh.', ''],
  [' Oooh.', ''],
  [' Ooohhh.', ''],
  [' Oh.', 'Oh.'],
])('"%s" over a sound with no letters comes out as "%s"', (text, kept) => {
  expect(textOf(hear(whisperSaid(readingOf(text)), `${gap(10)}|_|_|_|_|_|${gap(20)}`).words)).toBe(kept);
});

test('without the aligner, a word that Whisper attended to in the pause before it starts after that pause', () => {
  const reading = readingOf(' Привет, капитан');
  const attention = [[300, 340, 380], [600], [640, 660, 1800]];
  for (const [index, piece] of reading.pieces.entries())
    piece.peaks = attention[index]?.map((atMs) => ({ atMs, weight: 0.3 })) ?? [];
  const { words } = hear(
    whisperSaid(reading),
    `${gap(12)}${'A'.repeat(18)}${gap(52)}${'A'.repeat(20)}${gap(12)}`,
    false,
  );
  expect(words[0]?.endMs).toBeLessThan(10_750);
  expect(Math.abs((words[1]?.startMs ?? 0) - 11_600)).toBeLessThanOrEqual(50);
});

test.each([
  [' - Wait...what?', ['Wait...', 'what?'], 'Wait...what?'],
  [' Quoi ? Non !', ['Quoi ?', 'Non !'], 'Quoi ? Non !'],
  ['はい。 魚です。', ['はい。', '魚', 'です。'], 'はい。魚です。'],
])('"%s" is split into words that join up again', (text, texts, joined) => {
  const { words } = hear(whisperSaid(readingOf(text)), `${gap(10)}${'A'.repeat(25)}${gap(10)}`, false);
  expect([words.map((word) => word.text), textOf(words)]).toEqual([texts, joined]);
});
