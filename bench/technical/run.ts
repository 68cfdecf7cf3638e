import { parseArgs } from 'node:util';
import type { Flag } from '../../core/flag.ts';
import { technicalFlags } from '../../core/technical/flags.ts';
import { type Measurements, measure, STEP_MS } from '../../core/technical/measurements.ts';
import type { Block } from '../../studio/audio/formats/format.ts';
import { Meter } from '../../studio/audio/meter.ts';
import { convertClip, loadClips, type SetName } from '../corpus/debian.ts';

const SETS: SetName[] = ['drascula', 'asterisk-en', 'fillets-nl', 'shouts'];
/** A planted cut falls where there is speech: within this of the take's loudness. */
const SPEECH_WITHIN_DB = 15;
/** A hard trim: for speech at -20 dB, everything under -40 dB goes. */
const TRIM_BELOW_DB = 20;

type Sound = { block: Block; sampleRateHz: number };
type Sample = Sound & { speaker: string };

function metered({ block, sampleRateHz }: Sound): Meter {
  const meter = new Meter({ sampleRateHz, channels: block.length, frames: block[0]?.length ?? 0 });
  meter.add(block);
  return meter;
}

const measured = (sound: Sound): Measurements => measure(metered(sound).readings);

/** Evenly spaced through the set, at each clip's own rate and channels. */
function samplesOf(set: SetName, count: number): Sample[] {
  const clips = loadClips(set).filter(({ text }) => text !== '');
  const stride = Math.max(1, Math.floor(clips.length / count));
  return clips
    .filter((_, index) => index % stride === 0)
    .slice(0, count)
    .map((clip) => {
      // Sun's AU has a fixed header: where the data starts, then at 16 the rate and the channels.
      const au = convertClip(clip, ['-c:a', 'pcm_f32be', '-f', 'au', '-']);
      const [start, sampleRateHz, channels] = [au.readUInt32BE(4), au.readUInt32BE(16), au.readUInt32BE(20)];
      const length = Math.floor((au.length - start) / 4 / channels);
      const block = Array.from({ length: channels }, (_, channel) =>
        Float32Array.from({ length }, (_, frame) => au.readFloatBE(start + 4 * (frame * channels + channel))),
      );
      return { block, sampleRateHz, speaker: clip.speaker };
    });
}

/** A frame inside the speech, `share` of the way through it. */
function speechAt(sound: Sound, share: number): number {
  const { readings } = metered(sound);
  const least = 10 ** (((measure(readings).loudnessDb ?? 0) - SPEECH_WITHIN_DB) / 20);
  const steps = [...readings.rms.keys()].filter((step) => (readings.rms[step] ?? 0) > least);
  return Math.round((((steps[Math.floor(steps.length * share)] ?? 0) + 0.5) * STEP_MS * sound.sampleRateHz) / 1000);
}

/** As an editor's "strip silence" leaves it: nothing before the first sound or after the last, and no padding. */
function trimmed(sound: Sound): Block {
  const least = 10 ** (((measured(sound).loudnessDb ?? 0) - TRIM_BELOW_DB) / 20);
  const isSound = (sample: number): boolean => Math.abs(sample) > least;
  const [first = new Float32Array()] = sound.block;
  return sound.block.map((channel) => channel.subarray(first.findIndex(isSound), first.findLastIndex(isSound) + 1));
}

function overdriven(sound: Sound, byDb: number): Block {
  const gain = 10 ** (byDb / 20) / Math.max(...metered(sound).readings.peaks);
  return sound.block.map((channel) => channel.map((sample) => Math.max(-1, Math.min(1, sample * gain))));
}

const FAULTS: Record<string, [Flag['reason'], (sound: Sound) => Block]> = {
  'clipped 6 dB': ['clipping', (sound) => overdriven(sound, 6)],
  'clipped 12 dB': ['clipping', (sound) => overdriven(sound, 12)],
  'start cut': ['cut-off', (sound) => sound.block.map((channel) => channel.subarray(speechAt(sound, 0.1)))],
  'tail cut': ['cut-off', (sound) => sound.block.map((channel) => channel.subarray(0, speechAt(sound, 0.9)))],
  'dead channel': ['dead-channel', ({ block: [left = new Float32Array()] }) => [left, left.map(() => 0)]],
  '15 dB quiet': [
    'loudness',
    ({ block }) => block.map((channel) => channel.map((sample) => sample * 10 ** (-15 / 20))),
  ],
};

/** How often shipped game audio is flagged, and how often a planted fault is found: `--takes N` a set. */
export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({ args, options: { takes: { type: 'string', default: '200' } } });
  const table: Record<string, Record<string, string>> = {};
  for (const set of SETS) {
    const samples = samplesOf(set, Number(values.takes));
    const usual = new Map(
      [...Map.groupBy(samples, ({ speaker }) => speaker)].map(([speaker, own]) => {
        const levels = own.flatMap((sample) => measured(sample).loudnessDb ?? []).sort((a, b) => a - b);
        return [speaker, levels.length < 5 ? null : (levels[levels.length >> 1] ?? null)];
      }),
    );
    const share = (
      label: string,
      reason: Flag['reason'] | null,
      change = (sound: Sound): Block => sound.block,
    ): void => {
      const flagged = samples.filter((sample) => {
        const flags = technicalFlags(
          measured({ ...sample, block: change(sample) }),
          { startMs: 0, endMs: 0 },
          usual.get(sample.speaker) ?? null,
        );
        return flags.some((flag) => flag.reason === (reason ?? flag.reason));
      });
      table[label] = { ...table[label], [set]: `${flagged.length} of ${samples.length}` };
    };
    share('as shipped: any flag', null);
    for (const reason of ['clipping', 'cut-off', 'dead-channel', 'loudness'] as const)
      share(`as shipped: ${reason}`, reason);
    share('trimmed hard: cut-off', 'cut-off', trimmed);
    for (const [label, [reason, change]] of Object.entries(FAULTS)) share(`planted: ${label}`, reason, change);
  }
  console.table(table);
}
