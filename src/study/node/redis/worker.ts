import { randomBytes } from 'node:crypto';
import { once, setMaxListeners } from 'node:events';
import type { Job } from 'bullmq';
import type { Redis } from 'ioredis';
import type { ProgramOptions } from '../../../2048/bots/node/bot-seconds.js';
import { type BotModule, checkDistinctContent, inspectBot } from '../../../2048/bots/node/modules.js';
import { InputError } from '../../../core/input-error.js';
import { counted } from '../../../core/wording.js';
import type { Runner, Shard } from '../../shard.js';
import { checkThreads, startThreadRunner } from '../threads/thread-runner.js';
import { type JobReply, makeWorkerName, parseJob } from './jobs.js';
import { heartbeatKey, QUEUE } from './keys.js';
import { leaveRoll, signRoll } from './roll.js';
import { reachServer } from './server.js';
import { troubleReporter } from './trouble.js';
import { everySecond, within } from './waiting.js';

export interface WorkerOptions extends ProgramOptions {
  /** Default: one for each core. */
  threads?: number;
  /** The users' bots that it may run: paths, and `exec:COMMAND`. */
  bots?: readonly string[];
  /** Makes it hand its shards back and end. */
  signal?: AbortSignal;
  onNotice?: (notice: string) => void;
}

interface Workplace {
  name: string;
  bots: readonly BotModule[];
  runner: Runner;
  client: Redis;
  leaving: AbortSignal;
}

/** A killed worker's lock runs out in 6 s, and two checks later, within 10 s, its shard waits in the queue again. */
const LOCKS = { lockDuration: 6000, lockRenewTime: 2000, stalledInterval: 2000, maxStalledCount: 1000 };
const RETRY_MILLISECONDS = 1000;
const HAND_BACK_MILLISECONDS = 2000;

/** Plays the shards of any study on this Redis server, until the signal aborts. */
export async function runWorker(url: string, options: WorkerOptions = {}): Promise<void> {
  const { signal = new AbortController().signal, onNotice = () => {} } = options;
  const threads = checkThreads(options.threads);
  const bots: BotModule[] = [];
  for (const name of options.bots ?? []) bots.push(await inspectBot(name, { signal, onNotice }));
  if (bots.some(({ version }) => version === undefined)) return; // stopped while one loaded
  checkDistinctContent(bots);
  const server = await reachServer(url, signal);
  const { Worker, WaitingError } = server.bullmq;
  const runner = await startThreadRunner(threads, bots, onNotice, {
    botSeconds: options.botSeconds,
    checksFiles: true,
  });
  const leaving = new AbortController();
  const onTrouble = troubleReporter(server.address, onNotice, leaving.signal);
  const client = server.connect().on('error', onTrouble);
  setMaxListeners(0, leaving.signal);
  const name = makeWorkerName(randomBytes(4).toString('hex'), threads);
  let lastRefusal = '';

  const serve = async (job: Job, token?: string): Promise<JobReply> => {
    try {
      const reply = await answer(job, { name, bots, runner, client, leaving: leaving.signal });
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
  void everySecond(() => signRoll(client, name), onTrouble, leaving.signal);
  const settings = { ...server.options, ...LOCKS, name, concurrency: threads, runRetryDelay: RETRY_MILLISECONDS };
  const worker = new Worker(QUEUE, serve, settings, server.backend);
  worker.on('error', onTrouble);
  onNotice(`ready on ${server.address.name} with ${counted(threads, 'thread')}`);

  if (!signal.aborted) await once(signal, 'abort');
  // Pausing comes first, or this worker would take up the shards that it hands back.
  const handedBack = worker.pause();
  leaving.abort();
  await within(HAND_BACK_MILLISECONDS, Promise.allSettled([handedBack, leaveRoll(client, name)]));
  await worker.close(true);
  client.disconnect();
  await runner.close();
}

async function answer(job: Job, { name, bots, runner, client, leaving }: Workplace): Promise<JobReply> {
  let shard: Shard;
  try {
    shard = parseJob(job.data, bots);
  } catch (error) {
    return { refusal: (error as Error).message, worker: name };
  }
  leaving.throwIfAborted();
  // The pool never lets go of a signal, so each shard gets its own.
  const stop = new AbortController();
  const onLeave = (): void => stop.abort();
  const checkIn = async (moves: number): Promise<void> => {
    if (!(await client.exists(heartbeatKey(job.data.study)))) stop.abort();
    await job.updateProgress(moves);
  };
  leaving.addEventListener('abort', onLeave);
  try {
    // A check-in that fails is made up for by the next.
    const onMoves = (moves: number): void => void checkIn(moves).catch(() => {});
    return { result: await runner.play(shard, { signal: stop.signal, onMoves }) };
  } catch (error) {
    if (error instanceof InputError) return { fault: error.message };
    if (stop.signal.aborted && !leaving.aborted) return { abandoned: true };
    throw error;
  } finally {
    leaving.removeEventListener('abort', onLeave);
  }
}
