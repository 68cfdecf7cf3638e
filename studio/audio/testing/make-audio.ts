import { createMp3Encoder, createOggEncoder } from 'wasm-media-encoders';

export type Pcm = { rate: number; channels: Float32Array[] };

/** Faint tones with one 4 ms burst, whose place shows any shift in time. */
export function clickAt(clickSeconds: number, seconds: number, rate = 48_000): Float32Array {
  const samples = new Float32Array(Math.round(seconds * rate));
  for (let i = 0; i < samples.length; i++) {
    const offset = i / rate - clickSeconds;
    const burst = Math.abs(offset) < 0.002 ? Math.cos((Math.PI * offset) / 0.004) ** 2 : 0;
    samples[i] = 0.02 * Math.sin((2 * Math.PI * 310 * i) / rate) + 0.8 * burst * Math.cos(2 * Math.PI * 1000 * offset);
  }
  return samples;
}

export const tone = (hz: number, seconds: number, rate = 48_000) =>
  Float32Array.from({ length: Math.round(seconds * rate) }, (_, i) => 0.5 * Math.sin((2 * Math.PI * hz * i) / rate));

export const peakMs = (samples: Float32Array, rate: number) =>
  (1000 * samples.reduce((best, sample, i) => (sample > (samples[best] ?? 0) ? i : best), 0)) / rate;

export const rms = (samples: Float32Array) => Math.sqrt(samples.reduce((sum, x) => sum + x * x, 0) / samples.length);

function chunk(id: string, body: Buffer, size = body.length) {
  const header = Buffer.from(`${id}....`);
  header.writeUInt32LE(size, 4);
  return Buffer.concat([header, body, Buffer.alloc(body.length % 2)]);
}

export type WavForm = {
  bits?: number;
  float?: boolean;
  extensible?: boolean;
  broadcast?: boolean;
  rf64?: boolean;
  piped?: boolean;
};

export function wav({ rate, channels }: Pcm, { bits = 16, float, extensible, broadcast, rf64, piped }: WavForm = {}) {
  const width = bits / 8;
  const data = Buffer.alloc((channels[0]?.length ?? 0) * channels.length * width);
  channels.forEach((channel, index) => {
    channel.forEach((sample, i) => {
      const at = (i * channels.length + index) * width;
      const whole = Math.round(sample * (2 ** (bits - 1) - 1));
      if (float && bits === 32) data.writeFloatLE(sample, at);
      else if (float) data.writeDoubleLE(sample, at);
      else if (bits === 8) data.writeUInt8(whole + 128, at);
      else data.writeIntLE(whole, at, width);
    });
  });
  const format = Buffer.alloc(extensible ? 40 : 16);
  format.writeUInt16LE(float ? 3 : 1, extensible ? 24 : 0);
  if (extensible) format.writeUInt16LE(0xfffe, 0);
  if (extensible) format.writeUInt16LE(22, 16);
  format.writeUInt16LE(channels.length, 2);
  format.writeUInt32LE(rate, 4);
  format.writeUInt32LE(rate * channels.length * width, 8);
  format.writeUInt16LE(channels.length * width, 12);
  format.writeUInt16LE(bits, 14);
  const sizes = Buffer.alloc(28);
  sizes.writeBigUInt64LE(BigInt(data.length), 8);
  const unknown = rf64 || piped ? 0xffffffff : undefined;
  const body = Buffer.concat([
    Buffer.from('WAVE'),
    ...(rf64 ? [chunk('ds64', sizes)] : []),
    ...(broadcast ? [chunk('bext', Buffer.alloc(603, 'x'))] : []),
    chunk('fmt ', format),
    chunk('data', data, unknown),
    ...(broadcast ? [chunk('iXML', Buffer.alloc(4001, 'x'))] : []),
  ]);
  return chunk(rf64 ? 'RF64' : 'RIFF', body, unknown);
}

