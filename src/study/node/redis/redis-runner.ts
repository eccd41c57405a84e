import { randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Queue, QueueEvents } from 'bullmq';
import type { Redis } from 'ioredis';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import type { Shard, ShardOptions, ShardResult } from '../../shard.js';
import type { ClosableRunner } from '../threads/thread-runner.js';
import { heartbeatKey, isResultOf, type JobReply, makeJob, threadsOfWorker } from './jobs.js';
import { QUEUE, reachServer, type Server, troubleReporter, within } from './server.js';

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
const CHECK_MILLISECONDS = 1000;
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

/** Carries shards to workers through BullMQ. Each keeps one job id, and counts when its first result arrives. */
class RedisRunner implements ClosableRunner {
  /** Each shard costs the server a millisecond and its tally's bytes, however long it is. */
  readonly shardSeconds = 1;
  private readonly queue: Queue;
  private readonly events: QueueEvents;
  private readonly client: Redis;
  private readonly study = randomBytes(8).toString('hex');
  private readonly outstanding = new Map<string, Outstanding>();
  /** For each bot, the workers that would not play it, and why. */
  private readonly refusals = new Map<string, Map<string, string>>();
  private readonly closing = new AbortController();
  private readonly onTrouble: (error: Error) => void;
  private workers: string[] | undefined;
  private jobs = 0;

  constructor(
    private readonly server: Server,
    private readonly onNotice: (notice: string) => void,
  ) {
    const { bullmq, connection, time } = server;
    const report = troubleReporter(server, onNotice);
    this.onTrouble = (error) => void (this.closing.signal.aborted || report(error));
    this.client = server.connect().on('error', this.onTrouble);
    this.queue = new bullmq.Queue(QUEUE, {
      connection,
      defaultJobOptions: JOB_OPTIONS,
      streams: { events: { maxLen: MAX_EVENTS } },
    });
    this.queue.on('error', this.onTrouble);
    // Reading from before our first job, we miss no result while this second connection comes up.
    this.events = new bullmq.QueueEvents(QUEUE, { connection, lastEventId: `${time - 1}-0` });
    this.events.on('error', this.onTrouble);
    this.events.on('completed', ({ jobId, returnvalue }) => this.takeReply(jobId, returnvalue as unknown as JobReply));
    this.events.on('progress', ({ jobId, data }) => this.outstanding.get(jobId)?.onMoves?.(Number(data) || 0));
    this.events.on('failed', ({ jobId, failedReason }) => {
      this.outstanding
        .get(jobId)
        ?.reject(new Error(`a shard failed on the workers: ${printable(String(failedReason))}`));
    });
    void this.keepWatch();
  }

  /** A shard for each thread and one waiting, so that no worker idles. */
  get capacity(): number {
    const threads = (this.workers ?? []).reduce((sum, name) => sum + threadsOfWorker(name), 0);
    return Math.min(MAX_QUEUED, 2 * Math.max(1, threads));
  }

  play(shard: Shard, options: ShardOptions): Promise<ShardResult> {
    return new Promise((resolve, reject) => {
      const id = `${this.study}-${this.jobs++}`;
      this.outstanding.set(id, { ...options, shard, resolve, reject, wasMissing: false });
      this.enqueue(id, shard);
    });
  }

  async close(): Promise<void> {
    this.closing.abort();
    // A job that a worker holds cannot be removed, but removes itself when it ends.
    const removals = [...this.outstanding.keys()].map((id) => this.queue.remove(id));
    this.outstanding.clear();
    const closed = Promise.allSettled([...removals, this.client.del(heartbeatKey(this.study))]).then(() =>
      Promise.allSettled([this.queue.close(), this.events.close()]),
    );
    if (!(await within(CLOSE_MILLISECONDS, closed)))
      void Promise.allSettled([this.queue.disconnect(), this.events.disconnect()]);
    this.client.disconnect();
  }

  private enqueue(jobId: string, shard: Shard): void {
    this.queue.add('shard', makeJob(this.study, shard), { jobId }).catch(this.onTrouble);
  }

  private takeReply(id: string, reply: JobReply | null): void {
    const waiting = this.outstanding.get(id);
    if (!waiting) return; // another study's, or a shard that has counted already
    const { result, refusal, worker, fault, abandoned } = (reply ?? {}) as Record<string, unknown> & {
      result?: ShardResult;
    };
    if (refusal !== undefined) this.noteRefusal(waiting, String(worker), printable(String(refusal)));
    if (refusal !== undefined || abandoned) {
      setTimeout(() => this.outstanding.has(id) && this.enqueue(id, waiting.shard), REOFFER_MILLISECONDS);
      return;
    }
    this.outstanding.delete(id);
    if (isResultOf(waiting.shard, result)) waiting.resolve(result);
    else if (fault === undefined) waiting.reject(new InputError('a worker sent a result that does not fit its shard'));
    else waiting.reject(new InputError(String(fault).split('\n').map(printable).join('\n')));
  }

  /** Another worker may take the shard. The checks give up on it once all have refused. */
  private noteRefusal(waiting: Outstanding, worker: string, reason: string): void {
    const { bot } = waiting.shard.setup;
    if (!this.refusals.has(bot)) this.onNotice(`a worker refused a shard: ${reason}`);
    this.refusals.set(bot, (this.refusals.get(bot) ?? new Map()).set(worker, reason));
  }

  private async keepWatch(): Promise<void> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      await this.check().catch(this.onTrouble);
      await sleep(CHECK_MILLISECONDS, undefined, { signal }).catch(() => {});
    }
  }

  private async check(): Promise<void> {
    await this.client.set(heartbeatKey(this.study), 1, 'EX', HEARTBEAT_SECONDS);
    const workers = (await this.queue.getWorkers()).map(({ rawname = '' }) => rawname.split(':w:')[1] ?? '');
    if (this.closing.signal.aborted) return;
    if (workers.length === 0 && this.workers?.length !== 0) {
      this.onNotice(
        `waiting: no worker is connected to ${this.server.name}; start one with tilelab worker --redis URL`,
      );
    }
    this.workers = workers;
    // A server that restarted empty has forgotten the cap on its events, and our jobs.
    await this.queue.getBackend().setQueueMeta(this.queue.metaValues);
    await Promise.all([...this.outstanding].map(([id, waiting]) => this.checkShard(id, waiting, workers)));
  }

  private async checkShard(id: string, waiting: Outstanding, workers: string[]): Promise<void> {
    const refusals = this.refusals.get(waiting.shard.setup.bot);
    if (refusals && workers.length > 0 && workers.every((name) => refusals.has(name))) {
      waiting.reject(new InputError(`every worker refused this study: ${refusals.get(workers[0])}`));
      return;
    }
    const isMissing = (await this.queue.getJobState(id)) === 'unknown';
    // Missing only once, it may just have finished, with its result on the way.
    const isLost = isMissing && waiting.wasMissing && this.outstanding.has(id);
    waiting.wasMissing = isMissing && !isLost;
    if (isLost) this.enqueue(id, waiting.shard);
  }
}
