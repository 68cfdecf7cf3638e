export const addProject = `
  CREATE TABLE line (
    key INTEGER PRIMARY KEY,
    position INTEGER, -- NULL once cut from the script; kept, since decisions may name it and it may come back
    id TEXT NOT NULL,
    label TEXT,
    scope TEXT NOT NULL,
    speaker TEXT,
    direction TEXT,
    language TEXT,
    text TEXT NOT NULL
  ) STRICT;

  CREATE TABLE take (
    id INTEGER PRIMARY KEY,
    file TEXT NOT NULL,
    source_hash TEXT NOT NULL,
    stamp TEXT, -- the file's size and times when it was hashed; NULL while the file is gone
    problem TEXT -- JSON: why it could not be transcribed
  ) STRICT;

  CREATE TABLE source (
    hash TEXT PRIMARY KEY,
    duration_ms INTEGER NOT NULL CHECK (duration_ms >= 0),
    sample_rate_hz INTEGER NOT NULL,
    channels INTEGER NOT NULL,
    transcript_id INTEGER REFERENCES transcript (id) -- the one in use
  ) STRICT;

  CREATE TABLE transcript (
    id INTEGER PRIMARY KEY,
    source_hash TEXT NOT NULL REFERENCES source (hash),
    model TEXT NOT NULL,
    language TEXT NOT NULL,
    device TEXT NOT NULL,
    settings TEXT NOT NULL, -- JSON
    doubts TEXT NOT NULL, -- JSON: where sound and words disagree
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
  ) STRICT;
  CREATE INDEX transcript_by_source ON transcript (source_hash);

  CREATE TABLE word (
    transcript_id INTEGER NOT NULL REFERENCES transcript (id),
    position INTEGER NOT NULL,
    text TEXT NOT NULL,
    start_ms INTEGER NOT NULL CHECK (start_ms >= 0),
    end_ms INTEGER NOT NULL CHECK (end_ms >= start_ms),
    confidence REAL CHECK (confidence BETWEEN 0 AND 1),
    attached INTEGER NOT NULL CHECK (attached IN (0, 1)), -- 1 when no space goes before it
    PRIMARY KEY (transcript_id, position)
  ) STRICT, WITHOUT ROWID;

  -- Apart from transcript, so that opening a project does not page through the blobs.
  CREATE TABLE acoustics (
    transcript_id INTEGER PRIMARY KEY REFERENCES transcript (id),
    letter_scores BLOB NOT NULL
  ) STRICT;

  CREATE TABLE voices (
    transcript_id INTEGER PRIMARY KEY REFERENCES transcript (id),
    turns TEXT NOT NULL -- JSON
  ) STRICT;

  CREATE TRIGGER transcript_is_raw BEFORE UPDATE ON transcript
  BEGIN SELECT RAISE(ABORT, 'Transcripts are read-only; record a decision.'); END;
  CREATE TRIGGER transcript_is_kept BEFORE DELETE ON transcript
  BEGIN SELECT RAISE(ABORT, 'Transcripts are never deleted.'); END;
  CREATE TRIGGER word_is_raw BEFORE UPDATE ON word
  BEGIN SELECT RAISE(ABORT, 'Heard words are read-only; record a decision.'); END;
  CREATE TRIGGER word_is_kept BEFORE DELETE ON word
  BEGIN SELECT RAISE(ABORT, 'Heard words are never deleted.'); END;

  CREATE TABLE scoring (
    take_id INTEGER PRIMARY KEY REFERENCES take (id),
    text TEXT NOT NULL,
    lines_digest TEXT NOT NULL,
    candidates TEXT NOT NULL -- JSON: valid for that text against those lines
  ) STRICT;

  -- One step of undo. An undone edit is dropped, not deleted, when a new edit ends its chance of a redo.
  CREATE TABLE edit (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('done', 'undone', 'dropped')),
    settings TEXT, -- JSON: the settings that it changed, before and after
    created_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%fZ'))
  ) STRICT;
  CREATE INDEX edit_by_state ON edit (state, id);

  -- A subject's decision is the value from its newest edit that is done.
  CREATE TABLE decision (
    id INTEGER PRIMARY KEY,
    edit_id INTEGER NOT NULL REFERENCES edit (id),
    subject TEXT NOT NULL CHECK (subject IN ('take', 'line')),
    subject_id INTEGER NOT NULL,
    value TEXT NOT NULL -- JSON
  ) STRICT;
  CREATE INDEX decision_by_edit ON decision (edit_id);
  CREATE INDEX decision_by_subject ON decision (subject, subject_id);`;
