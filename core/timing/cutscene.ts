import { type Caption, withSpeaker } from './captions.ts';

export type CutsceneEntry = { startMs: number; text: string };

/** Lines that start together share an entry, since a Luau table silently keeps only the last of equal keys. */
export function cutsceneEntries(captions: readonly Caption[]): CutsceneEntry[] {
  const entries: CutsceneEntry[] = [];
  for (const caption of captions) {
    const previous = entries.at(-1);
    if (previous && caption.startMs <= previous.startMs) previous.text += `\n${withSpeaker(caption)}`;
    else entries.push({ startMs: caption.startMs, text: withSpeaker(caption) });
  }
  return entries;
}
