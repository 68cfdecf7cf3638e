const GROUNDS = ['line', 'take', 'source', 'voices', 'edit', 'region', 'star', 'generation'];

const triggers = GROUNDS.flatMap((table) =>
  ['insert', 'update', 'delete'].map(
    (change) => `
  CREATE TRIGGER ${table}_${change}_drops_answers AFTER ${change} ON ${table} BEGIN DELETE FROM answer; END;`,
  ),
);

export const addAnswers = `
  -- What status last said of a large project. Any change to what takes are worked out from drops it.
  -- Transcripts and decisions need no trigger: they come into use only by a change to source or edit.
  CREATE TABLE answer (
    name TEXT PRIMARY KEY,
    basis TEXT NOT NULL, -- what it depends on outside the database
    json TEXT NOT NULL
  ) STRICT;
  ${triggers.join('')}`;
