import { Plus, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { lexiconEntrySchema } from '../../core/voice/settings.ts';
import { call } from '../client.ts';
import { Dialog } from '../controls/Dialog.tsx';
import { openProject } from '../state/project.ts';

const COLUMNS = {
  word: ['Word, phrase or stem*', 'Capt.'],
  say: ['Say instead', 'Captain'],
  phonemes: ['Phonemes (IPA)', 'ˈkæptɪn'],
  stress: ['Stressed vowel', '1'],
  language: ['Language', 'any'],
} as const;
type Column = keyof typeof COLUMNS;
type Draft = Partial<Record<Column, string>> & { id: number };
const NAMES = Object.keys(COLUMNS) as Column[];

function draftsFor(word: string): Draft[] {
  const saved = openProject().settings.voice.lexicon.map((entry, id) => ({
    ...entry,
    stress: entry.stress?.toString(),
    id,
  }));
  const known = saved.find((entry) => entry.word.toLowerCase() === word.toLowerCase());
  return [known ?? { id: saved.length, word }, ...saved.filter((entry) => entry !== known)];
}

/** Null for a row that was left empty. */
function entryOf(draft: Draft): ReturnType<typeof lexiconEntrySchema.safeParse> | null {
  const filled = NAMES.filter((name) => draft[name]?.trim()).map((name) => [
    name,
    name === 'stress' ? Number(draft[name]) : draft[name],
  ]);
  return filled.length > 0 ? lexiconEntrySchema.safeParse(Object.fromEntries(filled)) : null;
}

function faultOf(draft: Draft): string | null {
  const [issue] = entryOf(draft)?.error?.issues ?? [];
  if (!issue) return null;
  if (issue.path[0] === 'word') return 'Every entry needs a word.';
  return `${draft.word}: ${issue.path[0] === 'stress' ? 'the stressed vowel is a number from 1' : issue.message}.`;
}

/** `word` starts a new entry, or brings its entry to the top. */
export function LexiconDialog({ word = '' }: { word?: string }): ReactNode {
  const [drafts, setDrafts] = useState(() => draftsFor(word));
  const [fault] = drafts.flatMap((draft) => faultOf(draft) ?? []);
  const lexicon = drafts.flatMap((draft) => entryOf(draft)?.data ?? []).sort((a, b) => a.word.localeCompare(b.word));
  const edit = (id: number, name: Column, value: string): void =>
    setDrafts(drafts.map((draft) => (draft.id === id ? { ...draft, [name]: value } : draft)));
  return (
    <Dialog title="Lexicon" wide onSubmit={() => call('saveLexicon', { lexicon })}>
      <p className="muted">
        Entries change what is said, never the subtitles. Only the pieces that they change are rendered again.
      </p>
      <div className="lexicon">
        {NAMES.map((name) => (
          <span key={name} className="caption">
            {COLUMNS[name][0]}
          </span>
        ))}
        {drafts.map((draft, index) => (
          <div key={draft.id}>
            {NAMES.map((name) => (
              <input
                key={name}
                aria-label={`${COLUMNS[name][0]}, entry ${index + 1}`}
                placeholder={draft.word && name !== 'language' ? undefined : COLUMNS[name][1]}
                spellCheck={false}
                value={draft[name] ?? ''}
                onChange={({ target }) => edit(draft.id, name, target.value)}
              />
            ))}
            <button
              type="button"
              className="quiet"
              aria-label={`Remove entry ${index + 1}`}
              onClick={() => setDrafts(drafts.filter((other) => other !== draft))}
            >
              <Trash2 aria-hidden="true" />
            </button>
          </div>
        ))}
      </div>
      <footer className="row">
        <button
          type="button"
          onClick={() => setDrafts([{ id: Math.max(0, ...drafts.map(({ id }) => id)) + 1 }, ...drafts])}
        >
          <Plus aria-hidden="true" />
          Add an entry
        </button>
        <span className="grow clip warn" role="status">
          {fault}
        </span>
        <button type="submit" className="primary" disabled={fault !== undefined}>
          Save
        </button>
      </footer>
    </Dialog>
  );
}
