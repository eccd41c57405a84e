import type { Command } from 'commander';
import { checkQuestion, HINT_BOT, type Hint, hint } from '../../2048/bots/hint.js';
import { risksOn } from '../../2048/bots/risk.js';
import { needsLoading } from '../../2048/bots/table.js';
import { needsThread } from '../../2048/external/node/bot-file.js';
import type { HintTask } from '../../2048/external/node/hint-task.js';
import { fileOf, readBot } from '../../2048/external/node/modules.js';
import { parsePosition } from '../../2048/formats/board.js';
import { BOT_SETTINGS, settingsOf } from '../../2048/rules/settings.js';
import { drawSeed } from '../../core/random.js';
import { seedOption } from '../shell/flags.js';
import { withInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { startProgressBar } from '../shell/progress.js';
import { botSecondsOption } from '../shell/runner-flags.js';
import { BOT_CHOICES, botFlag } from './bot-flags.js';
import { runBotTask } from './bot-thread.js';
import { drawHint } from './hint-text.js';
import { addStatedFlags, checkFlagsIn, type SettingFlags, settingOption, statedIn } from './setting-flags.js';

interface Flags extends SettingFlags {
  bot: string;
  botSeconds: number;
  seed?: number;
  exponents?: boolean;
  risk?: boolean;
  json?: boolean;
}

export const example = "echo '2 4 8 64  0 2 4 32  0 0 2 4  0 0 0 2' | tilelab 2048 hint";

export function define(command: Command): void {
  command
    .description('print the best move on a board')
    .argument('[FILE]', "rows of tiles, or the original game's gameState; none or - reads standard input", '-')
    .option('--exponents', 'a cell holds 1 for the tile 2, 11 for 2048; or the board is one run of base-36 digits')
    .option('--bot <BOT>', BOT_CHOICES, botFlag, HINT_BOT)
    .addOption(botSecondsOption());
  addStatedFlags(
    command,
    BOT_SETTINGS.filter((name) => name !== 'goal'),
  )
    .addOption(
      settingOption('goal', 'the tile that wins: take a sure win, and count a won game as safe (default: none)'),
    )
    .option('--risk', "also measure each move's chance of losing within 100 moves")
    .addOption(seedOption())
    .option('--json', 'print the move and the value of each move as JSON')
    .action(run);
}

async function run(path: string, flags: Flags): Promise<void> {
  const bot = needsLoading(flags.bot) ? readBot(flags.bot) : flags.bot;
  const reading = { ...statedIn(flags), exponents: flags.exponents };
  const read = withInput(path, (input, options) => parsePosition(input, { ...options, ...reading }));
  checkFlagsIn(read.rules ?? {}, flags);
  const { position, rules } = checkQuestion(read, { bot });
  const { seed = drawSeed() } = flags;
  const settings = { ...settingsOf(rules), seed };
  // The risks are measured outside the hint, so that their time does not count against a user's bot.
  const risks = flags.risk && (await withBar('measuring risk', (onShare) => risksOn(position, rules, seed, onShare)));
  const hinted = await (typeof bot !== 'string' && needsThread(bot.name)
    ? runBotTask<HintTask, Hint>('hint', { bot: fileOf(bot), position, settings }, flags.botSeconds)
    : withBar('a lower depth is quicker', (onShare) =>
        hint(position, { ...settings, bot, onProgress: ({ share }) => onShare(share) }),
      ));
  const result = risks ? { ...hinted, risks, seed } : hinted;
  if (flags.json) printJson({ ...result, board: position.board });
  else print(drawHint(position, rules, flags.bot, result));
}

/** The work blocks, so Ctrl-C is left to end the process. */
async function withBar<T>(text: string, work: (onShare: (share: number) => void) => T): Promise<T> {
  const bar = await startProgressBar({ withNotes: true });
  try {
    return work((share) => bar.update(share, text));
  } finally {
    bar.stop();
  }
}
