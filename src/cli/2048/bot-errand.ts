import type { BotFile } from '../../2048/bots/node/bot-file.js';
import { tell } from '../shell/output.js';

/** Has a thread of its own do one piece of work with a user's module or program. */
export async function runBotErrand<Errand extends { bot: BotFile }, Result>(
  script: string,
  errand: Errand,
  botSeconds: number,
): Promise<Result> {
  const { runErrand } = await import('../../2048/bots/node/errand.js');
  const onNotice = (notice: string): void => tell(`note: ${notice}`);
  return (await runErrand(script, errand, { onNotice, inheritsFlags: true, botSeconds })) as Result;
}
