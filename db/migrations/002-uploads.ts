export const addUploads = `
  -- One attempt to create an asset. Rows are never deleted from the live ledger.
  CREATE TABLE upload (
    ledger TEXT NOT NULL CHECK (ledger IN ('live', 'rehearsal')),
    id TEXT NOT NULL, -- random, so that the journals of two machines merge
    revision INTEGER NOT NULL,
    audio TEXT NOT NULL, -- hash of the decoded sound
    group_id TEXT NOT NULL,
    file TEXT NOT NULL,
    name TEXT NOT NULL,
    sent_at TEXT NOT NULL,
    state TEXT NOT NULL,
    operation TEXT,
    asset_id TEXT,
    detail TEXT,
    PRIMARY KEY (ledger, id)
  ) STRICT;

  -- What a region of a source decodes to, so that each is decoded for planning only once.
  CREATE TABLE clip (
    key TEXT PRIMARY KEY, -- source hash and span
    audio TEXT NOT NULL,
    facts TEXT -- JSON; NULL for a clip known only from the lock file
  ) STRICT;`;
