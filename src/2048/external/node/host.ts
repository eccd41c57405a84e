import { isMainThread } from 'node:worker_threads';
import type { BotFile, Command } from './bot-file.js';
import { type Channel, createChannel, serveChannel } from './channel.js';
import { ProgramClient } from './program-client.js';
import { checkFilesUnchanged } from './program-file.js';
import { checkBotSeconds, type HostOptions } from './program-options.js';

/** Runs one copy of a bot's program. It starts at the first question, and serves one channel after another. */
export class ProgramHost {
  /** True while a task has a channel to it. */
  isBusy = false;
  private client: ProgramClient | undefined;
  /** Settles when every earlier run is over. */
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    readonly bot: BotFile,
    private readonly options: HostOptions,
  ) {}

  start(): ProgramClient {
    if (this.client) return this.client;
    const command = this.bot.command as Command;
    const { checksFiles, hasNamedPipes = isMainThread } = this.options;
    if (checksFiles) checkFilesUnchanged(this.bot.name, command);
    // Worker threads get no signals, so their programs stay in our process group, where Ctrl-C reaches them.
    this.client = new ProgramClient(command.words, { hasOwnGroup: isMainThread, hasNamedPipes });
    return this.client;
  }

  serve(channel: Channel): void {
    serveChannel(channel, async (request) => {
      if ('ask' in request) return this.start().ask(request.ask, channel.seconds);
      await this.end(request.end === 'close');
      return '';
    });
  }

  /** Gives `use` a channel to send to the thread that plays. If `use` rejects, the program is killed. */
  async withChannel<T>(use: (channel: Channel) => Promise<T>): Promise<T> {
    const [clientEnd, serverEnd] = createChannel(checkBotSeconds(this.options.botSeconds));
    this.serve(serverEnd);
    this.isBusy = true;
    try {
      return await use(clientEnd);
    } catch (error) {
      void this.end(false);
      throw error;
    } finally {
      serverEnd.port.removeAllListeners('message').close();
      this.isBusy = false;
    }
  }

  /** Resolves when the program and its children have ended. */
  async end(isGraceful = true): Promise<void> {
    const ending = this.client?.end(isGraceful);
    this.client = undefined;
    this.ended = Promise.allSettled([this.ended, ending]).then(() => {});
    await this.ended;
  }
}
