// A recorded game in any of its forms: docs/recordings.md describes them.

import type { Input } from '../../core/text/chunks.js';
import { type ReadOptions, RecordReader } from '../../core/text/records.js';
import type { Session } from './session.js';
import { SessionPlayer } from './session-player.js';
import { SessionReader } from './session-reader.js';

export interface RecordingOptions extends ReadOptions {
  /** The columns of a table that hold the field, counted from 1, such as `'3-18'`. */
  boardColumns?: string;
  /** The field of a board log that lists its cells in one run, such as `'4x5'`. Default: square. */
  size?: number | string;
}

export type Progress = SessionReader | SessionPlayer;

/** Reads a whole recorded game into memory, and checks that every move is legal. */
export function parseSession(input: Input | Session, options?: RecordingOptions): Session {
  const parsed: Session = { board: [], moves: [] };
  for (const session of progressOf(input, 1, options)) {
    if (session.movesPlayed === 0) parsed.board = session.field.position(0).board;
    else parsed.moves.push(session.lastMove());
  }
  return parsed;
}

/** Yields before the first move, and again after every `stride` moves or sooner. */
export function* progressOf(
  input: Input | Session,
  stride: number,
  options?: RecordingOptions,
): Generator<Progress, void> {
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
