// What recorded games say of their results and their pace.

import { type Field, isWonOn } from '../../2048/engine/field.js';
import { playWhole } from '../../2048/formats/recordings/recording.js';
import { type Move, playMove, type Session } from '../../2048/formats/session.js';
import { isOutOfMoves, isWon } from '../../2048/rules/ending.js';
import { topTile } from '../../2048/rules/move.js';
import { largestTile, meanTile } from '../../2048/rules/odds.js';
import { CLASSIC, type Rules, usesOnly } from '../../2048/rules/rules.js';
import { makeSize } from '../../2048/rules/size.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { InputError } from '../../core/input-error.js';

/** A checked session, and what a message calls it. */
export interface Playtest extends Session {
  name: string;
}

export interface Ending {
  score: number;
  moves: number;
  topTile: number;
  /** False if the game could have gone on. */
  isFinished: boolean;
  /** Only under a move limit or on a level, since a fit otherwise plays past the goal. */
  isWon: boolean;
  /** Whether the record stops on a field that is nearly full, and not on a new top tile. See play-on.ts. */
  isInTrouble?: boolean;
}

/** A move that took longer was a break. */
const LONGEST_MOVE_MILLISECONDS = 60_000;
/** A tester's pace counts so many moves at the group's pace among its own. */
const GROUP_MOVES = 50;

/** Allows the odds to be slightly off, since odds that were counted in games are never exactly the usual ones. */
export function isClassic(rules: Rules): boolean {
  const hasUsualOdds = Math.abs(meanTile(rules.spawn) / meanTile(CLASSIC.spawn) - 1) < 0.02;
  return (
    makeSize(rules.size) === makeSize(CLASSIC.size) && hasUsualOdds && usesOnly(rules, ['size', 'spawn', 'startTiles'])
  );
}

/** Yields each move while `field` holds the position before it. */
export function* turnsOf({ board, moves }: Session, field: Field): Generator<Move, void> {
  field.load(ranksOf(board, field.rules.merge));
  for (const move of moves) {
    yield move;
    playMove(field, move);
  }
}

/** Under a move limit or on a level, a simulated game ends at its win, so a recorded one must end there too. */
export function* untilWon(games: readonly Playtest[]): Generator<void, Playtest[]> {
  const cut: Playtest[] = [];
  for (const game of games) {
    let end = game.moves.length;
    if (game.level || game.rules?.moveLimit) {
      playWhole(game, 1, ({ field, movesPlayed }) => {
        if (isWonOn(field)) end = Math.min(end, movesPlayed);
      });
    }
    cut.push({ ...game, moves: game.moves.slice(0, end) });
    yield;
  }
  return cut;
}

/** Undefined for a record that begins in the middle of its game, since its score lacks what came before. */
export function* endingOf(game: Playtest, field: Field): Generator<void, Ending | undefined> {
  const { merge, spawn } = field.rules;
  if (topTile(game.board) > Math.max(merge.tileOf(2), largestTile(spawn))) return undefined;
  let rankBefore = 0;
  for (const _ of turnsOf(game, field)) {
    rankBefore = field.topRank();
    yield;
  }
  const score = field.score() + (game.startScore ?? 0);
  const [moves, top] = [game.moves.length, merge.tileOf(field.topRank())];
  const won = isWon({ score: () => score, topTile: () => top }, field.rules);
  const isFinished = won || isOutOfMoves({ moves }, field.rules) || field.legalMoves() === 0;
  const isInTrouble = !isFinished && field.topRank() === rankBefore && field.emptyCells() <= 1 + field.rules.newTiles;
  return { score, moves, topTile: top, isFinished, isWon: won, isInTrouble };
}

/** In moves a minute, and drawn toward `groupPace` if there is one. Null if no move was timed. */
export function paceOf(games: readonly Playtest[], groupPace: number | null = null): number | null {
  let moves = groupPace ? GROUP_MOVES : 0;
  let total = groupPace ? (60_000 * GROUP_MOVES) / groupPace : 0;
  for (const game of games) {
    for (const [at, { ms }] of game.moves.entries()) {
      if (ms === undefined || ms === null) continue;
      if (typeof ms !== 'number' || !(ms >= 0))
        throw new InputError(`${game.name}: move ${at + 1}: ms must be a number of milliseconds from 0 up, not ${ms}`);
      if (ms > LONGEST_MOVE_MILLISECONDS) continue;
      moves++;
      total += ms;
    }
  }
  return total > 0 ? Number(((60_000 * moves) / total).toPrecision(4)) : null;
}
