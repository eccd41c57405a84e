import type { BotFile } from './bot-file.js';
import type { Channel } from './channel.js';
import { ProgramHost } from './host.js';

export interface HostTask {
  bot: BotFile;
  channel: Channel;
}

/** Starts a program for `loadBot`. The thread goes on serving the channel after this task has ended. */
export function runTask({ bot, channel }: HostTask): Promise<void> {
  const host = new ProgramHost(bot, { hasNamedPipes: true });
  host.serve(channel);
  return host.start().started();
}
