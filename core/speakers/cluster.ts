/** Groups phrases into voices, without being told how many there are. */
import { dot } from './likeness.ts';

export type Evidence = {
  /** Between every two phrases; 1 on the diagonal. */
  likeness: readonly Float32Array[];
  /** How far each phrase's likenesses can be trusted, from 0 to 1. */
  weights: readonly number[];
  /** For each phrase, how unlikely a change of voice is just before it. */
  cohesions: readonly number[];
};

/**
 * Two groups are two voices when the distance between them, over the spread inside them, reaches `gap`, and reaches
 * `evidence` once multiplied by their size. Set on development scenes, between one actor's moods and two actors.
 */
const TWO_VOICES = { gap: 0.45, evidence: 0.95 };
/** What a change of voice in the middle of a sentence costs, in units of likeness: about one clear phrase's lead. */
const CHANGE_COST = 0.1;
const MOST_VOICES = 8;
const POWER_STEPS = 60;
const MOST_REFINEMENTS = 8;

type Group = readonly number[];

/** The weighted mean likeness. A phrase's likeness to itself is left out: it is noise agreeing with itself. */
function between({ likeness, weights }: Evidence, a: Group, b: Group): number {
  let [sum, total] = [0, 0];
  for (const one of a) {
    for (const other of b) {
      const weight = one === other ? 0 : (weights[one] ?? 0) * (weights[other] ?? 0);
      sum += weight * (likeness[one]?.[other] ?? 0);
      total += weight;
    }
  }
  return total > 0 ? sum / total : 0;
}

const weightOf = ({ weights }: Evidence, group: Group): number =>
  group.reduce((sum, at) => sum + (weights[at] ?? 0), 0);

/** At least 1 when the groups are two voices. */
function distinctness(evidence: Evidence, a: Group, b: Group): number {
  if (a.length === 0 || b.length === 0) return 0;
  const [withinA, withinB] = [between(evidence, a, a), between(evidence, b, b)];
  const [weightA, weightB] = [weightOf(evidence, a), weightOf(evidence, b)];
  const spread = 1 - (weightA * withinA + weightB * withinB) / (weightA + weightB);
  const gap = (withinA + withinB - 2 * between(evidence, a, b)) / spread;
  const size = (weightA * weightB) / (weightA + weightB);
  return Math.min(gap / TWO_VOICES.gap, (gap * size) / TWO_VOICES.evidence);
}

/** Halves a group along the direction in which its phrases differ most. */
function halve(evidence: Evidence, group: Group): Group[] {
  const roots = Float32Array.from(group, (at) => Math.sqrt(evidence.weights[at] ?? 0));
  const averages = group.map((at) => between(evidence, [at], group));
  const average = between(evidence, group, group);
  const rows = group.map((one, y) =>
    roots.map((root, x) => {
      const centred =
        (evidence.likeness[one]?.[group[x] ?? 0] ?? 0) - (averages[x] ?? 0) - (averages[y] ?? 0) + average;
      // The diagonal shifts all eigenvalues alike, so that the largest positive one wins the power iteration.
      return x === y ? 0.5 : centred * root * (roots[y] ?? 0);
    }),
  );
  let direction: Float32Array = rows.reduce((a, b) => (dot(a, a) >= dot(b, b) ? a : b));
  for (let step = 0; step < POWER_STEPS; step++) {
    const length = Math.sqrt(dot(direction, direction)) || 1;
    const previous = direction;
    direction = Float32Array.from(rows, (row) => dot(row, previous) / length);
  }
  return [true, false].map((side) => group.filter((_, at) => (direction[at] ?? 0) > 0 === side));
}

/** The best voice for each phrase in turn (Viterbi), where a change of voice costs more inside a sentence. */
function reassign(evidence: Evidence, groups: readonly Group[]): Group[] {
  const tightness = groups.map((group) => between(evidence, group, group));
  type Path = { merit: number; voice: number; earlier: Path | null };
  const bestOf = (paths: readonly Path[]): Path | null => paths.toSorted((a, b) => b.merit - a.merit)[0] ?? null;
  let paths: Path[] = [];
  evidence.weights.forEach((weight, phrase) => {
    const best = bestOf(paths);
    const changed = (best?.merit ?? 0) - CHANGE_COST * (evidence.cohesions[phrase] ?? 0);
    paths = groups.map((group, voice) => {
      const fit = weight * (between(evidence, [phrase], group) - (tightness[voice] ?? 0) / 2);
      const same = paths[voice];
      return same && same.merit >= changed
        ? { merit: same.merit + fit, voice, earlier: same }
        : { merit: changed + fit, voice, earlier: best };
    });
  });
  const result = groups.map((): number[] => []);
  let phrase = evidence.weights.length;
  for (let path = bestOf(paths); path; path = path.earlier) result[path.voice]?.push(--phrase);
  return result;
}

function refine(evidence: Evidence, start: readonly Group[]): readonly Group[] {
  let groups = start;
  for (let round = 0; round < MOST_REFINEMENTS; round++) {
    const next = reassign(evidence, groups);
    if (next.join('|') === groups.join('|')) break;
    groups = next;
  }
  return groups;
}

const leastDistinct = (evidence: Evidence, groups: readonly Group[]): number =>
  Math.min(...groups.flatMap((a, at) => groups.slice(at + 1).map((b) => distinctness(evidence, a, b))));

/** Each phrase's voice, counted from 0 in order of first speaking. Adds a voice for as long as all stay distinct. */
export function clusterVoices(evidence: Evidence): number[] {
  const phrases = [...evidence.weights.keys()];
  let groups: readonly Group[] = phrases.length > 0 ? [phrases] : [];
  while (groups.length < MOST_VOICES) {
    const [best] = groups
      .map((group, at, all) => refine(evidence, all.toSpliced(at, 1, ...halve(evidence, group))))
      .map((split) => ({ split, merit: leastDistinct(evidence, split) }))
      .sort((a, b) => b.merit - a.merit);
    if (!best || !(best.merit >= 1)) break;
    groups = best.split;
  }
  const ordered = groups.toSorted((a, b) => Math.min(...a) - Math.min(...b));
  return phrases.map((phrase) => ordered.findIndex((group) => group.includes(phrase)));
}
