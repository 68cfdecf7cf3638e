import type { FlagReason } from '../core/flag.ts';
import type { Line } from '../core/line.ts';
import type { Match } from '../core/match.ts';
import type { Problem } from '../core/problem.ts';
import { needsListening } from '../core/review/severity.ts';
import type { Take } from '../core/take.ts';
import { type LineState, lineStates } from '../core/takes/coverage.ts';
import type { TakeRecord } from '../core/takes/record.ts';
import { summarise, takeName } from '../core/takes/summary.ts';
import { type Device, textOf } from '../core/transcript.ts';
import type { Project } from './project/project.ts';

type Seconds = { start: number; end: number };

export type StatusTake = Seconds &
  Pick<Take, 'file' | 'kind' | 'scope' | 'role' | 'review' | 'language' | 'starred' | 'generated'> & {
    /** The file, and for a region of a long recording its time too. */
    name: string;
    text: string;
    words: (Seconds & { text: string; confidence: number })[];
    line: string | null;
    match: Match['state'];
    candidates: { line: string; score: number; rawScore: number }[];
    flags: { reason: FlagReason; firstWord: number | null; lastWord: number | null; detail: string; listen: boolean }[];
    model: string | null;
    device: Device | null;
    problem: Problem | null;
  };

/** What `wordclock status --json` prints. People script against it, so fields are added, never changed. */
export type Status = {
  lines: (Pick<Line, 'id' | 'scope' | 'speaker' | 'direction' | 'text'> & { state: LineState })[];
  takes: StatusTake[];
  /** Older versions of files, which nothing uses. */
  superseded: string[];
  /** The slates, false starts and chatter of long recordings. */
  aside: (Seconds & { file: string; text: string })[];
};

export function statusOf(project: Project): Status {
  const { byId, lineByKey } = project.derivation;
  const entries = [...byId.values()];
  const summaries = entries.map(({ take, record }) => summarise(take, record.problem));
  const states = lineStates(project.lines, summaries, project.linePickups);
  return {
    lines: project.lines.map(({ key, id, scope, speaker, direction, text }) => {
      return { id, scope, speaker, direction, text, state: states.get(key) ?? 'missing' };
    }),
    takes: entries
      .filter(({ standing }) => standing !== 'superseded')
      .map(({ take, record }) => statusOfTake(take, record, lineByKey)),
    superseded: entries
      .filter(({ standing, take }) => standing === 'superseded' && !take.aside)
      .map(({ take }) => take.file),
    aside: project.takes
      .filter((take) => take.aside)
      .map(({ file, startMs, endMs, words }) => ({
        file,
        start: startMs / 1000,
        end: endMs / 1000,
        text: textOf(words),
      })),
  };
}

function statusOfTake(take: Take, record: TakeRecord, lineByKey: ReadonlyMap<number, Line>): StatusTake {
  const { file, kind, scope, role, review, language } = take;
  return {
    file,
    name: takeName(take),
    start: take.startMs / 1000,
    end: take.endMs / 1000,
    kind,
    scope,
    language,
    text: textOf(take.words),
    words: take.words.map(({ text, startMs, endMs, confidence }) => {
      // A word that a person typed is certain.
      return { text, start: startMs / 1000, end: endMs / 1000, confidence: confidence ?? 1 };
    }),
    line: take.line?.id ?? null,
    match: take.match.state,
    role,
    review,
    starred: take.starred,
    generated: take.generated,
    candidates: take.match.candidates.flatMap(({ lineKey, score, rawScore }) => {
      const line = lineByKey.get(lineKey);
      return line ? { line: line.id, score, rawScore } : [];
    }),
    flags: take.flags.map((flag) => {
      const { reason, firstWord, lastWord, detail } = flag;
      return { reason, firstWord, lastWord, detail, listen: needsListening(flag) };
    }),
    model: record.hearing?.model ?? null,
    device: record.hearing?.device ?? null,
    problem: record.problem,
  };
}
