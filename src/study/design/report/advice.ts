// What would help a design in which nothing fits.

import { largestTile } from '../../../2048/rules/odds.js';
import { checkSettings } from '../../../2048/rules/settings.js';
import { MIN_SIDE, makeSize } from '../../../2048/rules/size.js';
import { tileAbove } from '../../../2048/rules/tiles.js';
import type { Range } from '../../../core/text/ranges.js';
import { printable } from '../../../core/wording.js';
import type { Design } from '../design.js';
import type { Wanted } from '../plan.js';
import { holdsWalls, mergeOf } from '../rule-sets.js';
import { type DesignedPlayer, lengthOf, wantedMoves } from '../verdict.js';
import { offBy, shares } from './phrases.js';

/** A change to the rules: -1, 0 or 1 as it lowers or raises the win rates, and its factor on the length of a win. */
interface Lever {
  text: string;
  wins: number;
  length: number;
  /** False if the search has already tried it, or if no game has such rules. */
  isNew: boolean;
}

/** Under one set of rules, a weak player's wins take at most about this many times the moves of a strong one's. */
const MOST_LENGTH_RATIO = 1.5;

export function advice(design: Design): string[] {
  const conflicts = [...exactWishes(design), ...conflictsIn(design)];
  if (conflicts.length > 0) return [...conflicts, ...wideningAdvice(design)];
  return [...leverAdvice(design), ...finerSteps(design), ...wideningAdvice(design)];
}

/** An estimate may well be 0% or 100%, but it hits no other figure exactly. */
function exactWishes({ wanted }: Design): string[] {
  const isExact = (range?: Range | null): boolean => !!range && range[0] === range[1];
  return wanted
    .filter(({ win, minutes, moves }) => (isExact(win) && !Number.isInteger(win?.[0])) || isExact(minutes ?? moves))
    .map(({ label }) => `The ${printable(label)}'s wish is for one exact figure, which no rules can be shown to meet.`);
}

function conflictsIn(design: Design): string[] {
  const { wanted } = design;
  const conflicts = wanted.flatMap((more, one) =>
    wanted.flatMap((less, other) => {
      const [first, second] = [more, less].map(({ label }) => `the ${printable(label)}`);
      if (more.win && less.win && more.win[0] > less.win[1] && isNoWeaker(design, other, one))
        return `Two wishes conflict: ${first} is to win ${shares(more.win)} and ${second} only ${shares(less.win)}, but ${second} plays at least as well.`;
      const [long, short] = [more, less].map((wish) => wantedMoves(wish));
      if (long && short && long[0] > MOST_LENGTH_RATIO * short[1])
        return `Two wishes conflict: a win is to take ${first} far more moves than ${second}, but it takes everyone about the same.`;
      return [];
    }),
  );
  return conflicts.slice(0, 1);
}

/** People are compared by their skill, and bots by what they won. */
function isNoWeaker({ wanted, designs }: Design, one: number, other: number): boolean {
  const [own, others] = [wanted[one], wanted[other]];
  if (own.bot === others.bot) return true;
  const rates = designs.map(({ players }) => [players[one].winRate, players[other].winRate]);
  if (rates.some(([a, b]) => a.high < b.low)) return false;
  if (own.classicScore !== null && others.classicScore !== null) return own.classicScore >= others.classicScore;
  return rates.some(([a, b]) => a.low > b.high);
}

/** Suggests rules outside the search that would bring a missed figure nearer its wish, and make no other one worse. */
function leverAdvice(design: Design): string[] {
  const { wanted, searched } = design;
  const [{ players }] = design.designs;
  const allNeeds = players.map((player, at) => winsNeeded(player, wanted[at]));
  const needs = allNeeds.filter(Boolean);
  if (new Set(needs).size > 1) {
    const [tooLow, tooHigh] = [1, -1].map((need) => players[allNeeds.indexOf(need)].winRate.value);
    const gap = tooLow < tooHigh ? 'nearer together' : 'further apart';
    return [
      `These rules are too hard for one player and too easy for another, so the wishes want the players ${gap} than they are.`,
    ];
  }
  const [need = 0] = needs;
  const levers = leversOf(design);
  const gainOf = ({ length }: Lever): number => lengthMiss(design, 1) - lengthMiss(design, length);
  const helpful = levers.filter((lever) => {
    const [gain, push] = [gainOf(lever), lever.wins * need];
    return lever.isNew && push >= 0 && gain >= 0 && (gain > 0 || push > 0);
  });
  if (helpful.length > 0) return [`To come nearer, allow ${helpful.map(({ text }) => text).join(', or ')}.`];
  // A goal that mends the length also moves the win rate, which another field can move back.
  const mending = levers.find((lever) => gainOf(lever) > 0);
  const field = levers.find(({ wins, length, isNew }) => isNew && length === 1 && wins * (mending?.wins ?? 0) < 0);
  if (mending && field) return [`To come nearer, allow ${field.text}, together with ${mending.text}.`];
  if (need === 0 || searched.spawns.length > 1) return [];
  const [small, large] = [1, 2].map(mergeOf(searched).tileOf);
  const others = [1, 3, 5].map((tenths) => `${small}:0.${10 - tenths},${large}:0.${tenths}`);
  const odds = [`${small}:1`, ...others].map((spawn) => `--spawn ${spawn}`);
  return [`The wish may lie between two steps of these rules. Other spawn odds give finer steps (${odds.join(' ')}).`];
}

