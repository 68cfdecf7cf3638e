import type { Check } from '../core/voice/check.ts';
import type { Generation } from '../core/voice/generated.ts';
import type { RunPiece } from '../core/voice/runs.ts';
import type { Database } from './database.ts';

/** Each word's IPA, and the indexes of the words that no dictionary or entry gave. */
export type Spoken = { ipa: string[]; guessed: number[] };

export type VoiceTake = { id: number; hash: string; seed: number; spoken: Spoken } & (
  | { checkedBy: null; check: null; print: null }
  | { checkedBy: string; check: Check; print: Float32Array }
);

type TakeRow = Pick<VoiceTake, 'id' | 'hash' | 'seed' | 'checkedBy'> & {
  spoken: string;
  measured: string | null;
  print: Uint8Array | null;
};

const bytesOf = (print: Float32Array): Uint8Array => new Uint8Array(print.buffer, print.byteOffset, print.byteLength);
const printIn = (bytes: Uint8Array): Float32Array => new Float32Array(new Uint8Array(bytes).buffer);

/** Prepared once, since a sheet reads thousands of pieces. In order of seed. */
export function voiceTakeReader(database: Database): (piece: string) => VoiceTake[] {
  const select = database.prepare<[string], TakeRow>(
    'SELECT id, hash, seed, spoken, checked_by AS checkedBy, measured, print FROM voice_take WHERE piece = ? ORDER BY seed',
  );
  return (piece) =>
    select.all(piece).map(({ spoken, checkedBy, measured, print, ...take }) => ({
      ...take,
      spoken: JSON.parse(spoken),
      ...(checkedBy && measured && print
        ? { checkedBy, check: JSON.parse(measured), print: printIn(print) }
        : { checkedBy: null, check: null, print: null }),
    }));
}

export function addVoiceTake(
  database: Database,
  take: { hash: string; piece: string; voice: string; seed: number; spoken: Spoken },
): void {
  database
    .prepare(
      'INSERT OR IGNORE INTO voice_take (hash, piece, voice, seed, spoken) VALUES (@hash, @piece, @voice, @seed, @spoken)',
    )
    .run({ ...take, spoken: JSON.stringify(take.spoken) });
}

export function saveCheck(database: Database, id: number, checkedBy: string, check: Check, print: Float32Array): void {
  database
    .prepare('UPDATE voice_take SET checked_by = ?, measured = ?, print = ? WHERE id = ?')
    .run(checkedBy, JSON.stringify(check), bytesOf(print), id);
}

export function forgetVoiceTake(database: Database, id: number): void {
  database.prepare('DELETE FROM voice_take WHERE id = ?').run(id);
}

export const hashOfVoiceTake = (database: Database, id: number): string | undefined =>
  database.prepare<[number], string>('SELECT hash FROM voice_take WHERE id = ?').pluck().get(id);

export const firstPrintsOf = (database: Database, voice: string, count: number): Float32Array[] =>
  database
    .prepare<[string, number], Uint8Array>(
      'SELECT print FROM voice_take WHERE voice = ? AND print IS NOT NULL ORDER BY id LIMIT ?',
    )
    .pluck()
    .all(voice, count)
    .map(printIn);

export function loadActor(database: Database, actor: string): { basis: string; print: Float32Array } | null {
  const row = database
    .prepare<[string], { basis: string; print: Uint8Array }>('SELECT basis, print FROM voice_actor WHERE actor = ?')
    .get(actor);
  return row ? { basis: row.basis, print: printIn(row.print) } : null;
}

export function saveActor(database: Database, actor: string, basis: string, print: Float32Array): void {
  database.prepare('INSERT OR REPLACE INTO voice_actor VALUES (?, ?, ?)').run(actor, basis, bytesOf(print));
}

export function saveGeneration(database: Database, sourceHash: string, file: string, generation: Generation): void {
  database
    .prepare('INSERT OR REPLACE INTO generation VALUES (?, ?, ?)')
    .run(sourceHash, file, JSON.stringify(generation));
}

/** A generated file is known by its sound, so renaming it does not make it a recording. */
export function generationFinder(database: Database): (sourceHash: string, file: string) => Generation | null {
  const rows = database
    .prepare<[], { sourceHash: string; file: string; facts: string }>(
      'SELECT source_hash AS sourceHash, file, facts FROM generation',
    )
    .all();
  const byHash = Map.groupBy(rows, (row) => row.sourceHash);
  return (sourceHash, file) => {
    const alike = byHash.get(sourceHash);
    const row = alike?.find((each) => each.file === file) ?? alike?.at(-1);
    return row ? JSON.parse(row.facts) : null;
  };
}

export const voiceRunIds = (database: Database): number[] =>
  database.prepare<[], number>('SELECT id FROM voice_run ORDER BY id').pluck().all();

export function loadVoiceRun(database: Database, id: number): RunPiece[] | null {
  const pieces = database.prepare<[number], string>('SELECT pieces FROM voice_run WHERE id = ?').pluck().get(id);
  return pieces === undefined ? null : JSON.parse(pieces);
}

/** Gives the run's number. One that changed nothing is the last one still. */
export function saveVoiceRun(database: Database, pieces: readonly RunPiece[]): number {
  const last = voiceRunIds(database).at(-1);
  const takesOf = (run: readonly RunPiece[] | null): string =>
    JSON.stringify(run?.map(({ line, take, faults }) => [line, take, faults]));
  if (last && takesOf(loadVoiceRun(database, last)) === takesOf(pieces)) return last;
  return Number(
    database.prepare('INSERT INTO voice_run (pieces) VALUES (?)').run(JSON.stringify(pieces)).lastInsertRowid,
  );
}
