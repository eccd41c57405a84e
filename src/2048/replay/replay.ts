import type { Input } from '../../core/text/chunks.js';
import { type ReadOptions, RecordReader } from '../../core/text/records.js';
import type { Move, Session } from '../formats/session.js';
import { SessionReader } from '../formats/session-reader.js';
import { type Board, type Position, topTile } from '../rules.js';
import { SessionPlayer } from './session-player.js';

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

type Progress = SessionReader | SessionPlayer;

/** Plays a recorded session to its end. Memory follows the field, not the number of moves. */
export function replay(input: Input | Session, options?: ReadOptions): Replay {
  let session!: Progress;
  for (session of progressOf(input, Number.POSITIVE_INFINITY, options));
  return replayOf(positionOf(session));
}

/** Yields a session's start, and then its position after each move. */
export function* trace(input: Input | Session, options?: ReadOptions): Generator<Step, void> {
  let score = 0;
  for (const session of progressOf(input, 1, options)) {
    const position = positionOf(session);
    const points = position.score - score;
    score = position.score;
    yield { position, move: session.movesPlayed > 0 ? session.lastMove() : null, points };
  }
}

/** Reads a whole session into memory, and checks that every move is legal. */
export function parseSession(input: Input | Session, options?: ReadOptions): Session {
  const parsed: Session = { board: [], moves: [] };
  for (const session of progressOf(input, 1, options)) {
    if (session.movesPlayed === 0) parsed.board = positionOf(session).board;
    else parsed.moves.push(session.lastMove());
  }
  return parsed;
}

export function replayOf({ board, score, moves }: Position): Replay {
  return { score, moves, topTile: topTile(board), board };
}

/** Yields before the first move, and again after every `stride` moves or sooner. */
function* progressOf(input: Input | Session, stride: number, options?: ReadOptions): Generator<Progress, void> {
  const isParsed = typeof input === 'object' && input !== null && 'board' in input;
  const records = isParsed ? undefined : new RecordReader(input, options);
  try {
    const session: Progress = records ? new SessionReader(records) : new SessionPlayer(input as Session);
    do yield session;
    while (session.playMoves(stride));
  } finally {
    records?.close();
  }
}

function positionOf({ field, movesPlayed }: Progress): Position {
  return field.position(movesPlayed);
}
