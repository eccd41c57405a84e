import type { BotFile } from '../../2048/external/node/bot-file.js';
import type { TaskName } from '../../node/threads/pool.js';
import { tell } from '../shell/output.js';

/** Runs one task with a user's module or program, on a thread that has this process's Node flags. */
export async function runBotTask<Input extends { bot: BotFile }, Result>(
  name: TaskName,
  input: Input,
  botSeconds: number,
): Promise<Result> {
  const { runOnNewThread } = await import('../../2048/external/node/bot-pool.js');
  const onNotice = (notice: string): void => tell(`note: ${notice}`);
  return runOnNewThread(name, input, { onNotice, botSeconds, threadOptions: { execArgv: undefined } });
}
