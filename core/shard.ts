import { z } from 'zod';

/** More than any job runner's array, and few enough that each shard still has takes. */
const MOST_SHARDS = 10_000;

/** Part `index` of `count`, counted from 1. */
export const shardSchema = z
  .object({ index: z.int().min(1), count: z.int().min(1).max(MOST_SHARDS) })
  .refine(({ index, count }) => index <= count, 'the part cannot be more than the number of parts');

export type Shard = z.infer<typeof shardSchema>;
