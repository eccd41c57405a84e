import type { Command } from 'commander';
import { isBotPath } from '../../2048/bots/table.js';
import { needsThread } from '../../2048/external/node/bot-file.js';
import { fileOf, readBot } from '../../2048/external/node/modules.js';
import { MAX_COUNT, settingsExcept } from '../../2048/rules/settings.js';
import { InputError } from '../../core/input-error.js';
import { drawSeed } from '../../core/random.js';
import type { RecordedText, RecordTask } from '../../study/games/node/threads/record-task.js';
import { writeRecording } from '../../study/games/node/threads/recording.js';
import { startRecording } from '../../study/games/record.js';
import { seedOption, wholeFlag } from '../shell/flags.js';
import { print, tell } from '../shell/output.js';
import { botSecondsOption } from '../shell/runner-flags.js';
import { BOT_CHOICES, botFlag } from './bot-flags.js';
import { runBotTask } from './bot-thread.js';
import { addSettingFlags, type SettingFlags, settingOption, settingsIn } from './setting-flags.js';

interface Flags extends SettingFlags {
  bot: string;
  seed?: number;
  game: number;
  botSeconds: number;
}

export const example = 'tilelab 2048 record --size 5 --bot greedy --seed 7 --game 12 | tilelab 2048 replay --trace';

export function define(command: Command): void {
  command
    .description('print one game of a study as a session')
    .addOption(settingOption('size').makeOptionMandatory())
    .requiredOption('--bot <BOT>', BOT_CHOICES, botFlag)
    .addOption(seedOption())
    .option('--game <I>', "the game's number in the study, from 0", wholeFlag(0, MAX_COUNT), 0);
  addSettingFlags(command, settingsExcept('size')).addOption(botSecondsOption()).action(run);
}

async function run(flags: Flags): Promise<void> {
  const { game, seed = drawSeed() } = flags;
  const settings = { ...settingsIn(flags), seed, game };
  const tellSeed = (): void => {
    if (flags.seed === undefined) tell(`seed ${seed}`);
  };
  if (needsThread(flags.bot)) {
    const bot = fileOf(readBot(flags.bot));
    tellSeed();
    return recordOnThread({ bot, settings }, flags.botSeconds);
  }
  const recording = startRecording({ ...settings, bot: isBotPath(flags.bot) ? readBot(flags.bot) : flags.bot });
  tellSeed();
  writeRecording(recording, print);
}

async function recordOnThread(task: RecordTask, botSeconds: number): Promise<void> {
  const { pieces, fault } = await runBotTask<RecordTask, RecordedText>('record', task, botSeconds);
  for (const piece of pieces) print(piece);
  if (fault) throw new InputError(fault);
}
