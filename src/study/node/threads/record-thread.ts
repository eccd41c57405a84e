// What the thread runs that records a game of a user's module or program.

import type { BotFile } from '../../../2048/bots/node/bot-file.js';
import { serveErrand } from '../../../2048/bots/node/errand.js';
import { guarded } from '../../../2048/bots/node/guard.js';
import { openBot } from '../../../2048/bots/node/open-bot.js';
import { replyOf } from '../../../2048/bots/node/reply.js';
import { type RecordSettings, startRecording } from '../../record.js';
import { writeRecording } from './recording.js';

export interface RecordErrand {
  bot: BotFile;
  settings: Omit<RecordSettings, 'bot'>;
}

/** The session as far as it got, and what stopped it. */
export interface RecordedText {
  pieces: (string | Uint8Array)[];
  fault?: string;
}

serveErrand(async ({ bot, settings }: RecordErrand, ties): Promise<RecordedText> => {
  const pieces: RecordedText['pieces'] = [];
  const record = async (): Promise<void> => {
    const play = await openBot(bot, () => ties);
    writeRecording(startRecording({ ...settings, bot: { ...bot, play } }), (piece) => pieces.push(piece));
  };
  return { pieces, ...(await replyOf(guarded(bot.name, record))) };
});
