import { SETTINGS } from '../../2048/settings.js';
import type { Size } from '../../2048/size.js';
import { checkOptions } from '../../core/input-error.js';
import type { Rate } from '../../core/rate.js';
import { command } from '../command-line.js';
import { ENGINE } from '../setup.js';
import { createShardPlayer, type Runner } from '../shard.js';
import { type Summary, summaryOf } from '../statistics/distribution.js';
import type { Mean } from '../statistics/moments.js';
import type { Workbench } from './batches.js';
import { type Candidate, movesToGoalOf, NO_EVIDENCE, standingFor, winRateOf } from './candidate.js';
import { confirm, matchOf, type Pick } from './confirm.js';
import {
  type Choices,
  DEFAULT_DESIGN,
  type DesignPlan,
  type DesignSettings,
  planDesign,
  type Wanted,
  type Wish,
} from './plan.js';
import { search } from './search.js';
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
  /** All that were played. */
  games: number;
  /** The command that gives this again. */
  command: string;
}

export interface DesignedRules extends Size {
  goal: number;
  newTiles: number;
  spawn: string;
  /** `yes`: every interval lies in its wanted range. `borderline`: every estimate does. `nearest`: some do not. */
  match: 'yes' | 'borderline' | 'nearest';
  /** False if the figures are still those of the search, which flatter it. */
  confirmed: boolean;
  /** One for each wish. */
  players: DesignedPlayer[];
}

export interface DesignedPlayer {
  bot: string;
  /** Whether its estimates lie in its wanted ranges. */
  met: boolean;
  winRate: Rate;
  /** These two are of the games won, and null if there were none. */
  movesToGoal: Mean | null;
  minutes: Mean | null;
  /** The least and the most that other styles of play of the same skill won. Null for a bot, or if cut short. */
  band: { low: number; high: number } | null;
  games: number;
  /** Of all games as they stood when they stopped, and of those won. Null unless confirmed. */
  score: Summary | null;
  scoreAtGoal: Summary | null;
}

export interface DesignProgress {
  stage: 'searching' | 'confirming';
  /** From 0 to 1; an estimate. */
  share: number;
  games: number;
}

export interface DesignOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  signal?: AbortSignal;
  onProgress?: (progress: DesignProgress) => void;
}

/** A search that is still going after this share of the time stops, so that its picks can be confirmed. */
const SEARCH_SHARE = 0.55;
/** The part of the progress that each stage covers, by the time that they usually take. */
const STAGE_SHARES = { searching: [0, 0.35], confirming: [0.35, 1] };
const MAX_TIMER_MILLISECONDS = 2 ** 31 - 1;

/** Searches for rules that meet all wishes at once. An abort or the time limit gives the best so far. */
export async function design(settings: DesignSettings, options: DesignOptions = {}): Promise<Design> {
  return runDesign(planDesign(settings), checkOptions(options));
}

export async function runDesign(plan: DesignPlan, { runner, signal, onProgress }: DesignOptions): Promise<Design> {
  const { wishes, seed } = plan;
  const ownBots = wishes.flatMap(({ given }) => (typeof given === 'string' ? [] : given));
  const here = { capacity: 1, play: createShardPlayer(ownBots) };
  const started = performance.now();
  let [games, partial] = [0, false];

  async function stage<T>(name: DesignProgress['stage'], timeShare: number, run: (bench: Workbench) => Promise<T>) {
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
  await stage('searching', SEARCH_SHARE, (bench) => search(candidates, plan, bench));
  const picks = await stage('confirming', 1, (bench) => confirm(candidates, plan, bench));
  const designs = picks.map((pick) => designedRules(pick, wishes));
  const wanted = wishes.map((wish) => wish.wanted);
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

function designedRules(pick: Pick, wishes: Wish[]): DesignedRules {
  const { rows, columns, newTiles, spawn } = pick.rules;
  const players = wishes.map((wish, at): DesignedPlayer => {
    const [evidence, tally, rates] = [pick.evidence[at], pick.tallies?.[at], pick.styleRates[at]];
    const movesToGoal = movesToGoalOf(evidence);
    const inMinutes = (moves: number | null): number | null => moves && moves / wish.wanted.pace;
    const hasBand = rates.length > 0 && rates.length === wish.bot.person?.otherStyles.length;
    return {
      bot: wish.wanted.bot,
      met: standingFor(pick, wish, evidence).miss === 0,
      winRate: winRateOf(evidence) as Rate,
      movesToGoal,
      minutes: movesToGoal && {
        mean: movesToGoal.mean / wish.wanted.pace,
        low: inMinutes(movesToGoal.low),
        high: inMinutes(movesToGoal.high),
      },
      band: hasBand ? { low: Math.min(...rates), high: Math.max(...rates) } : null,
      games: evidence.games,
      score: tally ? summaryOf(tally.score) : null,
      scoreAtGoal: tally ? summaryOf(tally.scoreAtGoal) : null,
    };
  });
  const match = matchOf(pick, wishes);
  return { rows, columns, goal: pick.goal, newTiles, spawn, match, confirmed: pick.tallies !== undefined, players };
}

function designCommand({ wishes, choices, typed, pace, seed, maxSeconds }: DesignPlan): string {
  const unlessUsual = <T>(value: T, usual: T): T | undefined => (value === usual ? undefined : value);
  const spawns = String(choices.spawns) === SETTINGS.spawn.usual ? [] : choices.spawns;
  return command('design', [
    ...wishes.map(({ wanted }): [string, string] => ['--want', makeWant(wanted)]),
    ['--sizes', unlessUsual(typed.sizes, DEFAULT_DESIGN.sizes)],
    ['--goals', unlessUsual(typed.goals, DEFAULT_DESIGN.goals)],
    ['--new-tiles', unlessUsual(typed.newTiles, DEFAULT_DESIGN.newTiles)],
    ...spawns.map((spawn): [string, string] => ['--spawn', spawn]),
    ['--pace', unlessUsual(pace, DEFAULT_DESIGN.pace)],
    ['--seed', seed],
    ['--max-seconds', unlessUsual(Math.min(maxSeconds, 1e9), DEFAULT_DESIGN.maxSeconds)],
  ]);
}
