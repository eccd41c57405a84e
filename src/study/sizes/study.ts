import { hasGoal } from '../../2048/rules/ending.js';
import type { Rules } from '../../2048/rules/rules.js';
import { checkOptions } from '../../core/input-error.js';
import type { Head } from '../games/batch-schedule.js';
import { Dispatcher, type DispatchOptions, type Timing } from '../games/dispatcher.js';
import { ENGINE } from '../games/setup.js';
import { localRunner, type Runner } from '../games/shard.js';
import { studyCommand } from './command.js';
import { type Fit, findMatches } from './matches.js';
import { type Plan, planStudy, type StudySettings, type Wishes } from './plan.js';
import { type Result, resultOf } from './results.js';

/** A study's outcome, as `--json` prints it. */
export interface Study {
  format: 1;
  engine: number;
  seed: number;
  /** True if it was interrupted, or failed. Each row then holds an unbroken run of games from 0. */
  partial: boolean;
  /** The command that reproduces these results. If they are partial, it plays the whole study. */
  command: string;
  /** With a goal: a warning of what `score` then means. */
  scoreNote?: string;
  /** By size, spawn, new tiles and then bot, in the order given. */
  results: Result[];
  /** These two are there with `wantWin` or `wantMoves`. */
  wanted?: Wishes;
  fits?: Fit[];
  timing: Timing;
}

export interface StudyOptions extends DispatchOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  /** If play fails after a game has finished, this gets the partial study, and then the promise rejects. */
  onFailure?: (study: Study) => void;
}

/** Plays many games on each field size. When the signal aborts, it resolves with what is known so far. */
export async function study(settings: StudySettings = {}, given?: StudyOptions): Promise<Study> {
  const options = checkOptions(given);
  const plan = planStudy(settings);
  const dispatcher = dispatcherFor(plan);
  await runStudy(plan, dispatcher, options);
  return studyOf(plan, dispatcher);
}

export function dispatcherFor({ rows, seed, games }: Plan, heads: readonly Head[] = []): Dispatcher {
  return new Dispatcher(rows.map((row, at) => ({ row, seed, games, head: heads[at] })));
}

export async function runStudy(plan: Plan, dispatcher: Dispatcher, options: StudyOptions): Promise<void> {
  try {
    await dispatcher.run(options.runner ?? localRunner(plan.ownBots), options);
  } catch (error) {
    if (dispatcher.tallies().some(({ games }) => games > 0)) options.onFailure?.(studyOf(plan, dispatcher));
    throw error;
  }
}

export function studyOf(plan: Plan, dispatcher: Dispatcher): Study {
  const { rows, seed, wishes } = plan;
  const tallies = dispatcher.tallies();
  return {
    format: 1,
    engine: ENGINE,
    seed,
    partial: !dispatcher.isFinished(),
    command: studyCommand(plan),
    ...(hasGoal(rows[0].rules) && { scoreNote: scoreNoteFor(rows[0].rules) }),
    results: rows.map((row, at) => ({
      ...resultOf(row, tallies[at]),
      ...(row.bot.person?.skillKnown === false && { skillKnown: false as const }),
    })),
    ...(wishes.win || wishes.moves ? { wanted: wishes, fits: findMatches(rows, tallies, wishes) } : {}),
    timing: dispatcher.timing(),
  };
}

function scoreNoteFor({ goalScore }: Rules): string {
  const remedy = `use --goal none${goalScore === null ? '' : ' and no goal score'}`;
  return `The score is taken when a game stopped, so it says nothing of skill. For final scores, ${remedy}.`;
}
