/** SmolLM2-135M-Instruct, converted to GGUF from its makers' weights. It translates badly, but it is real and quick. */
import { existsSync, mkdirSync, readFileSync, renameSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { draftPath } from '../../draft.ts';
import { homeFolder } from '../../home.ts';
import { fetchHubModel } from '../../hub.ts';
import { Checkpoint } from '../../onnx/safetensors.ts';

const MODEL = {
  name: 'SmolLM2',
  repo: 'HuggingFaceTB/SmolLM2-135M-Instruct',
  files: ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'],
};
const LAYER_TENSORS = {
  attn_norm: 'input_layernorm',
  attn_q: 'self_attn.q_proj',
  attn_k: 'self_attn.k_proj',
  attn_v: 'self_attn.v_proj',
  attn_output: 'self_attn.o_proj',
  ffn_norm: 'post_attention_layernorm',
  ffn_gate: 'mlp.gate_proj',
  ffn_up: 'mlp.up_proj',
  ffn_down: 'mlp.down_proj',
};
const VALUE_TYPES = { u32: 4, i32: 5, f32: 6, text: 8, list: 9 };
const TOKEN_TYPES = { normal: 1, control: 3 };
const ALIGNMENT = 32;

const bytesOf = (array: ArrayBufferView) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
const u32 = (value: number) => bytesOf(Uint32Array.of(value));
const u64 = (value: number) => bytesOf(BigUint64Array.of(BigInt(value)));
const text = (value: string) => Buffer.concat([u64(Buffer.byteLength(value)), Buffer.from(value)]);
const aligned = (bytes: Buffer) => Buffer.concat([bytes], Math.ceil(bytes.length / ALIGNMENT) * ALIGNMENT);

const whole = (value: number) => [u32(VALUE_TYPES.u32), u32(value)];
const real = (value: number) => [u32(VALUE_TYPES.f32), bytesOf(Float32Array.of(value))];
const string = (value: string) => [u32(VALUE_TYPES.text), text(value)];
const list = (type: number, items: Buffer[]) => [
  u32(VALUE_TYPES.list),
  u32(type),
  u64(items.length),
  Buffer.concat(items),
];

/** Transformers rotates a head's two halves against each other, and llama.cpp its neighbouring rows. */
function interleaveHalves(data: Float32Array, columns: number, headSize: number) {
  const result = new Float32Array(data.length);
  for (let row = 0; row < data.length / columns; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + ((inHead & 1) * headSize) / 2;
    result.set(data.subarray(from * columns, (from + 1) * columns), row * columns);
  }
  return result;
}

function convert(folder: string) {
  const [config, tokenizer, { chat_template }] = MODEL.files
    .slice(0, 3)
    .map((file) => JSON.parse(readFileSync(join(folder, file), 'utf8')));
  const tokens = Object.keys(tokenizer.model.vocab).sort((a, b) => tokenizer.model.vocab[a] - tokenizer.model.vocab[b]);
  const special = new Set(tokenizer.added_tokens.map((token: { id: number }) => token.id));
  const metadata = Object.entries({
    'general.architecture': string('llama'),
    'llama.block_count': whole(config.num_hidden_layers),
    'llama.context_length': whole(config.max_position_embeddings),
    'llama.embedding_length': whole(config.hidden_size),
    'llama.feed_forward_length': whole(config.intermediate_size),
    'llama.attention.head_count': whole(config.num_attention_heads),
    'llama.attention.head_count_kv': whole(config.num_key_value_heads),
    'llama.attention.layer_norm_rms_epsilon': real(config.rms_norm_eps),
    'llama.rope.freq_base': real(config.rope_theta),
    'tokenizer.ggml.model': string('gpt2'),
    'tokenizer.ggml.pre': string('smollm'),
    'tokenizer.ggml.tokens': list(VALUE_TYPES.text, tokens.map(text)),
    'tokenizer.ggml.token_type': list(
      VALUE_TYPES.i32,
      tokens.map((_, id) => u32(TOKEN_TYPES[special.has(id) ? 'control' : 'normal'])),
    ),
    'tokenizer.ggml.merges': list(VALUE_TYPES.text, tokenizer.model.merges.map(text)),
    'tokenizer.ggml.bos_token_id': whole(config.bos_token_id),
    'tokenizer.ggml.eos_token_id': whole(config.eos_token_id),
    'tokenizer.chat_template': string(chat_template),
  });

  const names = [
    ['token_embd', 'embed_tokens'],
    ['output_norm', 'norm'],
  ];
  for (let layer = 0; layer < config.num_hidden_layers; layer++) {
    for (const [to, from] of Object.entries(LAYER_TENSORS))
      names.push([`blk.${layer}.${to}`, `layers.${layer}.${from}`]);
  }
  using checkpoint = new Checkpoint(join(folder, 'model.safetensors'));
  const head = [Buffer.from('GGUF'), u32(3), u64(names.length), u64(metadata.length)];
  head.push(...metadata.flatMap(([key, value]) => [text(key), ...value]));
  let offset = 0;
  const weights = names.map(([to, from]) => {
    const { dims, data } = checkpoint.read(`model.${from}.weight`);
    const isMatrix = dims.length === 2;
    const ordered = /attn_[qk]$/.test(to)
      ? interleaveHalves(data, config.hidden_size, config.hidden_size / config.num_attention_heads)
      : data;
    // Tensor type 0 is fp32, and 1 is fp16.
    head.push(
      text(`${to}.weight`),
      u32(dims.length),
      ...dims.toReversed().map(u64),
      u32(Number(isMatrix)),
      u64(offset),
    );
    const bytes = aligned(bytesOf(isMatrix ? new Float16Array(ordered) : ordered));
    offset += bytes.length;
    return bytes;
  });
  return [aligned(Buffer.concat(head)), ...weights];
}

/** The path of the GGUF file, which is made once. */
export async function smallTranslator() {
  const path = join(homeFolder('graphs'), 'SmolLM2-135M-Instruct-F16.gguf');
  if (existsSync(path)) return path;
  const folder = await fetchHubModel(MODEL, { signal: new AbortController().signal, progress() {}, announce() {} });
  mkdirSync(homeFolder('graphs'), { recursive: true });
  const draft = draftPath(path);
  await writeFile(draft, convert(folder));
  renameSync(draft, path);
  return path;
}
