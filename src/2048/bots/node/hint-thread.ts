// What the thread runs that asks a user's module or program for a hint.
import type { Board } from '../../rules.js';
import { type HintSettings, hint } from '../hint.js';
import type { BotFile } from './bot-file.js';
import { serveErrand } from './errand.js';
import { guarded } from './guard.js';
import { openBot } from './open-bot.js';

export interface HintErrand {
  bot: BotFile;
  board: Board;
  settings: Omit<HintSettings, 'bot' | 'onProgress'>;
}

serveErrand(({ bot, board, settings }: HintErrand, ties) =>
  guarded(bot.name, async () => hint(board, { ...settings, bot: { ...bot, play: await openBot(bot, () => ties) } })),
);
