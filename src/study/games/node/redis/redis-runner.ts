import { randomBytes } from 'node:crypto';
import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../../../core/input-error.js';
import { sum } from '../../../../core/lists.js';
import { printable } from '../../../../core/wording.js';
import type { Shard, ShardOptions, ShardResult } from '../../shard.js';
import type { ClosableRunner } from '../threads/thread-runner.js';
import { unnamedBackend } from './backend.js';
import { errorReporter } from './errors.js';
import { isResultOf, type JobReply, makeJob, threadsOfWorker } from './jobs.js';
import { heartbeatKey, QUEUE } from './keys.js';
import { listWorkers } from './registry.js';
import { reachServer, type Server } from './server.js';
import { everySecond, within } from './waiting.js';

interface Outstanding extends ShardOptions {
  shard: Shard;
  resolve(result: ShardResult): void;
  reject(error: Error): void;
  /** Whether the latest check found no job for it. */
  wasMissing: boolean;
}

/** Results travel in the event stream, so jobs need not stay, even if their study is killed. */
const JOB_OPTIONS = { removeOnComplete: true, removeOnFail: true, attempts: 3, stackTraceLimit: 0 };
const MAX_EVENTS = 2000;
const MAX_QUEUED = 1024;
const HEARTBEAT_SECONDS = 15;
const REOFFER_MILLISECONDS = 50;
const CLOSE_MILLISECONDS = 400;

export async function startRedisRunner(
  url: string,
  onNotice: (notice: string) => void,
  signal?: AbortSignal,
): Promise<ClosableRunner> {
  return new RedisRunner(await reachServer(url, signal), onNotice);
}

