// Finds the mistakes by successive halving on rough playouts, and then confirms each on whole, fresh ones.
import { HINT_DEPTH } from '../../2048/bots/hint.js';
import type { Start } from '../../2048/bots/risk.js';
import { createExpectimax } from '../../2048/bots/search/create-search.js';
import { sureWins } from '../../2048/bots/sure-wins.js';
import { type Board, KEYS, type Key } from '../../2048/rules/move.js';
import type { Rules } from '../../2048/rules/rules.js';
import { boardOfRanks } from '../../2048/rules/tiles.js';
import { sum } from '../../core/lists.js';
import { type CountLosses, workOf } from './playouts.js';
import type { Turn } from './turns.js';

export interface Mistake {
  /** From 1. */
  move: number;
  played: Key;
  best: Key;
  /** The chance of a loss within 100 moves after the move played, and after the best one. */
  risk: number;
  bestRisk: number;
  /** The expected final score that the move gave away. Only a network can tell it. */
  points: number | null;
  /** The field before the move. */
  board: Board;
}

/** What rough playouts have shown of one move. */
interface Count {
  direction: number;
  playouts: number;
  losses: number;
}

export interface Suspect {
  turn: Turn;
  played: Count;
  /** The moves that may still prove better. */
  others: Count[];
}

/** A round gives this many of the likeliest turns `gamesEach` more playouts for each of their moves. */
interface Round {
  turns: number;
  gamesEach: number;
}

/** A mistake adds at least this much risk. */
export const LEAST_COST = 0.1;
/** On the confirming playouts, the added risk must also be at least this many standard errors. */
const LEAST_ERRORS = 3;
/** Rough playouts miss some losses, so the bar for being confirmed is lower than LEAST_COST. */
const LEAST_ROUGH_COST = 0.07;

const FIRST_PLAYOUTS = 24;
export const CONFIRMATION: Round = { turns: 10, gamesEach: 400 };

/** The turns that may be mistakes. A move that the hint would play never counts, whatever the playouts' bot finds. */
export function* doubtfulTurns(turns: Turn[], rules: Rules): Generator<number, Turn[]> {
  if (turns.length === 0) return [];
  const hint = createExpectimax(rules, HINT_DEPTH);
  const doubtful: Turn[] = [];
  for (const [at, turn] of turns.entries()) {
    const ranks = Uint8Array.from(turn.ranks);
    const position = { board: boardOfRanks(ranks, rules), score: turn.score, moves: turn.moves };
    const hinted = sureWins(position, rules)?.keys ?? [KEYS[hint.choose(ranks, position)]];
    if (!hinted.includes(KEYS[turn.direction])) doubtful.push(turn);
    yield at + 1;
  }
  return doubtful;
}

/** A first look at the move played in each turn. */
export async function screen(turns: Turn[], countLosses: CountLosses): Promise<Suspect[]> {
  const losses = await countLosses({ starts: turns, gamesEach: FIRST_PLAYOUTS, isRough: true });
  return turns.map((turn, at) => ({
    turn,
    played: { direction: turn.direction, playouts: FIRST_PLAYOUTS, losses: losses[at] },
    others: turn.others.map((direction) => ({ direction, playouts: 0, losses: 0 })),
  }));
}

/** The suspects to confirm, each with the one move that seems best. */
export async function narrow(all: Suspect[], moves: number, countLosses: CountLosses): Promise<Suspect[]> {
  let suspects = all;
  for (const { turns, gamesEach } of roundsFor(moves)) {
    suspects = likeliest(suspects, upperCost, LEAST_COST).slice(0, turns);
    const counts = suspects.flatMap(({ played, others }) => [played, ...others]);
    const losses = await countLosses({ starts: startsOfAll(suspects), gamesEach, isRough: true });
    for (const [at, count] of counts.entries()) {
      count.playouts += gamesEach;
      count.losses += losses[at];
    }
  }
  return likeliest(suspects, costOf, LEAST_ROUGH_COST)
    .slice(0, CONFIRMATION.turns)
    .map((suspect) => ({ ...suspect, others: suspect.others.slice(0, 1) }));
}

/** Returns the mistakes, the worst first. Their figures come from fresh playouts, so the selection cannot bias them. */
export async function confirm(suspects: Suspect[], rules: Rules, countLosses: CountLosses): Promise<Mistake[]> {
  const { gamesEach } = CONFIRMATION;
  const losses = await countLosses({ starts: startsOfAll(suspects), gamesEach });
  const mistakes = suspects.flatMap(({ turn, others: [other] }, at): Mistake | [] => {
    const [played, best] = [losses[2 * at], losses[2 * at + 1]].map((lost) => ({ playouts: gamesEach, losses: lost }));
    if (costOf(played, best) < Math.max(LEAST_COST, LEAST_ERRORS * errorOf(played, best))) return [];
    return {
      move: turn.move,
      played: KEYS[turn.direction],
      best: KEYS[other.direction],
      risk: riskOf(played),
      bestRisk: riskOf(best),
      points: null,
      board: boardOfRanks(Uint8Array.from(turn.ranks), rules),
    };
  });
  return mistakes.sort((a, b) => b.risk - b.bestRisk - (a.risk - a.bestRisk) || a.move - b.move);
}

/** About the most work that the four steps above take, for a game with so many turns to judge. */
export function workOfSteps(judged: number, moves: number) {
  const games = ({ turns, gamesEach }: Round): number => Math.min(judged, turns) * gamesEach;
  const inRounds = 3 * sum(roundsFor(moves).map(games));
  return {
    searching: workOf(judged, true),
    screening: workOf((judged / 2) * FIRST_PLAYOUTS, true),
    comparing: workOf(inRounds, true),
    confirming: workOf(2 * games(CONFIRMATION)),
  };
}

function roundsFor(moves: number): Round[] {
  return [
    { turns: Math.max(400, Math.floor(moves / 30)), gamesEach: 24 },
    { turns: 60, gamesEach: 64 },
    { turns: 24, gamesEach: 160 },
  ];
}

type Tried = Omit<Count, 'direction'>;

/** Keeps the other moves that reach `least` by a measure, and the suspects that have one. The highest come first. */
function likeliest(suspects: Suspect[], measure: (played: Tried, other: Tried) => number, least: number): Suspect[] {
  const ranked = suspects.flatMap(({ turn, played, others }) => {
    const kept = others.filter((other) => measure(played, other) >= least);
    kept.sort((a, b) => measure(played, b) - measure(played, a));
    return kept.length > 0 ? { turn, played, others: kept } : [];
  });
  return ranked.sort((a, b) => measure(b.played, b.others[0]) - measure(a.played, a.others[0]));
}

/** A move without playouts counts as safe, so that it stays a candidate for the best. */
export function riskOf({ playouts, losses }: Tried): number {
  return losses && losses / playouts;
}

function costOf(played: Tried, other: Tried): number {
  return riskOf(played) - riskOf(other);
}

function upperCost(played: Tried, other: Tried): number {
  return costOf(played, other) + 2 * errorOf(played, other);
}

/** The standard error of the cost. One loss and one escape are added, so that a run of either does not look certain. */
function errorOf(...both: Tried[]): number {
  const [a, b] = both.map(({ playouts, losses }) => {
    const risk = (losses + 1) / (playouts + 2);
    return playouts && (risk * (1 - risk)) / (playouts + 2);
  });
  return Math.sqrt(a + b);
}

function startsOfAll(suspects: Suspect[]): Start[] {
  return suspects.flatMap(({ turn: { ranks, score, moves }, played, others }) =>
    [played, ...others].map(({ direction }) => ({ ranks, direction, score, moves })),
  );
}
