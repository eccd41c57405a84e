// The bots play for score, and may pass over a win. Advice for a game with a goal must not.
import { sum } from '../../core/lists.js';
import { hasGoal, isWonAt, movesLeft } from '../rules/ending.js';
import { emptyCells, KEYS, type Key, type Position, slide, topTile, withTile } from '../rules/move.js';
import { largestTile } from '../rules/odds.js';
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

/** The moves that reach the goal soonest whatever tiles appear, if any does within three moves and the move limit. */
export function sureWins(start: Position, rules: Rules): SureWins | undefined {
  const { spawn, newTiles } = rules;
  if (!hasGoal(rules) || isWonAt(start, rules)) return undefined;
  let work = 0;

  const winsWith = (before: Position, key: Key, moves: number): boolean => {
    const { position, moved } = slide(before, key, rules);
    if (!moved || isWonAt(position, rules)) return moved;
    work += rules.size.rows * rules.size.columns;
    return moves > 1 && mayWin(position, moves - 1, rules) && winsAfterTiles(position, newTiles, moves - 1);
  };
  const winsAfterTiles = (slid: Position, tiles: number, moves: number): boolean => {
    if (work > MOST_WORK) return false;
    const cells = emptyCells(slid.board);
    if (tiles === 0 || cells.length === 0) return KEYS.some((key) => winsWith(slid, key, moves));
    return cells.every((cell) =>
      spawn.every(({ tile: value }) =>
        winsAfterTiles({ ...slid, board: withTile(slid.board, { ...cell, value }) }, tiles - 1, moves),
      ),
    );
  };

  for (let moves = 1; moves <= Math.min(MOST_MOVES, movesLeft(start.moves, rules)); moves++) {
    const keys = KEYS.filter((key) => winsWith(start, key, moves));
    if (keys.length > 0) return { keys, moves };
  }
  return undefined;
}

/** A move raises the top tile by one rank at most, and scores no more than the sum of the tiles. */
function mayWin(
  { board, score }: Position,
  moves: number,
  { goal, goalScore, merge, spawn, newTiles }: Rules,
): boolean {
  if (goalScore === null) return tileAbove(topTile(board), moves, merge) >= (goal as number);
  const mostTiles = sum(board.flat().filter((tile) => tile > 0)) + moves * newTiles * largestTile(spawn);
  return score + moves * mostTiles >= goalScore;
}
