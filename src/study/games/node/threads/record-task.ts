import type { BotFile } from '../../../../2048/external/node/bot-file.js';
import type { TaskContext } from '../../../../2048/external/node/bot-pool.js';
import { runOnlyTask } from '../../../../2048/external/node/only-task.js';
import { openBot } from '../../../../2048/external/node/open-bot.js';
import { InputError } from '../../../../core/input-error.js';
import { type RecordSettings, startRecording } from '../../record.js';
import { writeRecording } from './recording.js';

export interface RecordTask {
  bot: BotFile;
  settings: Omit<RecordSettings, 'bot'>;
}

/** The session as far as it got, and the message of the error that stopped it. */
export interface RecordedText {
  pieces: (string | Uint8Array)[];
  fault?: string;
}

/** Records a game of a user's module or program. */
export async function runTask(task: RecordTask & TaskContext): Promise<RecordedText> {
  const { bot, settings } = task;
  const pieces: RecordedText['pieces'] = [];
  try {
    await runOnlyTask(task, async () => {
      const play = await openBot(bot, () => task);
      writeRecording(startRecording({ ...settings, bot: { ...bot, play } }), (piece) => pieces.push(piece));
    });
    return { pieces };
  } catch (error) {
    if (error instanceof InputError) return { pieces, fault: error.message };
    throw error;
  }
}
