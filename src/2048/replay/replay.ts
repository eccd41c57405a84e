import type { Input } from '../../core/text/chunks.js';
import { progressOf, type RecordingOptions } from '../formats/recording.js';
import type { Move, Session } from '../formats/session.js';
import type { SessionPlayer } from '../formats/session-player.js';
import { type Board, type Position, topTile } from '../rules/move.js';

export interface Replay {
  score: number;
  moves: number;
  topTile: number;
  board: Board;
  /** Only if the recording states any, or any were given. */
  rules?: Position['rules'];
}

/** A position of a session. The first step is the start, and has no move. */
export interface Step {
  position: Position;
  move: Move | null;
  points: number;
}

/** Plays a recorded game to its end. Memory use depends on the field's size, not on the number of moves. */
export function replay(input: Input | Session, options?: RecordingOptions): Replay {
  let session!: SessionPlayer;
  for (session of progressOf(input, Number.POSITIVE_INFINITY, options));
  return replayOf(session.position());
}

/** Yields a session's start, and then its position after each move. */
export function* trace(input: Input | Session, options?: RecordingOptions): Generator<Step, void> {
  let score = 0;
  for (const session of progressOf(input, 1, options)) {
    const position = session.position();
    const points = position.score - score;
    score = position.score;
    yield { position, move: session.movesPlayed > 0 ? session.lastMove() : null, points };
  }
}

export function replayOf({ board, score, moves, rules }: Position): Replay {
  return { score, moves, topTile: topTile(board), board, ...(rules && { rules }) };
}
