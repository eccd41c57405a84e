// What a person may notice about a move, written to be read. It follows any rules, and features.as.ts is tested against it.
import { sum } from '../../../core/lists.js';
import type { Field } from '../../engine/field.js';
import { ranksAlong } from '../../rules/lines.js';
import type { Rank } from '../../rules/merge.js';
import { KEYS, type Key } from '../../rules/move.js';
import { WALL_RANK } from '../../rules/offsets.js';
import type { Rules } from '../../rules/rules.js';
import { climbOf, excessRank, heightOf, lowered, neighboursIn, roomToLower, slopeOf } from '../search/measures.js';
import type { Feature } from './style.js';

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
  const corner = (end === 'D' ? ranks.length - rules.size.columns : 0) + (side === 'R' ? rules.size.columns - 1 : 0);

  const [linesBefore, linesAfter] = [ranksAlong(before, key, rules), ranksAlong(after, key, rules)];
  const [tilesBefore, tilesAfter] = [linesBefore.flat().filter(Boolean), linesAfter.flat().filter(Boolean)];
  const countOf = (rank: Rank, tiles: Rank[]): number => tiles.filter((other) => other === rank).length;
  const made = tilesAfter.filter((rank) => countOf(rank, tilesAfter) > countOf(rank, tilesBefore));
  const moved = linesBefore.map((line, at) => movedTiles(line, linesAfter[at]));

  const allLines = [...ranksAlong(after, 'L', rules), ...ranksAlong(after, 'U', rules)];
  const neighbours = allLines.flatMap(neighboursIn);
  const canMerge = ({ lesser, gap }: (typeof neighbours)[number]): boolean =>
    rules.merge.merges(rules.merge.tileOf(lesser + excess), rules.merge.tileOf(lesser + gap + excess));
  const climb = sum(allLines.map(climbOf));

  return {
    heightPull: heightPull(key),
    valuePull: pullToward(key, before, rules.merge.tileOf, rules),
    retreat: Number(key === OPPOSITE[home]),
    drift: sum(layersFrom(home, after, heightOf, rules).map((mass, distance) => mass * distance)) / 64,
    corner: Number(after[corner] === Math.max(0, ...tilesAfter)),
    merges: tilesBefore.length - tilesAfter.length,
    // A merge of the two smallest tiles counts for nothing here.
    largestMerge: (Math.max(2, ...made) - 2) / 4,
    largestPair: Math.max(0, ...neighbours.filter(canMerge).map(({ lesser }) => lesser)) / 4,
    steps: sum(neighbours.filter(({ gap }) => gap === 1).map(({ lesser }) => lesser)) / 4,
    roughness: sum(neighbours.map(({ gap }) => gap)) / 8,
    climb: climb / 64,
    disorder: (climb - sum(allLines.map(slopeOf))) / 64,
    movedTiles: sum(moved) / Math.max(1, tilesBefore.length),
    movedLines: moved.filter(Boolean).length / moved.length,
    gappedLines:
      linesBefore.filter((line) => line.some((rank, at) => rank !== 0 && line[at - 1] === 0)).length / moved.length,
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
