import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';
import { StudioError } from '../../core/problem.ts';

export type Tensor = { dims: number[]; data: Float32Array };

export type Weights = Pick<Checkpoint, 'has' | 'read'>;

/** Real headers are under 200 kB. */
const MAX_HEADER_BYTES = 16_000_000;
const Entry = z.object({
  dtype: z.enum(['F32', 'F16', 'BF16']),
  shape: z.array(z.int().nonnegative()),
  data_offsets: z.tuple([z.int().nonnegative(), z.int().nonnegative()]),
});

/** A safetensors file, read one tensor at a time so that large-v3 never has to fit in memory. */
export class Checkpoint implements Disposable {
  readonly #path: string;
  readonly #file: number;
  readonly #header: Record<string, unknown>;
  readonly #dataAt: number;

  constructor(path: string) {
    this.#path = path;
    this.#file = openSync(path, 'r');
    try {
      const headerBytes = Number(new DataView(this.#bytes(0, 8)).getBigUint64(0, true));
      if (headerBytes > MAX_HEADER_BYTES) throw new Error('it has no safetensors header');
      this.#header = z
        .record(z.string(), z.unknown())
        .parse(JSON.parse(Buffer.from(this.#bytes(8, headerBytes)).toString()));
      this.#dataAt = 8 + headerBytes;
    } catch (error) {
      closeSync(this.#file);
      throw this.#damaged(error);
    }
  }

  has(name: string): boolean {
    return name in this.#header;
  }

  read(name: string): Tensor {
    try {
      if (!this.has(name)) throw new Error(`it has no ${name}`);
      const {
        dtype,
        shape,
        data_offsets: [from, to],
      } = Entry.parse(this.#header[name]);
      const bytes = this.#bytes(this.#dataAt + from, to - from);
      if (dtype === 'F32') return { dims: shape, data: new Float32Array(bytes) };
      if (dtype === 'F16') return { dims: shape, data: new Float32Array(new Float16Array(bytes)) };
      return {
        dims: shape,
        data: new Float32Array(new Uint32Array(new Uint16Array(bytes)).map((bits) => bits << 16).buffer),
      };
    } catch (error) {
      throw this.#damaged(error);
    }
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }

  #bytes(at: number, length: number): ArrayBuffer {
    if (at + length > fstatSync(this.#file).size) throw new Error('it is cut short');
    const bytes = new Uint8Array(length);
    readSync(this.#file, bytes, 0, length, at);
    return bytes.buffer;
  }

  #damaged(cause: unknown): StudioError {
    const reason = cause instanceof z.ZodError ? 'its tensors are not plain floating point' : (cause as Error).message;
    const fix = 'Delete the file and fetch or export it again.';
    return new StudioError(
      { code: 'model-damaged', message: `${this.#path} cannot be used: ${reason}.`, fix },
      { cause },
    );
  }
}
