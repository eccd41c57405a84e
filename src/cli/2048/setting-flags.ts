// The flags that decide a simulated game, which `study` and `record` share.
import { type Command, Option } from 'commander';
import { isModulePath, parseBotName, parseBuiltInName } from '../../2048/bots/names.js';
import { checkStartTiles } from '../../2048/game.js';
import { makeOdds, parseOdds, USUAL_SPAWN } from '../../2048/odds.js';
import type { Size } from '../../2048/size.js';
import { InputError } from '../../core/input-error.js';
import { parseWhole } from '../../core/text/numerals.js';
import { checkGoal, DEFAULT_RULES, MAX_COUNT, type StoppingRules } from '../../study/setup.js';
import { flag, wholeFlag } from '../shell/flags.js';

export interface RuleFlags {
  goal: number | 'none';
  maxMoves: number;
  startTiles: number;
}

export const BOT_CHOICES = 'random, greedy, ordered, expectimax:D, or a module such as ./mine.js; add ~P for mistakes';

export function addRuleFlags(command: Command): Command {
  return command
    .option<RuleFlags['goal']>(
      '--goal <TILE>',
      'the tile that wins, or none to play to the end',
      flag(parseGoal),
      DEFAULT_RULES.goal,
    )
    .option('--max-moves <N>', 'cap a game after this many moves', wholeFlag(1, MAX_COUNT), DEFAULT_RULES.maxMoves)
    .option('--start-tiles <N>', 'tiles at the start', wholeFlag(1, 1e6), DEFAULT_RULES.startTiles);
}

/** Checks the flags against each other, so that the error can name one. */
export function rulesOf({ goal, maxMoves, startTiles }: RuleFlags, sizes: Size[], spawns: string[]): StoppingRules {
  for (const size of sizes) blaming('--start-tiles', () => checkStartTiles(startTiles, size));
  for (const spawn of spawns) blaming('--goal', () => goal === 'none' || checkGoal(goal, spawn));
  return { goal: goal === 'none' ? null : goal, maxMoves, startTiles };
}

export function spawnOption(): Option {
  const parse = flag<string>((text) => makeOdds(parseOdds(text)));
  return new Option('--spawn <ODDS>', 'the odds of each new tile').argParser(parse).default(USUAL_SPAWN);
}

export function checkBotName(name: string): string {
  if (!isModulePath(parseBotName(name))) parseBuiltInName(name);
  return name;
}

export function parseGoal(text: string): number | 'none' {
  if (text === 'none') return text;
  if (Number.isNaN(parseWhole(text))) throw new InputError('the goal must be a power of two such as 2048, or none');
  return parseWhole(text);
}

function blaming(name: string, check: () => unknown): void {
  try {
    check();
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}
