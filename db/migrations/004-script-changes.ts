export const addScriptChanges = `
  ALTER TABLE line ADD COLUMN earlier_texts TEXT; -- JSON: its former wordings, newest first; NULL if never reworded

  -- What the last import that changed anything did.
  CREATE TABLE script_change (
    position INTEGER PRIMARY KEY,
    kind TEXT NOT NULL CHECK (kind IN ('added', 'changed', 'cut')),
    line_id TEXT NOT NULL,
    text_before TEXT,
    text_after TEXT
  ) STRICT;`;
