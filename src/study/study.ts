import { checkOptions } from '../core/input-error.js';
import { studyCommand } from './command-line.js';
import { type Fit, findFits } from './fits.js';
import { type Plan, planStudy, type StudySettings, type Wishes } from './plan.js';
import { type Result, resultOf } from './results.js';
import { Scheduler, type SchedulerOptions, type Timing } from './scheduler.js';
import { ENGINE } from './setup.js';
import { createShardPlayer, type Runner } from './shard.js';

/** A study's outcome, as `--json` prints it. */
export interface Study {
  format: 1;
  engine: number;
  seed: number;
  /** True if it was interrupted, or failed. Each row then holds an unbroken run of games from 0. */
  partial: boolean;
  /** The command that gives these results again, or if they are partial the whole of them. */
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

export interface StudyOptions extends SchedulerOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  /** If play fails after a game has finished, this gets the partial study, and then the promise rejects. */
  onFailure?: (study: Study) => void;
}

const SCORE_NOTE =
  'The score is taken when a game stopped, so it says nothing of skill. For final scores, use --goal none.';

/** Plays many games on each field size. When the signal aborts, it resolves with what is known so far. */
export async function study(settings: StudySettings = {}, given?: StudyOptions): Promise<Study> {
  const options = checkOptions(given);
  const plan = planStudy(settings);
  const scheduler = new Scheduler(plan);
  const runner = options.runner ?? { capacity: 1, play: createShardPlayer(plan.ownBots) };
  await runStudy(plan, scheduler, runner, options);
  return studyOf(plan, scheduler);
}

export async function runStudy(plan: Plan, scheduler: Scheduler, runner: Runner, options: StudyOptions): Promise<void> {
  try {
    await scheduler.run(runner, options);
  } catch (error) {
    if (scheduler.tallies().some(({ games }) => games > 0)) options.onFailure?.(studyOf(plan, scheduler));
    throw error;
  }
}

export function studyOf(plan: Plan, scheduler: Scheduler): Study {
  const { rows, seed, wishes } = plan;
  const tallies = scheduler.tallies();
  return {
    format: 1,
    engine: ENGINE,
    seed,
    partial: !scheduler.isFinished(),
    command: studyCommand(plan),
    ...(rows[0].settings.goal === null ? {} : { scoreNote: SCORE_NOTE }),
    results: rows.map(({ setup }, row) => resultOf(setup, tallies[row])),
    ...(wishes.win || wishes.moves ? { wanted: wishes, fits: findFits(rows, tallies, wishes) } : {}),
    timing: scheduler.timing(),
  };
}