/** Walls and move limits make rules harder by as little as is wanted, so they help if any rules tried are too easy. */
function finerSteps({ designs, wanted, searched }: Design): string[] {
  const tooEasy = designs.findIndex(({ players }) => players.some((player, at) => winsNeeded(player, wanted[at]) < 0));
  const unused = [
    ...(searched.wallCounts || searched.walls ? [] : ['walls (--wall-count 0-2)']),
    ...(searched.moveLimits ? [] : ['a move limit (--move-limits)']),
  ];
  if (unused.length === 0 || tooEasy < 0) return [];
  const rules = tooEasy === 0 ? 'these rules' : `no. ${tooEasy + 1}`;
  return [`To make ${rules} harder in small steps, allow ${unused.join(', or ')}.`];
}

function winsNeeded({ winRate, movesToGoal }: DesignedPlayer, wanted: Wanted): number {
  if (!movesToGoal && wantedMoves(wanted)) return 1;
  return -Math.sign(offBy(winRate.value, wanted.win ?? [0, 1]));
}

/** By how many doublings the nearest rules' wins would miss the wanted lengths, if they took `factor` times as long. */
function lengthMiss({ designs: [{ players }], wanted }: Design, factor: number): number {
  return players.reduce((sum, { movesToGoal, pace }, at) => {
    const moves = wantedMoves(wanted[at], { pace });
    if (!moves || !movesToGoal) return sum;
    const length = factor * movesToGoal.mean;
    return sum + Math.max(0, Math.log2(moves[0] / length), Math.log2(length / Math.max(1, moves[1])));
  }, 0);
}

function leversOf(design: Design): Lever[] {
  const { searched } = design;
  const [{ rows, columns, goal, newTiles, spawn }] = design.designs;
  const [short, long] = [Math.min(rows, columns), Math.max(rows, columns)];
  const field = (name: string, wins: number, sides: number[]): Lever => {
    sides.sort((a, b) => a - b);
    const shapes = [sides, sides.toReversed()].map(([rows, columns]) => ({ rows, columns }));
    const sizes = shapes.filter((size) => holdsWalls(size, searched.walls)).map(makeSize);
    const isNew = sides[0] >= MIN_SIDE && sizes.length > 0 && !sizes.some((size) => searched.sizes.includes(size));
    return { text: `a ${name} field (--sizes ${sizes[0]})`, wins, length: 1, isNew };
  };
  const { merge, spawn: odds } = checkSettings({ spawn, merge: searched.merge }, ['merge', 'spawn']);
  const otherGoal = (name: string, step: number): Lever => {
    const missAt = (tile: number): number => lengthMiss(design, tile / goal);
    const isPossible = (tile: number): boolean => tile > largestTile(odds);
    // The length of a win goes with the goal, so it may take several steps.
    let other = tileAbove(goal, step, merge);
    for (
      let next = tileAbove(other, step, merge);
      isPossible(next) && missAt(next) < missAt(other);
      next = tileAbove(next, step, merge)
    )
      other = next;
    const isNew = isPossible(other) && !searched.goals.includes(other);
    return { text: `a ${name} goal (--goals ${other})`, wins: -step, length: other / goal, isNew };
  };
  const otherTiles = (name: string, count: number): Lever => ({
    text: `${name} new tiles a move (--new-tiles ${count})`,
    wins: newTiles - count,
    length: newTiles / (count || 1),
    isNew: count >= 1 && !searched.newTiles.includes(count),
  });
  return [
    field('larger', 1, [short + 1, long]),
    field('smaller', -1, [short, long - 1]),
    otherGoal('smaller', -1),
    otherGoal('larger', 1),
    otherTiles('fewer', newTiles - 1),
    otherTiles('more', newTiles + 1),
  ];
}

/** Says how to widen the wishes so that the nearest rules meet them. Says nothing if a player who misses never won. */
function wideningAdvice({ designs: [{ players }], wanted }: Design): string[] {
  if (players.some(({ winRate, met }) => !met && winRate.value === 0)) return [];
  const changes = players.flatMap((player, at) => {
    const { win, minutes, moves, label } = wanted[at];
    const { winRate, movesBand, pace = wanted[at].pace } = player;
    const movesToGoal = lengthOf(player, wanted[at]);
    const ranges: string[] = [];
    if (win && offBy(winRate.value, win) !== 0) {
      const { low, high } = player.forecast ?? winRate;
      const [from, to] = widened([100 * win[0], 100 * win[1]], [100 * low, 100 * high], 1);
      ranges.push(from === 0 && to === 100 ? 'any win rate' : `win=${from}%-${to}%`);
    }
    const [length, unit] = [minutes ?? moves, minutes ? pace : 1];
    if (length && movesToGoal && offBy(movesToGoal.mean / unit, length) !== 0) {
      const ends = [movesToGoal, movesBand].flatMap((range) =>
        [range?.low, range?.high].map((end) => (end ?? movesToGoal.mean) / unit),
      );
      ranges.push(`${minutes ? 'minutes' : 'moves'}=${widened(length, ends, minutes ? 10 : 1).join('-')}`);
    }
    return ranges.length > 0 ? `the ${printable(label)}'s wish to ${ranges.join(' ')}` : [];
  });
  return [`To accept these rules, widen ${changes.join(', and ')}.`];
}

/** Widens a range to include `values`, and rounds its ends outward to multiples of 1 / `parts`. */
function widened([low, high]: Range, values: number[], parts: number): number[] {
  const ends = [
    Math.min(low, Math.floor(parts * Math.min(...values)) / parts),
    Math.max(high, Math.ceil(parts * Math.max(...values)) / parts),
  ];
  return ends.map((end) => Number(end.toPrecision(12)));
}