function crc(bytes: Buffer, width: number, polynomial: number) {
  let sum = 0;
  for (const byte of bytes) {
    sum ^= byte << (width - 8);
    for (let bit = 0; bit < 8; bit++) sum = ((sum << 1) ^ (sum >> (width - 1) ? polynomial : 0)) % 2 ** width;
  }
  return sum;
}

/** Sixteen bits in verbatim subframes, which every decoder must take. */
export function flac({ rate, channels }: Pcm) {
  const size = 4096;
  const frames = channels[0]?.length ?? 0;
  const head = Buffer.alloc(42);
  head.write('fLaC\x80\x00\x00\x22\x10\x00\x10\x00', 'latin1');
  head.writeUInt32BE(rate * 4096 + ((channels.length - 1) << 9) + (15 << 4), 18);
  head.writeUInt32BE(frames, 22);
  const parts = [head];
  for (let first = 0; first < frames; first += size) {
    const last = Math.min(size, frames - first) - 1;
    const number = Buffer.from(String.fromCodePoint(first / size));
    const header = Buffer.from([0xff, 0xf8, 0x70, ((channels.length - 1) << 4) | 8, ...number, last >> 8, last & 255]);
    const subframes = channels.flatMap((channel) => [
      Buffer.from([2]),
      Buffer.from(Int16Array.from(channel.subarray(first, first + size), (x) => Math.round(x * 32767)).buffer).swap16(),
    ]);
    const frame = Buffer.concat([header, Buffer.from([crc(header, 8, 0x07)]), ...subframes]);
    const sum = crc(frame, 16, 0x8005);
    parts.push(frame, Buffer.from([sum >> 8, sum & 255]));
  }
  return Buffer.concat(parts);
}

async function encode(create: typeof createMp3Encoder | typeof createOggEncoder, { rate, channels }: Pcm) {
  const encoder = await create();
  encoder.configure({ sampleRate: rate, channels: channels.length as 1 | 2, vbrQuality: 5 });
  const parts = [];
  for (let at = 0; at < (channels[0]?.length ?? 0); at += 16_384) {
    parts.push(Buffer.from(encoder.encode(channels.map((channel) => channel.subarray(at, at + 16_384)))));
  }
  return Buffer.concat([...parts, encoder.finalize()]);
}

export const ogg = (pcm: Pcm) => encode(createOggEncoder, pcm);

/** Variable bitrate, with no frame that states its length or delay. */
export const mp3 = (pcm: Pcm) => encode(createMp3Encoder, pcm);

/** The first frame that LAME's command line adds to 48 kHz mono. */
export function lameFrame(packets: number, delay: number, padding: number) {
  const frame = Buffer.alloc(384);
  frame.writeUInt32BE(0xfffb94c4);
  frame.write('Xing\x00\x00\x00\x01', 21, 'latin1');
  frame.writeUInt32BE(packets, 29);
  frame.write('LAME3.100', 33);
  frame.writeUIntBE(delay * 4096 + padding, 54, 3);
  return frame;
}

/** Sixteen bits: big-endian AIFF, or little-endian AIFF-C as macOS writes it. */
export function aiff(pcm: Pcm, form?: 'sowt') {
  const part = (id: string, body: Buffer) => {
    const whole = chunk(id, body);
    whole.writeUInt32BE(body.length, 4);
    return whole;
  };
  const sound = wav(pcm).subarray(44);
  const common = Buffer.alloc(form ? 24 : 18);
  common.writeUInt16BE(pcm.channels.length, 0);
  common.writeUInt32BE(sound.length / 2 / pcm.channels.length, 2);
  common.writeUInt16BE(16, 6);
  common.writeUInt16BE(16_383 + 15, 8);
  common.writeUInt16BE(pcm.rate, 10);
  if (form) common.write(form, 18);
  const data = Buffer.concat([Buffer.alloc(8), form ? sound : sound.swap16()]);
  return part('FORM', Buffer.concat([Buffer.from(form ? 'AIFC' : 'AIFF'), part('COMM', common), part('SSND', data)]));
}
