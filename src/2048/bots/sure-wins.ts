// The bots play for score, and may pass over a win. Advice for a game with a goal must not.
import { type Board, emptyCells, KEYS, type Key, positionOf, slide, topTile, withTile } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { tileAbove } from '../rules/tiles.js';

interface SureWins {
  keys: Key[];
  /** The most moves that the win then takes, this one included. */
  moves: number;
}

const MOST_MOVES = 3;
/** The search for a win that takes more than one move gives up after sliding this many cells. */
const MOST_WORK = 100_000;

/** The moves that reach the goal soonest whatever tiles appear, if any does within `mostMoves`. */
export function sureWins(board: Board, rules: Rules, mostMoves = MOST_MOVES): SureWins | undefined {
  const { goal, spawn, newTiles, merge } = rules;
  if (goal === null || topTile(board) >= goal) return undefined;
  let work = 0;

  const winsWith = (before: Board, key: Key, moves: number): boolean => {
    const { position, moved } = slide(positionOf(before), key, rules);
    const top = topTile(position.board);
    if (!moved || top >= goal) return moved;
    work += before.length * before[0].length;
    return moves > 1 && tileAbove(top, moves - 1, merge) >= goal && winsAfterTiles(position.board, newTiles, moves - 1);
  };
  const winsAfterTiles = (slid: Board, tiles: number, moves: number): boolean => {
    if (work > MOST_WORK) return false;
    const cells = emptyCells(slid);
    if (tiles === 0 || cells.length === 0) return KEYS.some((key) => winsWith(slid, key, moves));
    return cells.every((cell) =>
      spawn.every(({ tile: value }) => winsAfterTiles(withTile(slid, { ...cell, value }), tiles - 1, moves)),
    );
  };

  for (let moves = 1; moves <= mostMoves; moves++) {
    const keys = KEYS.filter((key) => winsWith(board, key, moves));
    if (keys.length > 0) return { keys, moves };
  }
  return undefined;
}
