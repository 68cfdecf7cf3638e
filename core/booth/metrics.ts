import type { Device } from '../transcript.ts';

/** `latencyMs` counts from the end of the speech. `queue` is what still waits behind this. */
type Cost = { characters: number; modelMs: number; latencyMs: number; queue: number };

export type Metric =
  | (Cost & { kind: 'chunk' | 'reused chunk' | 'draft'; audioMs: number; dropped: number })
  | (Cost & { kind: 'translation' | 'reused translation' | 'draft translation' });

export type Latency = { count: number; p50Ms: number; p90Ms: number };

export type EngineFacts = {
  model: string;
  device: Device;
  /** The frames that stand in for the 30 s window's padding, of 1,500. */
  paddingFrames: number;
  attention: string;
};

export type Summary = {
  /** Null when the model never loaded. */
  engine: EngineFacts | null;
  dropped: Record<'blocks' | 'chunks' | 'lines', number>;
  reused: Record<'chunks' | 'translations', number>;
  latency: Record<'chunks' | 'drafts' | 'translations', Latency>;
};

/** By nearest rank, so each is a latency that really occurred. */
export function latencyOf(latenciesMs: readonly number[]): Latency {
  const sorted = latenciesMs.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(sorted.length * share) - 1] ?? 0;
  return { count: sorted.length, p50Ms: at(0.5), p90Ms: at(0.9) };
}

export function summariseMetrics(metrics: readonly Metric[]): Pick<Summary, 'reused' | 'latency'> {
  const of = (...kinds: Metric['kind'][]): Latency =>
    latencyOf(metrics.filter(({ kind }) => kinds.includes(kind)).map(({ latencyMs }) => latencyMs));
  return {
    reused: { chunks: of('reused chunk').count, translations: of('reused translation').count },
    latency: {
      chunks: of('chunk', 'reused chunk'),
      drafts: of('draft'),
      translations: of('translation', 'reused translation'),
    },
  };
}

const seconds = (ms: number): string => `${(ms / 1000).toFixed(2)} s`;

export function describeMetric(metric: Metric): string {
  const { kind, characters, modelMs, latencyMs, queue } = metric;
  const [model, latency] = [`model ${seconds(modelMs)}`, `latency ${seconds(latencyMs)}`];
  if (!('audioMs' in metric)) return `${kind}: ${characters} characters, ${model}, ${latency}, queue ${queue}`;
  const speed = `audio ${seconds(metric.audioMs)}, ${model}, RTF ${(modelMs / metric.audioMs).toFixed(2)}`;
  return `${kind}: ${speed}, ${latency}, queue ${queue}, dropped ${metric.dropped}, ${characters} characters`;
}

export const describeEngine = ({ model, device, paddingFrames, attention }: EngineFacts): string =>
  `model ${model}, device ${device}, audio context chunk + up to ${paddingFrames} frames, attention ${attention}`;

export function describeSummary({ engine, dropped, reused, latency }: Summary): string[] {
  return [
    engine ? describeEngine(engine) : 'no model was loaded',
    `dropped: blocks ${dropped.blocks}, chunks ${dropped.chunks}, lines to translate ${dropped.lines}`,
    `reused: chunks ${reused.chunks}, translations ${reused.translations}`,
    ...Object.entries(latency)
      .filter(([, { count }]) => count > 0)
      .map(
        ([name, { count, p50Ms, p90Ms }]) => `${name}: ${count}, latency p50 ${seconds(p50Ms)}, p90 ${seconds(p90Ms)}`,
      ),
  ];
}
