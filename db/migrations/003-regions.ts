export const addRegions = `
  -- A take that is part of a long recording. Its row in take only lends it an id: the file is the recording's.
  -- It is heard alone, so its transcripts are filed in source under "hash@start-end".
  CREATE TABLE region (
    take_id INTEGER PRIMARY KEY REFERENCES take (id),
    recording_id INTEGER NOT NULL REFERENCES take (id),
    start_ms INTEGER NOT NULL CHECK (start_ms >= 0),
    end_ms INTEGER NOT NULL CHECK (end_ms > start_ms),
    label TEXT,
    aside INTEGER NOT NULL CHECK (aside IN (0, 1)),
    by_hand INTEGER NOT NULL CHECK (by_hand IN (0, 1))
  ) STRICT;

  -- Files that have been searched for several takes, whatever was found.
  CREATE TABLE searched (take_id INTEGER PRIMARY KEY REFERENCES take (id)) STRICT;

  CREATE TABLE peaks (
    source_hash TEXT PRIMARY KEY,
    duration_ms INTEGER NOT NULL,
    levels BLOB NOT NULL -- a 32-bit float for each 10 ms
  ) STRICT;

  ALTER TABLE source ADD COLUMN measurements TEXT; -- JSON: clipping, levels and loudness

  -- The list of takes as it last stood, which a large project opens on.
  CREATE TABLE last_list (id INTEGER PRIMARY KEY CHECK (id = 1), takes TEXT NOT NULL) STRICT;`;
