import { isMainThread } from 'node:worker_threads';
import type { BotFile, Command } from './bot-file.js';
import { checkBotSeconds, type ProgramOptions } from './bot-seconds.js';
import { Dialogue } from './dialogue.js';
import { createLine, type Line, serveLine } from './line.js';
import { checkFilesUnchanged } from './program-file.js';

export interface HostOptions extends ProgramOptions {
  /** Refuses to start the program if a file that it names has changed since it was hashed. */
  checksFiles?: boolean;
  /** Default: only on the main thread. */
  hasNamedPipes?: boolean;
}

/** Keeps one copy of a bot's program, from the first question on, for one line after another. */
export class ProgramHost {
  private dialogue: Dialogue | undefined;
  /** Settles when every earlier run is over. */
  private ended: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly bot: BotFile,
    private readonly options: HostOptions,
  ) {}

  start(): Dialogue {
    if (this.dialogue) return this.dialogue;
    const command = this.bot.command as Command;
    const { checksFiles, hasNamedPipes = isMainThread } = this.options;
    if (checksFiles) checkFilesUnchanged(this.bot.name, command);
    // Other threads hear of no Ctrl-C, so their programs must get it from the terminal.
    this.dialogue = new Dialogue(command.words, { hasOwnGroup: isMainThread, hasNamedPipes });
    return this.dialogue;
  }

  serve(line: Line): void {
    serveLine(line, async (request) => {
      if ('ask' in request) return this.start().ask(request.ask, line.seconds);
      await this.end(request.end === 'dismiss');
      return '';
    });
  }

  /** Gives `use` a line to send to the thread that plays. If that fails or is stopped, the program is ended. */
  async lend<T>(use: (line: Line) => Promise<T>): Promise<T> {
    const [asking, hosting] = createLine(checkBotSeconds(this.options.botSeconds));
    this.serve(hosting);
    try {
      return await use(asking);
    } catch (error) {
      void this.end(false);
      throw error;
    } finally {
      hosting.port.removeAllListeners('message').close();
    }
  }

  /** Resolves when nothing of the program is left. */
  async end(hasDoneWell = true): Promise<void> {
    const ending = this.dialogue?.end(hasDoneWell);
    this.dialogue = undefined;
    this.ended = Promise.allSettled([this.ended, ending]).then(() => {});
    await this.ended;
  }
}

/** As many copies of each program as play at once. */
export class ProgramHosts {
  private readonly all: ProgramHost[] = [];
  private readonly idle = new Map<BotFile, ProgramHost[]>();

  constructor(private readonly options: HostOptions) {
    checkBotSeconds(options.botSeconds);
  }

  lend<T>(bot: BotFile, use: (line: Line) => Promise<T>): Promise<T> {
    const idle = this.idle.get(bot) ?? [];
    this.idle.set(bot, idle);
    const host = idle.pop() ?? this.add(bot);
    return host.lend(use).finally(() => idle.push(host));
  }

  async end(): Promise<void> {
    await Promise.all(this.all.map((host) => host.end()));
  }

  private add(bot: BotFile): ProgramHost {
    const host = new ProgramHost(bot, this.options);
    this.all.push(host);
    return host;
  }
}
