import type { Turn } from '../core/cue.ts';
import type { Hearing } from '../core/takes/record.ts';
import type { Measurements } from '../core/technical/measurements.ts';
import type { Transcript } from '../core/transcript.ts';
import type { Database } from './database.ts';

/** For a region, `hash` is its source key and the rest describes that stretch alone. */
export type Source = {
  hash: string;
  durationMs: number;
  sampleRateHz: number;
  channels: number;
  measurements?: Measurements;
};

/** `heardAt` is an ISO time. Without it, the time is now. */
export type Origin = { model: string; settings: string; heardAt?: string };

/** All that one hearing of a source stores, as it passes from a shard to its project. */
export type Heard = { source: Source; transcript: Transcript; origin: Required<Origin> };

type HearingRow = Omit<Hearing, 'words' | 'doubts' | 'turns' | 'measurements'> & {
  hash: string;
  doubts: string;
  turns: string | null;
  measurements: string | null;
};
type WordRow = [id: number, text: string, startMs: number, endMs: number, confidence: number | null, attached: 0 | 1];

/** Appends a transcript and makes it the one in use for its source. */
export function addTranscript(
  database: Database,
  source: Source,
  transcript: Transcript,
  { model, settings, heardAt = new Date().toISOString() }: Origin,
): void {
  database
    .prepare(`
      INSERT INTO source (hash, duration_ms, sample_rate_hz, channels, measurements)
      VALUES (@hash, @durationMs, @sampleRateHz, @channels, @measurements)
      ON CONFLICT (hash) DO UPDATE SET measurements = @measurements`)
    .run({ ...source, measurements: JSON.stringify(source.measurements ?? null) });
  const { language, device, doubts, words, acoustics } = transcript;
  const id = database
    .prepare(`
      INSERT INTO transcript (source_hash, model, language, device, settings, doubts, created_at)
      VALUES (?, ?, ?, ?, ?, ?, ?)`)
    .run(source.hash, model, language, device, settings, JSON.stringify(doubts), heardAt).lastInsertRowid;
  const addWord = database.prepare('INSERT INTO word VALUES (?, ?, ?, ?, ?, ?, ?)');
  for (const [position, word] of words.entries()) {
    addWord.run(id, position, word.text, word.startMs, word.endMs, word.confidence, Number(word.attached));
  }
  if (acoustics) database.prepare('INSERT INTO acoustics VALUES (?, ?)').run(id, acoustics);
  database.prepare('UPDATE source SET transcript_id = ? WHERE hash = ?').run(id, source.hash);
}

export function hasTranscript(database: Database, sourceKey: string, heardAt: string): boolean {
  const select = database.prepare('SELECT 1 FROM transcript WHERE source_hash = ? AND created_at = ?');
  return select.get(sourceKey, heardAt) !== undefined;
}

/** Goes back to earlier transcripts by this model and language (null: any). True if there were some to go back to. */
export function reuseTranscripts(
  database: Database,
  wanted: { model: string | null; language: string | null },
): boolean {
  const { changes } = database
    .prepare(`
      WITH fitting AS (
        SELECT id, source_hash FROM transcript
        WHERE model = coalesce(@model, model) AND language = coalesce(@language, language))
      UPDATE source SET transcript_id = newest.id
      FROM (SELECT max(id) AS id, source_hash FROM fitting GROUP BY source_hash) AS newest
      WHERE newest.source_hash = hash AND transcript_id NOT IN (SELECT id FROM fitting)`)
    .run(wanted);
  return changes > 0;
}

/** The transcript in use for every source, or for some, by source key. */
export function loadHearings(database: Database, only?: readonly string[]): Map<string, Hearing> {
  const where = only ? 'WHERE hash IN (SELECT value FROM json_each(?))' : '';
  const parameters = only ? [JSON.stringify(only)] : [];
  const rows = database
    .prepare<string[], HearingRow>(`
      SELECT hash, id AS transcriptId, duration_ms AS durationMs, model, language, device, doubts, turns, measurements
      FROM source JOIN transcript ON id = source.transcript_id LEFT JOIN voices ON voices.transcript_id = id ${where}`)
    .all(...parameters);
  const byHash = new Map<string, Hearing>();
  const byId = new Map<number, Hearing>();
  for (const { hash, transcriptId, durationMs, model, language, device, doubts, turns, measurements } of rows) {
    const parsed = {
      doubts: JSON.parse(doubts),
      turns: JSON.parse(turns ?? 'null'),
      measurements: JSON.parse(measurements ?? 'null'),
    };
    const hearing: Hearing = { transcriptId, durationMs, model, language, device, words: [], ...parsed };
    byHash.set(hash, hearing);
    byId.set(transcriptId, hearing);
  }
  const words = database
    .prepare<string[], WordRow>(`
      SELECT transcript_id, text, start_ms, end_ms, confidence, attached FROM word
      WHERE transcript_id IN (SELECT transcript_id FROM source ${where}) ORDER BY transcript_id, position`)
    .raw()
    .all(...parameters);
  for (const [id, text, startMs, endMs, confidence, attached] of words) {
    byId.get(id)?.words.push({ text, startMs, endMs, confidence, attached: attached === 1 });
  }
  return byHash;
}

/** Prepared once, since flagging a large project reads thousands. */
export function acousticsReader(database: Database): (transcriptId: number) => Uint8Array | null {
  const select = database
    .prepare<[number], Uint8Array>('SELECT letter_scores FROM acoustics WHERE transcript_id = ?')
    .pluck();
  return (transcriptId) => select.get(transcriptId) ?? null;
}

export function saveTurns(database: Database, transcriptId: number, turns: Turn[]): void {
  database.prepare('INSERT OR IGNORE INTO voices VALUES (?, ?)').run(transcriptId, JSON.stringify(turns));
}
