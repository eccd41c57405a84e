// What a person may notice about a move, written to be read. It follows any rules, and features.as.ts is tested against it.
import { range, sum } from '../../../core/lists.js';
import type { Field } from '../../engine/field.js';
import { ranksAlong } from '../../rules/lines.js';
import { DOUBLING, type MergeRule, type Rank } from '../../rules/merge.js';
import { KEYS, type Key } from '../../rules/move.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import { climbOf, excessRank, heightOf, lowered, neighboursIn, roomToLower, slopeOf } from '../search/measures.js';
import { FEATURES, type Feature, styleOf } from './style.js';

const OPPOSITE = { L: 'R', R: 'L', U: 'D', D: 'U' } as const;

/** The features of a move on `ranks`. It tries the move out on `field`. */
export function plainFeatures(ranks: Uint8Array, key: Key, field: Field): Record<Feature, number> {
  const { rules } = field;
  field.load(ranks);
  field.slide(KEYS.indexOf(key));
  const excess = roomToLower(ranks, excessRank(rules));
  const [before, after] = [lowered(ranks, excess), lowered(field.ranks(), excess)];

  // The home corner is the one toward which the heights lie, and the home edge the one toward which they lie furthest.
  const heightPull = (edge: Key): number => pullToward(edge, before, heightOf, rules);
  const side = heightPull('R') > 0 ? 'R' : 'L';
  const end = heightPull('D') > 0 ? 'D' : 'U';
  const home = heightPull(end) >= heightPull(side) ? end : side;
  // Where a wall fills that corner, the nearest open cell along either edge stands in for it.
  const { rows, columns } = rules.size;
  const [row, column] = [end === 'D' ? rows - 1 : 0, side === 'R' ? columns - 1 : 0];
  const corners = [
    range(0, columns).map((distance) => after[row * columns + Math.abs(column - distance)]),
    range(0, rows).map((distance) => after[Math.abs(row - distance) * columns + column]),
  ].map((edge) => edge.find((rank) => rank !== WALL_RANK));

  const [linesBefore, linesAfter] = [ranksAlong(before, key, rules), ranksAlong(after, key, rules)];
  const [tilesBefore, tilesAfter] = [linesBefore.flat().filter(Boolean), linesAfter.flat().filter(Boolean)];
  const countOf = (rank: Rank, tiles: Rank[]): number => tiles.filter((other) => other === rank).length;
  const made = tilesAfter.filter((rank) => countOf(rank, tilesAfter) > countOf(rank, tilesBefore));
  const moved = linesBefore.map((line, at) => movedTiles(line, linesAfter[at]));

  const allLines = [...ranksAlong(after, 'L', rules), ...ranksAlong(after, 'U', rules)];
  const neighbours = allLines.flatMap((line) => neighboursIn(line, rules.merge));
  const lessersMissingBy = (ranks: number): Rank[] =>
    neighbours.filter(({ mismatch }) => mismatch === ranks).map(({ lesser }) => lesser);
  const climb = sum(allLines.map(climbOf));

  const amounts = {
    heightPull: heightPull(key),
    valuePull: pullToward(key, before, rules.merge.tileOf, rules),
    retreat: Number(key === OPPOSITE[home]),
    drift: sum(layersFrom(home, after, heightOf, rules).map((mass, distance) => mass * distance)),
    corner: Number(corners.includes(Math.max(0, ...tilesAfter))),
    merges: tilesBefore.length - tilesAfter.length,
    // A merge of the two smallest tiles counts for nothing here.
    largestMerge: Math.max(2, ...made) - 2,
    largestPair: Math.max(0, ...lessersMissingBy(0)),
    steps: sum(lessersMissingBy(1)),
    roughness: sum(neighbours.map(({ mismatch }) => mismatch)),
    climb,
    disorder: climb - sum(allLines.map(slopeOf)),
    movedTiles: sum(moved) / Math.max(1, tilesBefore.length),
    movedLines: moved.filter(Boolean).length / moved.length,
    gappedLines:
      linesBefore.filter((line) => line.some((rank, at) => rank !== 0 && line[at - 1] === 0)).length / moved.length,
  };
  const units = unitsOf(rules.merge);
  return styleOf(FEATURES.map((feature) => amounts[feature] / (units[feature] ?? 1)));
}

/** What a feature is divided by, where that is not 1. */
export function unitsOf(merge: MergeRule): Partial<Record<Feature, number>> {
  // A tidy run of Fibonacci tiles climbs two ranks at a step, so two count as one.
  const rank = merge === DOUBLING ? 1 : 2;
  const height = 64 * heightOf(rank);
  return {
    drift: height,
    largestMerge: 4 * rank,
    largestPair: 4 * rank,
    steps: 4 * rank,
    roughness: 8 * rank,
    climb: height,
    disorder: height,
  };
}

/** Counts the tiles that moved: all those beyond the first cell that is empty or changes. */
function movedTiles(before: Rank[], after: Rank[]): number {
  const first = before.findIndex((rank, place) => rank === 0 || rank !== after[place]);
  return first < 0 ? 0 : before.slice(first + 1).filter(Boolean).length;
}

/** How far the mass lies toward an edge, from -1 to 1. */
function pullToward(edge: Key, ranks: Uint8Array, massOf: (rank: Rank) => number, rules: Rules): number {
  const layers = layersFrom(edge, ranks, massOf, rules);
  const last = layers.length - 1;
  return sum(layers.map((mass, distance) => mass * (last - 2 * distance))) / (sum(layers) * last || 1);
}

/** The mass of each row or column that runs along an edge, the nearest first. */
function layersFrom(edge: Key, ranks: Uint8Array, massOf: (rank: Rank) => number, { size }: Rules): number[] {
  const isSide = edge === 'L' || edge === 'R';
  const layers = new Array<number>(isSide ? size.columns : size.rows).fill(0);
  for (const [cell, rank] of ranks.entries())
    if (rank !== WALL_RANK) layers[isSide ? cell % size.columns : Math.floor(cell / size.columns)] += massOf(rank);
  return edge === 'L' || edge === 'U' ? layers : layers.reverse();
}
