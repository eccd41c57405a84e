import { type Command, Option } from 'commander';
import { drawSeed } from '../../core/random.js';
import { counted } from '../../core/wording.js';
import { makeBoard } from '../../drops/formats/board.js';
import { findLevel, LEVEL_SECONDS, LEVEL_SIZE, MAX_LEVEL_CLICKS, mostLevelClicks } from '../../drops/levels/level.js';
import { bonusText, type Settings, withDefaults } from '../../drops/settings.js';
import { secondsFlag, seedOption, wholeFlag } from '../shell/flags.js';
import { EXIT, print, printJson, tell } from '../shell/output.js';
import { withProgress } from '../shell/progress.js';
import { addSettingsFlags } from './setting-flags.js';

interface Flags extends Settings {
  clicks: number;
  size: number;
  seed?: number;
  maxSeconds: number;
  json?: boolean;
}

export const example = 'tilelab drops level --clicks 5 --seed 1 | tilelab drops solve';

export function define(command: Command): void {
  command
    .description('make a board whose fewest clicks are proved to be the number asked for')
    .requiredOption('--clicks <C>', 'the fewest clicks that clear it', wholeFlag(1, MAX_LEVEL_CLICKS))
    .option('--size <N>', "the field's side", wholeFlag(1, LEVEL_SIZE.max), LEVEL_SIZE.usual);
  addSettingsFlags(command)
    .addOption(seedOption())
    .addOption(new Option('--max-seconds <SECONDS>', 'then give up').argParser(secondsFlag).default(LEVEL_SECONDS))
    .option('--json', 'print the board, its settings and a solution as JSON')
    .action(run);
}

async function run({ json, ...flags }: Flags): Promise<void> {
  const seed = flags.seed ?? drawSeed();
  if (flags.seed === undefined) tell(`seed ${seed}`);
  const level = await withProgress((show, signal) => {
    const onProgress = ({ seconds, tried }: { seconds: number; tried: number }): void =>
      show(seconds / flags.maxSeconds, `${counted(tried, 'board')} tried`);
    return findLevel({ ...flags, seed, signal, onProgress });
  });
  if (level && json) printJson(level);
  else if (level) print(makeBoard(level));
  else {
    tell(process.exitCode === EXIT.interrupted ? 'interrupted before a level was found' : whyNone(flags));
    process.exitCode ??= EXIT.no;
  }
}

function whyNone(flags: Flags): string {
  const { clicks, size, maxSeconds } = flags;
  const settings = withDefaults(flags);
  const level = `${size}x${size} level of ${counted(clicks, 'click')}`;
  const most = mostLevelClicks(size, settings);
  if (clicks > most) {
    const given = `burst size ${settings.burst}${bonusText(settings)} and tank ${settings.tank}`;
    return `no ${level} can be found: with ${given}, none takes more than ${most}`;
  }
  const mend = 'try more --max-seconds, or another --clicks, --size or --tank';
  return `no ${level} was found in ${counted(maxSeconds, 'second')}; there may be none, but ${mend}`;
}
