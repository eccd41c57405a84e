// A simulated game, written to be read. The tuned playouts are tested against it, and it plays what they cannot.
import type { Random } from '../../core/random.js';
import { plainBot } from '../bots/create-bot.js';
import { setOf } from '../bots/move-sets.js';
import type { Player } from '../bots/strategy.js';
import type { CheckedBot } from '../bots/table.js';
import { spawnAfterMove, startingPosition } from '../chance.js';
import type { Move } from '../formats/session.js';
import { type Board, KEYS, legalMoves, type Position, slide, topTile } from '../rules.js';
import type { Settings } from '../settings.js';
import { CAPPED, LOST, WON } from './offsets.js';

/** One game after another under fixed settings, moved on by whoever holds it. */
export interface Game {
  readonly moves: number;
  /** With `board`, no starting tiles are drawn. */
  start(random: Random, board?: Board): void;
  /** Plays a legal move, and draws what follows it. */
  play(direction: number, random: Random): Move;
  playerFor(bot: CheckedBot): Player;
  /** As a set. */
  legalMoves(): number;
  isLost(): boolean;
  topTile(): number;
  score(): number;
  position(): Position;
}

/** How a game has ended, if it has. It is asked at the start, and after each move's new tiles. */
export function endingOf(
  game: Pick<Game, 'moves' | 'isLost' | 'topTile'>,
  { goal, maxMoves }: Settings,
  top = game.topTile(),
): number | undefined {
  if (isWon(top, goal)) return WON;
  if (game.isLost()) return LOST;
  return game.moves === maxMoves ? CAPPED : undefined;
}

export function isWon(top: number, goal: number | null): boolean {
  return goal !== null && top >= goal;
}

/** A field with an empty cell always has a legal move, which spares a large one the search for it. */
export function isLost(board: Board): boolean {
  return board.every((row) => row.every(Boolean)) && legalMoves({ board, score: 0, moves: 0 }).length === 0;
}

export function plainGame(settings: Settings): Game {
  let position: Position;
  return {
    get moves() {
      return position.moves;
    },
    start(random, board) {
      position = board ? { board, score: 0, moves: 0 } : startingPosition(settings, random);
    },
    play(direction, random) {
      const key = KEYS[direction];
      const { position: next, ...spawned } = spawnAfterMove(slide(position, key).position, settings, random);
      position = next;
      return { key, ...spawned };
    },
    playerFor(bot) {
      const choose = plainBot(bot, settings);
      return (random) => choose(position, random);
    },
    legalMoves: () => setOf(legalMoves(position)),
    isLost: () => isLost(position.board),
    topTile: () => topTile(position.board),
    score: () => position.score,
    position: () => position,
  };
}
