import { checkWhole } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import { createField, type Field } from '../engine/field.js';
import { parseSession, type RecordingOptions } from '../formats/recordings/recording.js';
import { checkSession, type Move, playMove, type Session } from '../formats/session.js';
import { ranksOf } from '../rules/tiles.js';
import type { Step } from './replay.js';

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
export function timeline(input: Input | Session, options?: RecordingOptions): Timeline {
  const { board, moves, rules, startScore = 0 } = parseSession(input, options);
  const field = createField(checkSession({ board, moves, rules }));
  const start = ranksOf(board, field.rules.merge);
  const stride = Math.max(SHORTEST_STRIDE, Math.ceil((moves.length * start.length) / MAX_KEYFRAME_BYTES));

  const keyframes: Keyframe[] = [{ ranks: start, score: startScore }];
  field.load(start);
  for (let played = stride; played <= moves.length; played += stride) {
    play(field, moves.slice(played - stride, played));
    keyframes.push({ ranks: field.ranks().slice(), score: startScore + field.score() });
  }

  const stepAt = (played: number): Step => {
    checkWhole(played, 'the number of moves', 0, moves.length);
    // Start before the last move, so that its points are seen.
    const before = Math.max(0, played - 1);
    const { ranks, score } = keyframes[Math.floor(before / stride)];
    field.load(ranks);
    play(field, moves.slice(before - (before % stride), before));
    const earlier = field.score();
    play(field, moves.slice(before, played));
    const position = { ...field.position(played), score: score + field.score() };
    return { position, move: moves[played - 1] ?? null, points: field.score() - earlier };
  };
  return { moves: moves.length, stepAt };
}

function play(field: Field, moves: Move[]): void {
  for (const move of moves) playMove(field, move);
}
