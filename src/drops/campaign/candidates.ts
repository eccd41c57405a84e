// Random boards whose clear rate is near a target, and how far other players agree with it.
import { createRandom, type Random } from '../../core/random.js';
import { type Bonus, chainBonus, USUAL_BONUS } from '../bonus.js';
import { MODEL, PANEL } from '../difficulty/players.js';
import { Simulation } from '../difficulty/simulation.js';
import { Trial } from '../difficulty/trial.js';
import { drawBoard } from '../levels/random-board.js';
import { type Board, bonusOf, type State } from '../rules.js';
import { unusualBonus } from '../settings.js';
import { SteppedField } from '../solver/stepped-field.js';
import type { Plan } from './plan.js';

export interface Candidate {
  state: State;
  /** The model's games so far. */
  trial: Trial;
  /** `Trial.ease`, for each player of the panel. */
  eases: number[];
}

/** Hardness runs from 0 to 1. A level's search starts at `first`, and `usualTank` is measured on `hard` boards. */
const HARDNESS = { first: 0.4, hard: 0.6, step: 0.03 } as const;
/** With this tank and no bonus, the hardest levels take about 7 clicks, which the solver proves in a moment. */
const TANK_WITHOUT_BONUS = 10;
/** A bonus is judged by what it gives for chains up to this length, which are the common ones. */
const COMMON_BURSTS = 12;
/** A level's tank stays within this share of the usual one. With tanks far apart, players of unlike skill disagree. */
const TANK_LEEWAY = 0.2;
/** After each of these numbers of games, a board whose rate is too far from the target is dropped. */
const SCREENING_GAMES = [20, 60, 160, 400];
const PANEL_GAMES = 32;

/** Draws boards for one level, and steers their hardness toward its target. */
export class CandidateSource {
  /** The least and the most that the model has cleared of any board. */
  readonly seen = { low: 1, high: 0 };
  private hardness: number = HARDNESS.first;
  private readonly usualTank: number;
  private readonly tanks: number[];

  constructor(
    private readonly plan: Plan,
    private readonly target: number,
    private readonly random: Random,
  ) {
    // No game needs more than a full tank for every cell, so a larger one changes nothing.
    this.usualTank = Math.min(plan.tank ?? usualTank(plan), plan.size * plan.size * plan.burst);
    const leeway = plan.tank ? 0 : Math.ceil(TANK_LEEWAY * this.usualTank);
    const tanks = Array.from({ length: 2 * leeway + 1 }, (_, at) => this.usualTank - leeway + at);
    this.tanks = tanks.filter((tank) => tank > 0);
  }

  /** Draws one board, and gives it if its rate may be within `tolerance` of the target. */
  *draw(tolerance: number): Generator<unknown, Candidate | undefined> {
    const { plan, target, random, tanks, seen } = this;
    const board = boardOf(plan, this.hardness, random);
    const trial = new Trial(stateOf(plan, board, tanks[tanks.length - 1]), MODEL, random);
    yield* trial.playUpTo(SCREENING_GAMES[0]);
    const rate = trial.rate(this.usualTank);
    const step = rate > target || rate === 1 ? HARDNESS.step : -HARDNESS.step;
    this.hardness = Math.min(1, Math.max(0, this.hardness + step));
    Object.assign(seen, { low: Math.min(seen.low, rate), high: Math.max(seen.high, rate) });

    const missOf = (tank: number): number => Math.abs(trial.rate(tank) - target);
    let tank = this.usualTank;
    for (const games of SCREENING_GAMES) {
      yield* trial.playUpTo(games);
      tank = tanks.reduce((best, other) => (missOf(other) < missOf(best) ? other : best), tank);
      if (missOf(tank) > tolerance / 2 + standardError(target, games)) return undefined;
    }
    const state = stateOf(plan, board, plan.tank ?? tank);
    if (isClearedFromOneCell({ ...state, tank })) return undefined;
    const eases: number[] = [];
    for (const player of PANEL) {
      // The fuller tank shows by how much a lost game was lost.
      const other = new Trial({ ...state, tank: 2 * tank + plan.burst }, player, random);
      yield* other.playUpTo(PANEL_GAMES);
      eases.push(other.ease(tank));
    }
    return { state, trial, eases };
  }
}

/**
 * Sorts boards that are about equally hard for the model by how close the panel's results are to their medians. A board
 * far from the medians owes its rate to some habit of the model's.
 */
export function byAgreement(candidates: readonly Candidate[]): Candidate[] {
  const usual = PANEL.map((_, player) => median(candidates.map(({ eases }) => eases[player])));
  const disagreement = ({ eases }: Candidate): number =>
    eases.reduce((sum, ease, player) => sum + (ease - usual[player]) * (ease - usual[player]), 0);
  return candidates.toSorted((one, other) => disagreement(one) - disagreement(other));
}

export function standardError(rate: number, games: number): number {
  return Math.sqrt((rate * (1 - rate)) / games);
}

/** The median tank that the model needs on hard boards, up to `largestUsualTank`. Small fields and burst sizes need less. */
function usualTank(plan: Plan): number {
  const { size, burst } = plan;
  const random = createRandom(0);
  const needs = Array.from({ length: 50 }, () => {
    const state = stateOf(plan, boardOf(plan, HARDNESS.hard, random), size * size * burst);
    return new Simulation(state).play(MODEL, random);
  });
  return Math.min(median(needs), largestUsualTank(bonusOf(plan)));
}

/** The usual bonus about doubles what a tank pays for, and another adds in proportion to what it gives. */
function largestUsualTank(bonus: Bonus): number {
  const worthOf = (one: Bonus): number =>
    Array.from({ length: COMMON_BURSTS }, (_, at) => chainBonus(one, at + 1)).reduce((sum, drops) => sum + drops);
  return Math.ceil(TANK_WITHOUT_BONUS / (1 + worthOf(bonus) / worthOf(USUAL_BONUS)));
}

function stateOf(plan: Plan, board: Board, tank: number): State {
  return { board, tank, burst: plan.burst, rules: plan.rules, ...unusualBonus(plan) };
}

/** A harder board has more gaps and more small blobs. */
function boardOf({ size, burst }: Plan, hardness: number, random: Random): Board {
  const softness = 1 - hardness;
  const growth = 0.2 + 4 * softness * softness * softness;
  // Where every blob is about to burst, only gaps stop a chain.
  const emptyShare = burst > 3 ? 0.1 + 0.4 * hardness : 0.9 - 0.3 * (burst - 1) * softness;
  return drawBoard(size, burst, { emptyShare, growth }, random);
}

function isClearedFromOneCell(state: State): boolean {
  const field = new SteppedField(state);
  return state.board.some((sizes, row) =>
    sizes.some((_, column) => {
      field.restart();
      // Under the judge's rules a click on an empty cell does nothing, for ever.
      const isSpent = (): boolean => state.rules === 'judge' && field.sizeAt({ row, column }) === 0;
      while (field.blobs > 0 && field.tank > 0 && !isSpent()) Array.from(field.click({ row, column }));
      return field.blobs === 0;
    }),
  );
}

function median(values: number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}
