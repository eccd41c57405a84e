import { checkWhole } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import type { ReadOptions } from '../../core/text/records.js';
import { PackedField } from '../field/packed-field.js';
import type { Move } from '../formats/session.js';
import { KEYS } from '../rules.js';
import { rankOf } from '../tiles.js';
import { parseSession, type Step } from './replay.js';

/** A session that can be looked at anywhere, in any order. */
export interface Timeline {
  moves: number;
  /** What `trace` yields after this many moves. */
  stepAt(moves: number): Step;
}

interface Keyframe {
  ranks: Uint8Array;
  score: number;
}

const SHORTEST_STRIDE = 64;
const MAX_KEYFRAME_BYTES = 32_000_000;

/** Reads and checks a session, and keeps the field every few moves, so that any step is a short replay away. */
export function timeline(input: Input, options?: ReadOptions): Timeline {
  const { board, moves } = parseSession(input, options);
  const field = new PackedField({ rows: board.length, columns: board[0].length });
  const start = Uint8Array.from(board.flat(), rankOf);
  const stride = Math.max(SHORTEST_STRIDE, Math.ceil((moves.length * start.length) / MAX_KEYFRAME_BYTES));

  const keyframes: Keyframe[] = [{ ranks: start, score: 0 }];
  load(field, start);
  for (let played = stride; played <= moves.length; played += stride) {
    play(field, moves.slice(played - stride, played));
    keyframes.push({ ranks: field.ranks().slice(), score: field.kernel.score() });
  }

  const stepAt = (played: number): Step => {
    checkWhole(played, 'the number of moves', 0, moves.length);
    // Start before the last move, so that its points are seen.
    const before = Math.max(0, played - 1);
    const { ranks, score } = keyframes[Math.floor(before / stride)];
    load(field, ranks);
    play(field, moves.slice(before - (before % stride), before));
    const earlier = field.kernel.score();
    play(field, moves.slice(before, played));
    const gained = field.kernel.score();
    const position = { board: field.board(), score: score + gained, moves: played };
    return { position, move: moves[played - 1] ?? null, points: gained - earlier };
  };
  return { moves: moves.length, stepAt };
}

function load({ kernel, size }: PackedField, ranks: Uint8Array): void {
  kernel.clear();
  for (let cell = 0; cell < ranks.length; cell++) {
    if (ranks[cell]) kernel.place(Math.floor(cell / size.columns), cell % size.columns, ranks[cell]);
  }
}

function play({ kernel }: PackedField, moves: Move[]): void {
  for (const { key, tile } of moves) {
    kernel.slide(KEYS.indexOf(key));
    kernel.place(tile.row, tile.column, rankOf(tile.value));
  }
}
