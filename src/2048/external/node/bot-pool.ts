// A pool whose tasks may play users' bots. This thread hosts their programs, and watches their modules' heartbeats.

import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { addressLimit } from '../../../node/address-space.js';
import { errorCode } from '../../../node/descriptors.js';
import { createPool, type TaskName, type ThreadOptions } from '../../../node/threads/pool.js';
import { type BotFile, needsThread } from './bot-file.js';
import type { Channel } from './channel.js';
import { createHeartbeat, type Heartbeat, watchHeartbeat } from './heartbeat.js';
import { ProgramHost } from './host.js';
import { checkBotSeconds, type HostOptions } from './program-options.js';

/** What the pool adds to the input of each task. */
export interface TaskContext {
  heartbeat: Heartbeat;
  /** Only for a program. */
  channel?: Channel;
}

export interface BotPoolOptions extends HostOptions {
  /** Gets a notice for a bot that seems stuck. */
  onNotice?: (notice: string) => void;
  threadOptions?: ThreadOptions;
}

export interface BotPool<Input, Result> {
  threads: number;
  /** `input.bot` is undefined for a built-in bot. */
  run(botName: string, input: Input, signal?: AbortSignal): Promise<Result>;
  /** Stops at once, even in the middle of a move. */
  close(): Promise<void>;
}

export async function createBotPool<Input extends { bot?: BotFile }, Result>(
  name: TaskName,
  threads: number,
  options: BotPoolOptions,
): Promise<BotPool<Input, Result>> {
  checkBotSeconds(options.botSeconds);
  const pool = await createPool<Input & TaskContext, Result>(name, threads, options.threadOptions);
  /** As many copies of each program as have played at once. */
  const hosts: ProgramHost[] = [];
  const idleHost = (bot: BotFile): ProgramHost => {
    const idle = hosts.find((host) => !host.isBusy && host.bot.name === bot.name);
    if (!idle) hosts.push(new ProgramHost(bot, options));
    return idle ?? hosts[hosts.length - 1];
  };
  const told = new Set<string>();
  const tellOnce = (notice: string): void => {
    if (!told.has(notice)) options.onNotice?.(notice);
    told.add(notice);
  };
  return {
    threads: pool.threads,
    async run(botName, input, signal) {
      const { bot } = input;
      const heartbeat = createHeartbeat();
      const isModule = bot && !bot.command && needsThread(bot.name);
      const stopWatching = isModule ? watchHeartbeat(heartbeat, bot.name, tellOnce) : undefined;
      const run = (channel?: Channel): Promise<Result> =>
        pool.run({ ...input, heartbeat, channel }, { signal, transferList: channel && [channel.port] });
      try {
        return await (bot?.command ? idleHost(bot).withChannel(run) : run());
      } catch (error) {
        throw errorCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory(botName, error as Error) : error;
      } finally {
        stopWatching?.();
      }
    },
    close: () => pool.destroy().finally(() => Promise.all(hosts.map((host) => host.end()))),
  };
}

/** Runs one task on a new thread, which therefore reads the bot's imports afresh. */
export async function runOnNewThread<Input extends { bot: BotFile }, Result>(
  name: TaskName,
  input: Input,
  options: BotPoolOptions & { signal?: AbortSignal },
): Promise<Result> {
  const pool = await createBotPool<Input, Result>(name, 1, options);
  return pool.run(input.bot.name, input, options.signal).finally(pool.close);
}

function outOfMemory(botName: string, error: Error): InputError {
  // Node 26 ends a thread whose WebAssembly memory cannot reserve all that it asks, where Node 22 makes do with less.
  const remedy = '; lift the limit of ulimit -v, or use Node 20 or 22, whose threads can run under it';
  const cause = error.message + (addressLimit() < Infinity ? remedy : '');
  return new InputError(printable(`the thread of the bot ${botName} failed: ${cause}`));
}
