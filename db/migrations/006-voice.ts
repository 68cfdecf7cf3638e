export const addVoice = `
  -- One rendering of a piece. Its sound is .wordclock/voice/<hash>.wav, which is written first.
  CREATE TABLE voice_take (
    id INTEGER PRIMARY KEY,
    hash TEXT NOT NULL,
    piece TEXT NOT NULL, -- a hash of the voice and the words
    voice TEXT NOT NULL,
    seed INTEGER NOT NULL,
    spoken TEXT NOT NULL, -- JSON: each word's phonemes
    checked_by TEXT, -- NULL, with the next two, until it is checked
    measured TEXT,
    print BLOB,
    UNIQUE (piece, seed)
  ) STRICT;
  CREATE INDEX voice_take_by_voice ON voice_take (voice, id);

  -- The mean voice print of an actor's recordings, and a hash of which they were.
  CREATE TABLE voice_actor (actor TEXT PRIMARY KEY, basis TEXT NOT NULL, print BLOB NOT NULL) STRICT;

  -- Audio that was assembled for a line. Two lines with the same words and voice have the same audio.
  CREATE TABLE generation (
    source_hash TEXT NOT NULL,
    file TEXT NOT NULL,
    facts TEXT NOT NULL, -- JSON
    PRIMARY KEY (source_hash, file)
  ) STRICT;

  CREATE TABLE voice_run (id INTEGER PRIMARY KEY, pieces TEXT NOT NULL) STRICT;`;
