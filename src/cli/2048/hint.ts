import type { Command } from 'commander';
import { HINT_BOT, type Hint, type HintSettings, hint } from '../../2048/bots/hint.js';
import type { HintErrand } from '../../2048/bots/node/hint-thread.js';
import { fileOf, needsThread, readBot } from '../../2048/bots/node/modules.js';
import { needsLoading } from '../../2048/bots/table.js';
import { parseBoard } from '../../2048/formats/board.js';
import type { Board } from '../../2048/rules.js';
import { MOVE_SETTINGS } from '../../2048/settings.js';
import { botSecondsOption } from '../shell/bot-seconds-flag.js';
import { flag, seedOption } from '../shell/flags.js';
import { withInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { startProgressBar } from '../shell/progress.js';
import { runBotErrand } from './bot-errand.js';
import { drawHint } from './hint-text.js';
import { addSettingFlags, BOT_CHOICES, checkBotName, type SettingFlags, settingsIn } from './setting-flags.js';

interface Flags extends SettingFlags {
  bot: string;
  botSeconds: number;
  seed?: number;
  exponents?: boolean;
  json?: boolean;
}

export const example = "echo '2 4 8 64  0 2 4 32  0 0 2 4  0 0 0 2' | tilelab 2048 hint";

export function define(command: Command): void {
  command
    .description('print the best move on a board')
    .argument('[FILE]', "rows of tiles, or the original game's gameState; none or - reads standard input", '-')
    .option('--exponents', 'a cell holds 1 for the tile 2, 11 for 2048; or the board is one run of base-36 digits')
    .option('--bot <BOT>', BOT_CHOICES, flag(checkBotName), HINT_BOT)
    .addOption(botSecondsOption());
  addSettingFlags(command, MOVE_SETTINGS)
    .addOption(seedOption())
    .option('--json', 'print the move and the value of each move as JSON')
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const bot = needsLoading(flags.bot) ? readBot(flags.bot) : flags.bot;
  const board = withInput(path, (input, options) => parseBoard(input, { ...options, exponents: flags.exponents }));
  const settings = { ...settingsIn(flags), seed: flags.seed };
  const result = await (typeof bot !== 'string' && needsThread(bot.name)
    ? runBotErrand<HintErrand, Hint>('hint-thread.js', { bot: fileOf(bot), board, settings }, flags.botSeconds)
    : hintWithProgress(board, { ...settings, bot }));
  if (flags.json) printJson({ ...result, board });
  else print(drawHint(board, flags.bot, result));
}

async function hintWithProgress(board: Board, settings: HintSettings): Promise<Hint> {
  // The search blocks, so Ctrl-C is left to end the process.
  const bar = await startProgressBar({ withNotes: true });
  try {
    return hint(board, { ...settings, onProgress: ({ share }) => bar.update(share, 'a lower depth is quicker') });
  } finally {
    bar.stop();
  }
}
