import pLimit from 'p-limit';
import type { Problem } from '../../core/problem.ts';
import type { Job } from '../../core/progress.ts';
import { type Label, neutralLabelOf } from '../../core/upload/names.ts';
import { describeQuota, type Quota } from '../../core/upload/quota.ts';
import { refusalOf } from '../../core/upload/refusal.ts';
import type { Upload } from '../../core/upload/upload.ts';
import { problemOf } from '../problem-of.ts';
import { type Link, pollOperation, recordOutcome, settleAll } from './follow.ts';
import { createRequest, MOST_TRIES, type Payload } from './open-cloud.ts';
import { operationIn } from './replies.ts';

export type Parcel = { audio: string; file: string; label: Label; load: () => Promise<Payload> };

export type BatchSetup = Link & {
  group: string;
  job: Job;
  mostAtOnce: number;
  readQuota: () => Promise<Quota | null>;
};

/** The first files go alone, so that a fault of the account is met by one request and not by six. */
const SENT_ALONE = 3;
/** Each lost reply is work for a person, so an outage must not be allowed to turn a whole batch into them. */
const MOST_LOST_IN_A_ROW = 2;

const ACCOUNT_FIX =
  "Check the key, the account's standing, and that its role in the group may create development items.";
const LATER_FIX = 'Upload again later. What was sent is kept, and will not be sent twice.';

/** Sends parcels side by side. A request is repeated only after a reply that says nothing was created. */
export class Batch {
  readonly #setup: BatchSetup;
  readonly #limit = pLimit(1);
  readonly #halt = new AbortController();
  readonly #problems: Problem[] = [];
  #accepted = 0;
  #lostInARow = 0;

  constructor(setup: BatchSetup) {
    this.#setup = setup;
  }

  /** `sent` counts the files that Roblox accepted. The journal says what became of each. */
  async send(parcels: readonly Parcel[]): Promise<{ sent: number; problems: Problem[] }> {
    const { job } = this.#setup;
    let done = 0;
    const report = (): void => job.progress({ phase: 'Uploading', done, total: parcels.length, unit: 'files' });
    if (parcels.length > 0) report();
    const tasks = parcels.map(async (parcel) => {
      try {
        if (await this.#deliver(parcel, parcel.label)) done++;
        report();
      } catch (error) {
        if (this.#halt.signal.aborted && (error as Error).name === 'AbortError') return;
        this.#halt.abort();
        throw error;
      }
    });
    await settleAll(tasks);
    return { sent: this.#accepted, problems: this.#problems };
  }

  /** False if it was never sent. Polling happens outside the limit, so a slow operation holds up no other file. */
  async #deliver(parcel: Parcel, label: Label): Promise<boolean> {
    const created = await this.#limit(() => this.#create(parcel, label));
    if (!created) return false;
    const { state, detail } =
      created.state === 'processing' ? await pollOperation(this.#setup, created, this.#setup.job.signal) : created;
    if (state !== 'failed' || detail === null) return true;
    const refusal = refusalOf(null, detail);
    if (refusal === 'account' || refusal === 'quota') await this.#stopFor(refusal, detail);
    const neutral = neutralLabelOf(parcel.audio);
    return refusal === 'label' && created.name !== neutral.name ? this.#deliver(parcel, neutral) : true;
  }

  async #create(parcel: Parcel, firstLabel: Label): Promise<Upload | null> {
    const { connection, journal, group, job } = this.#setup;
    const signal = AbortSignal.any([job.signal, this.#halt.signal]);
    signal.throwIfAborted();
    const payload = await parcel.load().catch((error) => void this.#problems.push(problemOf(error, parcel.file)));
    if (!payload) return null;
    const neutral = neutralLabelOf(parcel.audio);

    for (let label = firstLabel, tries = 1; ; tries++) {
      let upload = null as Upload | null;
      const beforeSending = (): void => {
        signal.throwIfAborted();
        upload = journal.add({ audio: parcel.audio, file: parcel.file, group, name: label.name, state: 'sending' });
      };
      const reply = await connection.send({ ...createRequest(group, label, payload), beforeSending }, signal);
      if (reply.kind === 'ok' && upload) return this.#accept(upload, reply.body);
      const message = reply.kind === 'ok' ? '' : reply.message;
      const refusal = reply.kind === 'error' ? refusalOf(reply.status, message) : null;
      if (upload && (reply.kind === 'lost' || refusal === 'uncertain')) return this.#lose(upload, message);

      if (upload) journal.update(upload, { state: 'refused', detail: message });
      if (refusal === 'label' && label.name !== neutral.name) {
        label = neutral;
        continue;
      }
      if (refusal === 'label' || refusal === 'file') {
        const fix = 'Nothing was created. Export the take afresh, then upload again.';
        this.#problems.push({ code: 'upload-refused', message: `${parcel.file} was refused. ${message}`, fix });
      } else if (refusal === 'account' || refusal === 'quota') await this.#stopFor(refusal, message);
      else if (refusal === null || tries >= MOST_TRIES) this.#stop('roblox-unavailable', message, LATER_FIX);
      // A spent quota may look like any other 429.
      else if (tries > 1 && (await this.#setup.readQuota())?.left === 0) await this.#stopFor('quota', message);
      else continue;
      return null;
    }
  }

  #accept(sending: Upload, body: unknown): Upload {
    const outcome = operationIn(body);
    const upload = { ...sending, operation: outcome.path };
    const ended = recordOutcome(this.#setup, upload, outcome);
    if (!ended && !outcome.path) return this.#lose(sending, "Roblox's reply named no operation.");
    this.#accepted++;
    this.#lostInARow = 0;
    if (this.#accepted >= SENT_ALONE)
      this.#limit.concurrency = Math.min(this.#setup.mostAtOnce, this.#limit.concurrency + 1);
    return ended ?? this.#setup.journal.update(upload, { state: 'processing' });
  }

  #lose(upload: Upload, detail: string): Upload {
    this.#limit.concurrency = 1;
    if (++this.#lostInARow >= MOST_LOST_IN_A_ROW) this.#stop('roblox-unavailable', detail, LATER_FIX);
    return this.#setup.journal.update(upload, { state: 'unknown', detail });
  }

  async #stopFor(refusal: 'account' | 'quota', message: string): Promise<void> {
    if (refusal === 'account') return void this.#stop('account-refused', message, ACCOUNT_FIX);
    const problem = this.#stop('quota-spent', message, 'Upload again once the quota has reset.');
    const quota = problem && (await this.#setup.readQuota());
    if (problem && quota) problem.message += ` ${describeQuota(quota)}`;
  }

  /** Starts nothing more. Requests on their way are seen through. Null if the batch had already stopped. */
  #stop(code: string, reason: string, fix: string): Problem | null {
    if (this.#halt.signal.aborted) return null;
    this.#halt.abort();
    const problem = { code, message: `The upload stopped. ${reason}`, fix };
    this.#problems.push(problem);
    return problem;
  }
}
