// Reads a recorded game in any form, which is detected from its first lines. docs/formats.md describes the forms.

import { checkOptions, InputError } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import { type Peeked, peek } from '../../core/text/head.js';
import { type ReadOptions, RecordReader } from '../../core/text/records.js';
import { parseSize } from '../rules/size.js';
import type { StatedRules } from '../rules/stated.js';
import { ENOUGH_HEAD, formOf, looksLikeTable, parseColumns } from './form.js';
import { readOutsideForm } from './outside-forms.js';
import type { Session } from './session.js';
import { type PlayerSteps, playSession } from './session-player.js';
import { SessionReader } from './session-reader.js';

/** How to read a board log. The other forms need none of these. */
export interface BoardLogOptions {
  /** The columns of a table that hold the field, counted from 1, such as `'3-18'`. */
  boardColumns?: number | string;
  /** The size of a field whose cells are listed in one run, such as `'4x5'`. Default: square. */
  size?: number | string;
  /** Whether a cell holds 1 for the tile 2, 11 for 2048. Default: detected from the first moves. */
  exponents?: boolean;
}

/** The rules among these override those that the recording states. */
export interface RecordingOptions extends ReadOptions, BoardLogOptions, StatedRules {
  /** Called if a board log has times that cannot be used. */
  onNote?: (note: string, line: number) => void;
}

/** Reads a whole recorded game into memory, and checks that every move is legal. */
export function parseSession(input: Input | Session, options?: RecordingOptions): Session {
  const parsed: Session = { board: [], moves: [] };
  for (const session of progressOf(input, 1, options)) {
    if (session.movesPlayed === 0) Object.assign(parsed, { board: session.position().board }, session.stated);
    else parsed.moves.push(session.lastMove());
  }
  return parsed;
}

/** Yields before the first move, and again after every `stride` moves or sooner. */
export function* progressOf(input: Input | Session, stride: number, given?: RecordingOptions): PlayerSteps {
  if (typeof input === 'object' && input !== null && 'board' in input)
    return yield* playSession(input, checkOptions(given));
  const { onTitle, onNote, boardColumns, size: sizeGiven, exponents } = checkOptions(given);
  const columns = boardColumns === undefined ? undefined : parseColumns(String(boardColumns));
  const size = sizeGiven === undefined ? undefined : parseSize(String(sizeGiven));
  const text = peek(input, ENOUGH_HEAD);
  try {
    const form = formOf(text.head, columns !== undefined);
    if (form === 'session') yield* readSession(text, stride, checkOptions(given));
    else yield* readOutsideForm(form, text.pieces, { onTitle, onNote, columns, size, exponents });
  } finally {
    text.close();
  }
}

function* readSession({ head, pieces }: Peeked, stride: number, options: RecordingOptions): PlayerSteps {
  let session: SessionReader | undefined;
  try {
    session = new SessionReader(new RecordReader(pieces, options), options);
    do yield session;
    while (session.playMoves(stride));
  } catch (error) {
    if (!(error instanceof InputError) || session?.movesPlayed || !looksLikeTable(head)) throw error;
    const advice = 'this looks like a table with a field on each line, so give --board-columns, such as 3-18';
    throw new InputError(`${advice}. If it is a session: ${error.message}`, error.line);
  }
}