/** Carries shards to workers through BullMQ. A shard keeps one job id, and only its first result counts. */
class RedisRunner implements ClosableRunner {
  /** Shards are long here, since each costs the server about a millisecond whatever its length. */
  readonly shardSeconds = 1;
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly client: Redis;
  private readonly id = randomBytes(8).toString('hex');
  private readonly outstanding = new Map<string, Outstanding>();
  /** For each bot, the workers that would not play it, and why. */
  private readonly refusals = new Map<string, Map<string, string>>();
  private readonly reasonsTold = new Set<string>();
  private readonly closing = new AbortController();
  private readonly onError: (error: Error) => void;
  private workers: string[] | undefined;
  private jobs = 0;
  /** Names the heartbeat key that new jobs carry. */
  private heartbeat = this.id;
  private dropping: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly onNotice: (notice: string) => void,
  ) {
    const { bullmq, address, time } = server;
    const options = server.connect();
    this.onError = errorReporter(address, onNotice, this.closing.signal);
    this.client = options.connection.on('error', this.onError);
    const limits = { defaultJobOptions: JOB_OPTIONS, streams: { events: { maxLen: MAX_EVENTS } } };
    this.queue = new bullmq.Queue(QUEUE, { ...options, ...limits });
    this.queue.on('error', this.onError);
    // Reading starts from before the first job, so no result is missed while this second connection opens.
    this.events = new bullmq.QueueEvents(QUEUE, { ...options, lastEventId: `${time - 1}-0` }, unnamedBackend(bullmq));
    this.events.on('error', this.onError);
    this.events.on('completed', ({ jobId, returnvalue }) => this.takeReply(jobId, returnvalue as unknown as JobReply));
    this.events.on('progress', ({ jobId, data }) => this.outstanding.get(jobId)?.onMoves?.(Number(data) || 0));
    this.events.on('failed', ({ jobId, failedReason }) => {
      this.outstanding
        .get(jobId)
        ?.reject(new Error(`a shard failed on the workers: ${printable(String(failedReason))}`));
    });
    void everySecond(() => this.check(), this.onError, this.closing.signal);
  }

  /** A shard for each thread and one waiting, so that no worker idles. */
  get capacity(): number {
    const threads = sum((this.workers ?? []).map(threadsOfWorker));
    return Math.min(MAX_QUEUED, 2 * Math.max(1, threads));
  }

  play(shard: Shard, options: ShardOptions): Promise<ShardResult> {
    return new Promise((resolve, reject) => {
      const id = `${this.id}-${this.jobs++}`;
      this.outstanding.set(id, { ...options, shard, resolve, reject, wasMissing: false });
      options.signal?.addEventListener('abort', () => this.dropAborted(), { once: true });
      this.enqueue(id).catch(this.onError);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    await within(CLOSE_MILLISECONDS, this.drop([...this.outstanding.keys()]));
    this.client.disconnect();
    // `close` ends the reading, but waits for ever if the server is away. Closing the backend by force does not wait.
    this.events.close().catch(() => {});
    await Promise.allSettled([this.queue.close(), this.events.getBackend().close(true)]);
  }

  /** A design whose search runs out of time goes on to confirm, so the search's shards must free the workers. */
  private dropAborted(): void {
    // A dispatcher aborts all its shards in one go, and the microtask lets one drop cover them.
    queueMicrotask(() => {
      const aborted = [...this.outstanding].filter(([, { signal }]) => signal?.aborted);
      if (aborted.length === 0) return;
      for (const [, { signal, reject }] of aborted) reject(signal?.reason);
      void this.drop(aborted.map(([id]) => id));
      this.heartbeat = randomBytes(8).toString('hex');
      this.beat().catch(this.onError);
    });
  }

  /**
   * A job that a worker holds cannot be removed, but the worker abandons it once its heartbeat key is gone. If that
   * hits a shard that is still wanted, `takeReply` offers it again. Resolves when this and all earlier drops are done.
   */
  private drop(ids: string[]): Promise<unknown> {
    for (const id of ids) this.outstanding.delete(id);
    const removals = ids.map((id) => this.queue.remove(id));
    this.dropping = Promise.allSettled([this.dropping, ...removals, this.client.del(heartbeatKey(this.heartbeat))]);
    return this.dropping;
  }

  /** Does nothing if the shard is no longer wanted. If this fails, `check` finds the job missing and adds it again. */
  private async enqueue(jobId: string): Promise<void> {
    const waiting = this.outstanding.get(jobId);
    if (waiting) await this.queue.add('shard', makeJob(this.heartbeat, waiting.shard), { jobId });
  }

  private takeReply(id: string, reply: JobReply | null): void {
    const waiting = this.outstanding.get(id);
    if (!waiting) return; // another study's, or a shard that has counted already
    const { result, refusal, worker, fault, abandoned } = (reply ?? {}) as Record<string, unknown> & {
      result?: ShardResult;
    };
    if (refusal !== undefined) this.noteRefusal(waiting, String(worker), printable(String(refusal)));
    if (refusal !== undefined || abandoned) {
      setTimeout(() => this.enqueue(id).catch(this.onError), REOFFER_MILLISECONDS);
      return;
    }
    this.outstanding.delete(id);
    if (isResultOf(waiting.shard, result)) waiting.resolve(result);
    else if (fault === undefined) waiting.reject(new InputError('a worker sent a result that does not fit its shard'));
    else waiting.reject(new InputError(String(fault).split('\n').map(printable).join('\n')));
  }

  /** Another worker may take the shard. `check` rejects it once every worker has refused. */
  private noteRefusal(waiting: Outstanding, worker: string, reason: string): void {
    const { bot } = waiting.shard.setup;
    // A fit plays dozens of bots, which an old worker refuses for one reason.
    if (!this.refusals.has(bot) && !this.reasonsTold.has(reason)) this.onNotice(`a worker refused a shard: ${reason}`);
    this.reasonsTold.add(reason);
    this.refusals.set(bot, (this.refusals.get(bot) ?? new Map()).set(worker, reason));
  }

  private beat(): Promise<unknown> {
    return this.client.set(heartbeatKey(this.heartbeat), 1, 'EX', HEARTBEAT_SECONDS);
  }

  private async check(): Promise<void> {
    await this.beat();
    const workers = await listWorkers(this.client);
    if (this.closing.signal.aborted) return;
    if (workers.length === 0 && this.workers?.length !== 0) {
      this.onNotice(
        `waiting: no worker is connected to ${this.server.address.name}; start one with tilelab worker --redis URL`,
      );
    }
    this.workers = workers;
    this.rejectRefused(workers);
    // A server that restarted empty has forgotten the cap on its events, and our jobs.
    await this.queue.getBackend().setQueueMeta(this.queue.metaValues);
    const [first, ...others] = await this.findLost();
    // One job is sent first, so that a server that refuses jobs is not sent all of them every second.
    if (first) await this.addAgain(first);
    await Promise.all(others.map((id) => this.addAgain(id)));
  }

  private rejectRefused(workers: string[]): void {
    for (const { shard, reject } of this.outstanding.values()) {
      const refusals = this.refusals.get(shard.setup.bot);
      if (refusals && workers.length > 0 && workers.every((name) => refusals.has(name))) {
        reject(new InputError(`every worker refused these games: ${refusals.get(workers[0])}`));
      }
    }
  }

  private async findLost(): Promise<string[]> {
    const lists = ['wait', 'active'].map((state) => this.client.lrange(this.queue.toKey(state), 0, -1));
    const queued = new Set((await Promise.all(lists)).flat());
    const lost: string[] = [];
    for (const [id, waiting] of this.outstanding) {
      const isMissing = !queued.has(id);
      // A job that is missing for the first time may just have finished, with its result on the way.
      const isLost = isMissing && waiting.wasMissing;
      waiting.wasMissing = isMissing && !isLost;
      if (isLost) lost.push(id);
    }
    return lost;
  }

  private async addAgain(id: string): Promise<void> {
    // An eviction or a failed script can leave a job's data in no list, and BullMQ adds no job that has data.
    await this.queue.remove(id);
    await this.enqueue(id);
  }
}
