import { randomBytes } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Job, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import { type BotModule, checkDistinctContent, inspectBot } from '../../../../2048/external/node/modules.js';
import { InputError } from '../../../../core/input-error.js';
import { counted } from '../../../../core/wording.js';
import { checkThreads } from '../../../../node/threads/count.js';
import type { Runner, Shard } from '../../shard.js';
import { startThreadRunner, type ThreadRunnerOptions } from '../threads/thread-runner.js';
import { errorReporter } from './errors.js';
import { type JobReply, makeWorkerName, parseJob } from './jobs.js';
import { heartbeatKey, QUEUE } from './keys.js';
import { registerWorker, unregisterWorker } from './registry.js';
import { reachServer } from './server.js';
import { everySecond, within } from './waiting.js';

export interface WorkerOptions extends ThreadRunnerOptions {
  /** The users' bots that it may run: paths, and `exec:COMMAND`. */
  bots?: readonly string[];
  /** When it aborts, the worker hands its shards back and ends. */
  signal?: AbortSignal;
}

interface JobContext {
  name: string;
  bots: readonly BotModule[];
  runner: Runner;
  client: Redis;
  leaving: AbortSignal;
}

/** A killed worker's lock runs out in 6 s, and two checks later, within 10 s, its shard waits in the queue again. */
const LOCKS = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 1000 };
const RETRY_MILLISECONDS = 1000;
const BACK_OFF_MILLISECONDS = 900;
const HAND_BACK_MILLISECONDS = 2000;

/** Plays the shards of any study on this Redis server, until the signal aborts. */
export async function runWorker(url: string, options: WorkerOptions = {}): Promise<void> {
  const { botSeconds, signal = new AbortController().signal, onNotice = () => {} } = options;
  const threads = checkThreads(options.threads);
  const bots: BotModule[] = [];
  for (const name of options.bots ?? []) bots.push(await inspectBot(name, { signal, onNotice }));
  if (bots.some(({ version }) => version === undefined)) return; // stopped while one loaded
  checkDistinctContent(bots);
  const server = await reachServer(url, signal);
  const { Worker, WaitingError } = server.bullmq;
  const runner = await startThreadRunner(threads, bots, { botSeconds, onNotice, checksFiles: true });
  const leaving = new AbortController();
  const onError = errorReporter(server.address, onNotice, leaving.signal);
  const shared = server.connect();
  const client = shared.connection.on('error', onError);
  setMaxListeners(0, leaving.signal);
  const name = makeWorkerName(randomBytes(4).toString('hex'), threads);
  let lastRefusal = '';

  const serve = async (job: Job, token?: string): Promise<JobReply> => {
    try {
      const reply = await answer(job, { name, bots, runner, client, leaving: leaving.signal });
      // A closed BullMQ worker would drop the reply, and leave the job locked.
      leaving.signal.throwIfAborted();
      if ('refusal' in reply && reply.refusal !== lastRefusal) {
        lastRefusal = reply.refusal;
        onNotice(`this worker refused a job: ${reply.refusal}`);
      }
      return reply;
    } catch (error) {
      if (!leaving.signal.aborted) throw error;
      await job.moveToWait(token);
      throw new WaitingError();
    }
  };
  void everySecond(() => registerWorker(client, name), onError, leaving.signal);
  const settings = { ...shared, ...LOCKS, name, concurrency: threads, runRetryDelay: RETRY_MILLISECONDS };
  const worker = new Worker(QUEUE, serve, settings);
  worker.on('error', onError).on('error', () => backOff(worker, leaving.signal));
  onNotice(`ready on ${server.address.name} with ${counted(threads, 'thread')}`);

  if (!signal.aborted) await once(signal, 'abort');
  // Closing comes first, or this worker would take the shards that it hands back. They go through `client`.
  const closed = worker.close(true);
  leaving.abort();
  await within(HAND_BACK_MILLISECONDS, Promise.allSettled([untilIdle(worker, client), unregisterWorker(client, name)]));
  await closed;
  client.disconnect();
  await runner.close();
}

/**
 * After a server's error BullMQ asks for a job again at once: 800 to 5,000 times a second, measured at `maxmemory`.
 * Its `runRetryDelay` applies only to a lost connection.
 */
function backOff(worker: Worker, leaving: AbortSignal): void {
  if (worker.isPaused()) return;
  void worker.pause(true);
  setTimeout(() => leaving.aborted || worker.resume(), BACK_OFF_MILLISECONDS).unref();
}

/** BullMQ has no event for the end of the jobs that a closed worker still holds. */
async function untilIdle(worker: Worker, client: Redis): Promise<void> {
  while (worker.isRunning() && client.status === 'ready') await sleep(10);
}

async function answer(job: Job, { name, bots, runner, client, leaving }: JobContext): Promise<JobReply> {
  let shard: Shard;
  try {
    shard = parseJob(job.data, bots);
  } catch (error) {
    return { refusal: (error as Error).message, worker: name };
  }
  leaving.throwIfAborted();
  // The pool never removes its listener from a signal, so each shard gets its own signal.
  const stop = new AbortController();
  const onLeave = (): void => stop.abort();
  const reportProgress = async (moves: number): Promise<void> => {
    if (!(await client.exists(heartbeatKey(job.data.study)))) stop.abort();
    await job.updateProgress(moves);
  };
  leaving.addEventListener('abort', onLeave);
  try {
    // A failed report needs no retry, since the next one replaces it.
    const onMoves = (moves: number): void => void reportProgress(moves).catch(() => {});
    return { result: await runner.play(shard, { signal: stop.signal, onMoves }) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    if (stop.signal.aborted && !leaving.aborted) return { abandoned: true };
    throw error;
  } finally {
    leaving.removeEventListener('abort', onLeave);
  }
}
