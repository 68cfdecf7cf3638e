export const addBooth = `
  -- A read that the director starred. Held by time, so that it stays with the sound however the recording is cut.
  CREATE TABLE star (
    recording TEXT NOT NULL, -- the file that the Booth was writing
    source_hash TEXT, -- NULL until that file is finished
    start_ms INTEGER NOT NULL CHECK (start_ms >= 0),
    end_ms INTEGER NOT NULL CHECK (end_ms > start_ms)
  ) STRICT;

  -- Kept by wording, so that a subtitle that is edited loses a translation that no longer fits it.
  CREATE TABLE translation (
    language TEXT NOT NULL,
    original TEXT NOT NULL,
    text TEXT NOT NULL,
    approved INTEGER NOT NULL CHECK (approved IN (0, 1)),
    PRIMARY KEY (language, original)
  ) STRICT;`;
