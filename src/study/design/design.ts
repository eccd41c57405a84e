import { usualOf } from '../../2048/rules/settings.js';
import { checkOptions } from '../../core/input-error.js';
import { command, type Flag } from '../games/command-line.js';
import { ENGINE } from '../games/setup.js';
import { localRunner, type RunOptions } from '../games/shard.js';
import type { Stage } from './batches.js';
import { bestFirst, type Candidate, isPlayedByAll, NO_EVIDENCE } from './candidate.js';
import { confirm } from './confirm.js';
import { designedRules, finalistOf } from './finalist.js';
import { DEFAULT_DESIGN, type DesignPlan, type DesignSettings, planDesign, type Wanted } from './plan.js';
import { type Choices, FIXED_SETTINGS, usualLists } from './rule-sets.js';
import { search } from './search.js';
import type { DesignedRules } from './verdict.js';
import { makeWant } from './wishes.js';

/** The outcome of `design`, as `--json` prints it. */
export interface Design {
  format: 1;
  engine: number;
  seed: number;
  /** True if Ctrl-C or the time limit cut it short. */
  partial: boolean;
  /** The best first. */
  designs: DesignedRules[];
  wanted: Wanted[];
  searched: Choices;
  /** The number of games played in all. */
  games: number;
  /** The command that reproduces this design. */
  command: string;
}

export interface DesignProgress {
  stage: 'searching' | 'confirming';
  /** From 0 to 1; an estimate. */
  share: number;
  games: number;
}

/** The rules that lead the search. Their figures come from the games that chose them, so they are never `confirmed`. */
export interface BestSoFar {
  rules: DesignedRules;
  wanted: Wanted[];
}

export interface DesignOptions extends RunOptions<DesignProgress> {
  /** Called as soon as every player has played some rules, then about twice a second, and as the search ends. */
  onBest?: (best: BestSoFar) => void;
}

/** The search stops after this share of the time limit, to leave time for confirmation. */
const SEARCH_SHARE = 0.55;
/** The part of the progress that each stage covers, by the time that they usually take. */
const STAGE_SHARES = { searching: [0, 0.35], confirming: [0.35, 1] };
const BEST_MILLISECONDS = 500;
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** Searches for rules that meet all wishes at once. An abort or the time limit gives the best so far. */
export async function design(settings: DesignSettings, options: DesignOptions = {}): Promise<Design> {
  const plan = planDesign(settings);
  const { wishes, seed } = plan;
  const ownBots = wishes.flatMap(({ given }) => (typeof given === 'string' ? [] : given));
  const { runner, signal, onProgress, onBest } = checkOptions(options);
  const here = localRunner(ownBots);
  const started = performance.now();
  let [games, partial] = [0, false];

  async function runStage<T>(name: DesignProgress['stage'], timeShare: number, run: (stage: Stage) => Promise<T>) {
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const left = 1000 * plan.maxSeconds * timeShare - (performance.now() - started);
    const timer = setTimeout(abort, Math.max(0, Math.min(left, MAX_TIMER_MILLISECONDS)));
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    const [from, to] = STAGE_SHARES[name];
    let [share, end, perWork] = [from, from, 0];
    const onPlan = (work: number, stageShare: number): void => {
      end = from + stageShare * (to - from);
      perWork = Math.max(0, end - share) / work;
    };
    const onShard = (shardGames: number, shardWork: number): void => {
      games += shardGames;
      share = Math.max(share, Math.min(end, share + shardWork * perWork));
      const byTime = (performance.now() - started) / 1000 / plan.maxSeconds;
      onProgress?.({ stage: name, games, share: Math.min(0.99, Math.max(byTime, share)) });
    };
    try {
      return await run({ runner: runner ?? here, signal: stop.signal, onPlan, onShard });
    } finally {
      partial ||= stop.signal.aborted;
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
    }
  }

  const candidates = plan.ruleSets.flatMap((rules) =>
    rules.goals.map((goal): Candidate => ({ rules, goal, evidence: wishes.map(() => NO_EVIDENCE) })),
  );
  const wanted = wishes.map((wish) => wish.wanted);
  let bestDueAt = 0;
  const reportBest = (): void => {
    const [best] = onBest ? bestFirst(candidates.filter(isPlayedByAll), wishes) : [];
    if (!best) return;
    onBest?.({ rules: designedRules(finalistOf(best), wishes), wanted });
    bestDueAt = performance.now() + BEST_MILLISECONDS;
  };
  await runStage('searching', SEARCH_SHARE, (stage) => {
    const onShard: Stage['onShard'] = (shardGames, work) => {
      stage.onShard(shardGames, work);
      if (performance.now() >= bestDueAt) reportBest();
    };
    return search(candidates, plan, { ...stage, onShard });
  });
  reportBest();
  const designs = await runStage('confirming', 1, (stage) => confirm(candidates, plan, stage));
  return {
    format: 1,
    engine: ENGINE,
    seed,
    partial,
    designs,
    wanted,
    searched: plan.choices,
    games,
    command: designCommand(plan),
  };
}

function designCommand({ wishes, choices, typed, pace, seed, maxSeconds }: DesignPlan): string {
  const unlessUsual = <T>(value: T, usual: T): T | undefined => (value === usual ? undefined : value);
  const spawns = String(choices.spawns) === usualOf('spawn', choices) ? [] : choices.spawns;
  const usual = usualLists(choices);
  return command('design', [
    ...wishes.map(({ wanted }): [string, string] => ['--want', makeWant(wanted)]),
    ['--sizes', unlessUsual(typed.sizes, usual.sizes)],
    ['--goals', unlessUsual(typed.goals, usual.goals)],
    ['--new-tiles', unlessUsual(typed.newTiles, usual.newTiles)],
    ...spawns.map((spawn): [string, string] => ['--spawn', spawn]),
    ...FIXED_SETTINGS.map((name): Flag => [`--${name}`, choices[name] ?? undefined]),
    ['--wall-count', unlessUsual(typed.wallCount, usual.wallCount)],
    ['--move-limits', choices.moveLimits],
    ['--pace', unlessUsual(pace, DEFAULT_DESIGN.pace)],
    ['--seed', seed],
    ['--max-seconds', unlessUsual(Math.min(maxSeconds, 1e9), DEFAULT_DESIGN.maxSeconds)],
  ]);
}
