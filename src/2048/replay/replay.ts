import type { Input } from '../../core/text/chunks.js';
import { type Progress, progressOf, type RecordingOptions } from '../formats/recording.js';
import type { Move, Session } from '../formats/session.js';
import { type Board, type Position, topTile } from '../rules.js';

export interface Replay {
  score: number;
  moves: number;
  topTile: number;
  board: Board;
}

/** A position of a session. The first step is the start, and has no move. */
export interface Step {
  position: Position;
  move: Move | null;
  points: number;
}

/** Plays a recorded game to its end. Memory follows the field, not the number of moves. */
export function replay(input: Input | Session, options?: RecordingOptions): Replay {
  let session!: Progress;
  for (session of progressOf(input, Number.POSITIVE_INFINITY, options));
  return replayOf(positionOf(session));
}

/** Yields a session's start, and then its position after each move. */
export function* trace(input: Input | Session, options?: RecordingOptions): Generator<Step, void> {
  let score = 0;
  for (const session of progressOf(input, 1, options)) {
    const position = positionOf(session);
    const points = position.score - score;
    score = position.score;
    yield { position, move: session.movesPlayed > 0 ? session.lastMove() : null, points };
  }
}

export function replayOf({ board, score, moves }: Position): Replay {
  return { score, moves, topTile: topTile(board), board };
}

function positionOf({ field, movesPlayed }: Progress): Position {
  return field.position(movesPlayed);
}
