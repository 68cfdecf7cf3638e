import { hash } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import writeFileAtomic from 'write-file-atomic';
import type { Check } from '../../core/voice/check.ts';
import { bestOf, judgeTakes, type Verdict } from '../../core/voice/judge.ts';
import { meanPrint, similarityOf } from '../../core/voice/voice-print.ts';
import {
  addVoiceTake,
  firstPrintsOf,
  forgetVoiceTake,
  loadActor,
  type Spoken,
  type VoiceTake,
  voiceTakeReader,
} from '../../db/voice.ts';
import { type Mono, monoWav, readMono } from '../audio/mono.ts';
import type { AudioFile } from '../audio/open.ts';
import { STORE_FOLDER, writablePath } from '../project/paths.ts';
import type { Project } from '../project/project.ts';
import type { VoicedPiece } from './plan.ts';

export type JudgedTake = Verdict & Pick<VoiceTake, 'id' | 'hash' | 'seed' | 'spoken'> & { check: Check };

const FOLDER = `${STORE_FOLDER}/voice`;
/** With no recording to resemble, a take is held to this many of its voice's first, so that later ones move no score. */
const TAKES_OF_A_VOICE = 12;

export function shelfFile(project: Project, takeHash: string): AudioFile {
  // The database may be someone else's, and no row of it is to name a file outside the folder.
  const name = `${FOLDER}/${takeHash.replace(/\W/g, '')}.wav`;
  return { path: writablePath(project.folder, name), name };
}

/** The takes that have been rendered for a project's pieces, and how they stand under its settings. */
export class Shelf {
  readonly #project: Project;
  readonly #read: (piece: string) => VoiceTake[];
  readonly #targets = new Map<string, Float32Array | null>();

  constructor(project: Project) {
    this.#project = project;
    this.#read = voiceTakeReader(project.database);
  }

  takesOf(piece: VoicedPiece): VoiceTake[] {
    return this.#read(piece.key);
  }

  /** The cache may be deleted to free space. */
  forgetLost(piece: VoicedPiece): void {
    for (const { id, hash: takeHash } of this.takesOf(piece))
      if (!existsSync(shelfFile(this.#project, takeHash).path)) forgetVoiceTake(this.#project.database, id);
  }

  async add(piece: VoicedPiece, seed: number, { ipa, guessed, ...sound }: Mono & Spoken): Promise<void> {
    const wav = await monoWav(sound);
    const takeHash = hash('sha256', wav).slice(0, 24);
    mkdirSync(writablePath(this.#project.folder, FOLDER), { recursive: true });
    await writeFileAtomic(shelfFile(this.#project, takeHash).path, Buffer.from(wav));
    addVoiceTake(this.#project.database, {
      hash: takeHash,
      piece: piece.key,
      voice: piece.voice.key,
      seed,
      spoken: { ipa, guessed },
    });
  }

  soundOf(take: { hash: string }): Promise<Mono> {
    return readMono(shelfFile(this.#project, take.hash));
  }

  /** The takes that have been checked, against `target`, or else the actor's voice or the piece's own. */
  judged(piece: VoicedPiece, target: Float32Array | null = this.targetOf(piece)): JudgedTake[] {
    const takes = this.takesOf(piece).flatMap(({ id, hash: takeHash, seed, spoken, check, print }) =>
      check ? { id, hash: takeHash, seed, spoken, check, similarity: target && similarityOf(print, target) } : [],
    );
    return judgeTakes(takes, this.#project.settings.voice);
  }

  /** A person's choice, or else the best. */
  pick(
    piece: VoicedPiece,
    takes: readonly JudgedTake[] = this.judged(piece),
  ): { take: JudgedTake; byHand: boolean } | null {
    const chosen = takes.find((take) => take.hash === this.#project.settings.voice.chosen[piece.key]);
    const take = chosen ?? bestOf(takes);
    return take ? { take, byHand: take === chosen } : null;
  }

  targetOf({ actor, voice }: VoicedPiece): Float32Array | null {
    const { database } = this.#project;
    const key = `${voice.key}/${actor}`;
    const target =
      this.#targets.get(key) ??
      loadActor(database, actor)?.print ??
      meanPrint(firstPrintsOf(database, voice.key, TAKES_OF_A_VOICE));
    this.#targets.set(key, target);
    return target;
  }
}
