import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { z } from 'zod';
import type { Job } from '../core/progress.ts';
import { downloadFailed, downloadFiles, fetchJson, type RemoteFile } from './download.ts';
import { homeFolder } from './home.ts';

/** Some files of one Hugging Face repository. */
export type HubModel = {
  /** As shown in "Downloading …". */
  name: string;
  repo: string;
  files: readonly string[];
};

const Listing = z.array(
  z.object({ path: z.string(), size: z.number(), oid: z.string(), lfs: z.object({ oid: z.string() }).nullish() }),
);

export const hubFolder = (model: HubModel): string => join(homeFolder('models'), model.repo);

export const isDownloaded = (model: HubModel): boolean =>
  model.files.every((file) => existsSync(join(hubFolder(model), file)));

/** Returns the folder that holds the model's files. Once they are there, the network is not touched. */
export async function fetchHubModel(model: HubModel, job: Job): Promise<string> {
  if (!isDownloaded(model)) await downloadFiles(await locateFiles(model, job.signal), `Downloading ${model.name}`, job);
  return hubFolder(model);
}

async function locateFiles(model: HubModel, signal: AbortSignal): Promise<RemoteFile[]> {
  const endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  try {
    const folders = [...new Set(model.files.map((file) => posix.dirname(file)))];
    const listings = await Promise.all(
      folders.map(async (folder) =>
        Listing.parse(await fetchJson(`${endpoint}/api/models/${posix.join(model.repo, 'tree/main', folder)}`, signal)),
      ),
    );
    return model.files.map((file) => {
      const entry = listings.flat().find(({ path }) => path === file);
      if (!entry) throw new Error(`it has no ${file}`);
      return {
        url: `${endpoint}/${model.repo}/resolve/main/${file}`,
        path: join(hubFolder(model), file),
        bytes: entry.size,
        checksum: entry.lfs ? { algorithm: 'sha256', hex: entry.lfs.oid } : { algorithm: 'git-sha1', hex: entry.oid },
      };
    });
  } catch (error) {
    signal.throwIfAborted();
    throw downloadFailed(`${endpoint}/${model.repo}`, error);
  }
}
