import { studyCommand } from './command-line.js';
import { type Fit, findFits } from './fits.js';
import { type Plan, planStudy, type StudySettings, type Wishes } from './plan.js';
import { type Result, resultOf } from './results.js';
import { Coordinator, type CoordinatorOptions, type Timing } from './scheduler.js';
import { ENGINE } from './setup.js';
import { createShardPlayer, type Runner } from './shard.js';

/** A study's outcome, as `--json` prints it. */
export interface Study {
  format: 1;
  engine: number;
  seed: number;
  /** True if it was interrupted. Each row then holds an unbroken run of games from 0. */
  partial: boolean;
  /** The command that gives these results again. */
  command: string;
  /** With a goal: a warning of what `score` then means. */
  scoreNote?: string;
  /** By size, spawn and then bot, in the order given. */
  results: Result[];
  /** These two are there with `wantWin` or `wantMoves`. */
  wanted?: Wishes;
  fits?: Fit[];
  timing: Timing;
}

export interface StudyOptions extends CoordinatorOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
}

const SCORE_NOTE =
  'The score is taken when a game stopped, so it says nothing of skill. For final scores, use --goal none.';

/** Plays many games on each field size. When the signal aborts, it resolves with what is known so far. */
export async function study(settings: StudySettings = {}, options: StudyOptions = {}): Promise<Study> {
  const plan = planStudy(settings);
  const coordinator = new Coordinator(plan);
  await coordinator.run(options.runner ?? { capacity: 1, play: createShardPlayer(plan.ownBots) }, options);
  return studyOf(plan, coordinator);
}

export function studyOf(plan: Plan, coordinator: Coordinator): Study {
  const { setups, seed, wishes } = plan;
  const tallies = coordinator.tallies();
  return {
    format: 1,
    engine: ENGINE,
    seed,
    partial: !coordinator.isFinished(),
    command: studyCommand(plan),
    ...(setups[0].goal === null ? {} : { scoreNote: SCORE_NOTE }),
    results: setups.map((setup, row) => resultOf(setup, tallies[row])),
    ...(wishes.win || wishes.moves ? { wanted: wishes, fits: findFits(setups, tallies, wishes) } : {}),
    timing: coordinator.timing(),
  };
}
