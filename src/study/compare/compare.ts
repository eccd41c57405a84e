import type { OwnBot } from '../../2048/bots/own.js';
import { hasGoal } from '../../2048/rules/ending.js';
import { type GivenSettings, MAX_COUNT } from '../../2048/rules/settings.js';
import { checkObject, checkOptions, checkWhole, InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { compareCommand } from '../games/command-line.js';
import { Dispatcher, type Timing } from '../games/dispatcher.js';
import { checkRow, ENGINE, type Games, type Row } from '../games/setup.js';
import { localRunner, type Runner, type ShardResult } from '../games/shard.js';
import { mergeDistributions } from '../games/statistics/distribution.js';
import { mergeTallies, NO_GAMES } from '../games/tally.js';
import { DEFAULT_STUDY } from '../sizes/plan.js';
import { type Result, resultOf } from '../sizes/results.js';
import type { StudyOptions } from '../sizes/study.js';
import { NO_PAIRS, withPairs } from './pairs.js';
import { type Judgement, judge } from './verdict.js';

export interface CompareSettings<Bot = string | OwnBot> extends GivenSettings {
  a: Bot;
  b: Bot;
  /** With a tile or a `goalScore`, win rates are compared. Default: null, which compares final scores. */
  goal?: number | null;
  /** For each bot. Default: 1,000. */
  games?: number;
  /** Default: drawn. */
  seed?: number;
}

export interface CompareOptions extends Omit<StudyOptions, 'onGames'> {}

/** A comparison's outcome, as `--json` prints it. */
export interface Comparison extends Judgement {
  format: 1;
  engine: number;
  seed: number;
  /** True if it was interrupted. Both bots then have the same unbroken run of games from 0. */
  partial: boolean;
  /** The command that gives these results again. */
  command: string;
  a: Result;
  b: Result;
  /** In how many games each did better, and how many had the same score, moves, top tile and ending. */
  pairs: { aAhead: number; bAhead: number; alike: number };
  timing: Timing;
}

/** Has two bots play the same seeds, and says which is better. When the signal aborts, it resolves with what is known. */
export async function compare(settings: CompareSettings, given?: CompareOptions): Promise<Comparison> {
  const { signal, onProgress, runner } = checkOptions(given);
  const { rows, games, seed, ownBots } = planComparison(settings);
  const byWins = hasGoal(rows[0].rules);
  const waiting = new Map<number, ShardResult[]>();
  let tallies = [NO_GAMES, NO_GAMES];
  let pairs = NO_PAIRS;
  const mergeFrom = (first: number): void => {
    const [a, b] = waiting.get(first) as ShardResult[];
    waiting.delete(first);
    tallies = [mergeTallies(tallies[0], a.tally), mergeTallies(tallies[1], b.tally)];
    pairs = withPairs(pairs, a.games, b.games, byWins);
  };

  // To the dispatcher both bots are one batch, so neither can run ahead and leave its games to pile up.
  const dispatcher = new Dispatcher([{ row: rows.find(({ bot }) => bot.batch) ?? rows[0], seed, games }]);
  const playsBoth = runnerOfBoth(runner ?? localRunner(ownBots), rows, waiting);
  await dispatcher.run(playsBoth, { signal, onProgress, onGames: (_, [{ game }]) => mergeFrom(game) });

  const setups = rows.map(({ setup }) => setup);
  const [a, b] = rows.map((row, at) => resultOf(row, tallies[at]));
  const { differences: _, ...counts } = pairs;
  return {
    format: 1,
    engine: ENGINE,
    seed,
    partial: !dispatcher.isFinished(),
    command: compareCommand(setups, games, seed),
    a,
    b,
    ...judge(pairs, byWins),
    pairs: counts,
    timing: dispatcher.timing(),
  };
}

export function botsToCompare<Bot>(settings: CompareSettings<Bot>): Bot[] {
  const { a, b } = checkObject(settings);
  if (a === undefined || b === undefined) throw new InputError('a comparison needs two bots, a and b');
  return [a, b];
}

function planComparison(settings: CompareSettings): Games {
  const bots = botsToCompare(settings);
  const rows = bots.map((bot) => checkRow({ ...settings, goal: settings.goal ?? null }, bot));
  const ownBots = bots.filter((bot) => typeof bot !== 'string');
  // A shard finds its bot by the name and hash in the setup, so two bots must differ there.
  const isNamedAlike = JSON.stringify(rows[0].setup) === JSON.stringify(rows[1].setup);
  if (isNamedAlike && rows[0].setup.botHash === undefined && ownBots.length > 0 && ownBots[0].play !== ownBots[1]?.play)
    throw new InputError('two different bots need different names');
  return {
    seed: checkSeed(settings.seed ?? drawSeed()),
    games: checkWhole(settings.games ?? DEFAULT_STUDY.games, 'the number of games', 1, MAX_COUNT),
    rows,
    ownBots,
  };
}

/** Plays each shard with one bot and then the other, and keeps both results under its first game. */
function runnerOfBoth(runner: Runner, rows: readonly Row[], results: Map<number, ShardResult[]>): Runner {
  return {
    get capacity() {
      return runner.capacity;
    },
    shardSeconds: runner.shardSeconds,
    async play(shard, { signal, onMoves }) {
      const a = await runner.play({ ...shard, setup: rows[0].setup }, { signal, onMoves });
      signal?.throwIfAborted();
      const afterA = (moves: number): void => onMoves?.(Number(a.tally.moves.sum) + moves);
      const b = await runner.play({ ...shard, setup: rows[1].setup }, { signal, onMoves: afterA });
      results.set(shard.first, [a, b]);
      return {
        games: a.games,
        // The dispatcher reads only the time and the moves, so these cover both bots.
        tally: { ...a.tally, moves: mergeDistributions(a.tally.moves, b.tally.moves) },
        seconds: a.seconds + b.seconds,
        gamesWanted: Math.max(a.gamesWanted ?? 0, b.gamesWanted ?? 0) || undefined,
      };
    },
  };
}
