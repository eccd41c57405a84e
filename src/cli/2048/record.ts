import type { Command } from 'commander';
import { logToStandardError } from '../../2048/bots/node/console.js';
import { resolveBot } from '../../2048/bots/node/modules.js';
import { makeMove, makeOpening, tilesOf } from '../../2048/formats/session.js';
import { MAX_COUNT, settingsFrom } from '../../2048/settings.js';
import { sizeOf } from '../../2048/size.js';
import { drawSeed } from '../../core/random.js';
import { startRecording } from '../../study/record.js';
import { flag, seedOption, wholeFlag } from '../shell/flags.js';
import { flush, print, tell } from '../shell/output.js';
import {
  addSettingFlags,
  BOT_CHOICES,
  checkBotName,
  type SettingFlags,
  settingOption,
  settingsIn,
} from './setting-flags.js';

interface Flags extends SettingFlags {
  bot: string;
  seed?: number;
  game: number;
}

export const example = 'tilelab 2048 record --size 5 --bot greedy --seed 7 --game 12 | tilelab 2048 replay --trace';

export function define(command: Command): void {
  command
    .description('print one game of a study as a session')
    .addOption(settingOption('size').makeOptionMandatory())
    .requiredOption('--bot <BOT>', BOT_CHOICES, flag(checkBotName))
    .addOption(seedOption())
    .option('--game <I>', "the game's number in the study, from 0", wholeFlag(0, MAX_COUNT), 0);
  addSettingFlags(command, settingsFrom(['spawn', 'goal', 'maxMoves'], 'size')).action(run);
}

async function run(flags: Flags): Promise<void> {
  const { game, seed = drawSeed() } = flags;
  const settings = settingsIn(flags);
  logToStandardError();
  const { board, moves } = startRecording({ ...settings, seed, game, bot: await resolveBot(flags.bot) });
  if (flags.seed === undefined) tell(`seed ${seed}`);

  // The count comes before the moves, so they wait here, as bytes to keep a long game small.
  const batches: Buffer[] = [];
  let lines = '';
  let count = 0;
  try {
    for (const move of moves) {
      lines += makeMove(move);
      if (++count % 4096 > 0) continue;
      batches.push(Buffer.from(lines));
      lines = '';
    }
  } finally {
    // If the bot fails, the game up to there is just what its author wants to see.
    for (const text of [makeOpening(sizeOf(board), tilesOf(board), count), ...batches, lines]) print(text);
  }
  flush();
  process.exit(); // even if the user's bot has left a timer running
}
