import { type ReadOptions, RecordReader } from '../core/records.js';
import type { Input } from '../core/text-chunks.js';
import { PackedField } from './kernel/packed-field.js';
import { type Board, type Position, topTile } from './rules.js';
import { type Move, type Session, SessionReader } from './session.js';
import { rankOf, tileOf } from './tiles.js';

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

/** Plays a recorded session to its end. Memory follows the field, not the number of moves. */
export function replay(input: Input, options?: ReadOptions): Replay {
  const records = new RecordReader(input, options);
  try {
    const session = new SessionReader(records);
    const field = PackedField.from(session.board);
    for (let move = session.nextMove(); move; move = session.nextMove()) play(move, field, session);
    return replayOf({ board: field.board(), score: field.score, moves: session.movesRead });
  } finally {
    records.close();
  }
}

/** Yields a session's start, and then its position after each move. */
export function* trace(input: Input, options?: ReadOptions): Generator<Step, void> {
  const records = new RecordReader(input, options);
  try {
    const session = new SessionReader(records);
    const field = PackedField.from(session.board);
    yield { position: { board: session.board, score: 0, moves: 0 }, move: null, points: 0 };
    for (let move = session.nextMove(); move; move = session.nextMove()) {
      const points = play(move, field, session);
      yield { position: { board: field.board(), score: field.score, moves: session.movesRead }, move, points };
    }
  } finally {
    records.close();
  }
}

/** Reads a whole session into memory, and checks that every move is legal. */
export function parseSession(input: Input, options?: ReadOptions): Session {
  const records = new RecordReader(input, options);
  try {
    const session = new SessionReader(records);
    const field = PackedField.from(session.board);
    const moves: Move[] = [];
    for (let move = session.nextMove(); move; move = session.nextMove()) {
      play(move, field, session);
      moves.push(move);
    }
    return { board: session.board, moves };
  } finally {
    records.close();
  }
}

export function replayOf({ board, score, moves }: Position): Replay {
  return { score, moves, topTile: topTile(board), board };
}

function play(move: Move, field: PackedField, session: SessionReader): number {
  const { row, column, value } = move.tile;
  const points = field.slide(move.key);
  session.checkMove(move, tileOf(field.rankAt(row, column)), field.score);
  field.place(row, column, rankOf(value));
  return points;
}
