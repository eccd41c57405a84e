import type { Input } from '../../core/text/chunks.js';
import {
  detailsOf,
  gamesIn,
  onlyGameIn,
  playWhole,
  progressOf,
  type RecordedGame,
  type RecordingOptions,
} from '../formats/recordings/recording.js';
import type { Move, Session } from '../formats/session.js';
import { type Board, type Position, topTile } from '../rules/move.js';

export interface Replay extends Pick<Session, 'rules' | 'undos' | 'game' | 'tester' | 'ending' | 'level' | 'seed'> {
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

/** Plays a recorded game to its end. For a session, memory use depends on the field's size and not on the moves. */
export function replay(input: Input | Session, options?: RecordingOptions): Replay {
  const [answer] = Array.from(onlyGameIn(input, options), replayOf);
  return answer;
}

/** The same for each game of a file. */
export function* replayGames(input: Input | Session, options?: RecordingOptions): Generator<Replay, void> {
  for (const game of gamesIn(input, options)) yield replayOf(game);
}

/** Yields a game's start, and then its position after each move. */
export function* trace(input: Input | Session, options?: RecordingOptions): Generator<Step, void> {
  for (const game of onlyGameIn(input, options)) yield* stepsOf(game);
}

export function* stepsOf(game: RecordedGame): Generator<Step, void> {
  const { startScore = 0 } = detailsOf(game);
  let score = startScore;
  for (const player of progressOf(game, 1)) {
    const position = player.position();
    position.score += startScore;
    const points = position.score - score;
    score = position.score;
    yield { position, move: player.movesPlayed > 0 ? player.lastMove() : null, points };
  }
}

export function answerOf(game: RecordedGame, { board, score, moves, rules }: Position): Replay {
  const { startScore, ...details } = detailsOf(game);
  return { score, moves, topTile: topTile(board), board, ...(rules && { rules }), ...details };
}

export function replayOf(game: RecordedGame): Replay {
  const position = playWhole(game, Number.POSITIVE_INFINITY).position();
  return answerOf(game, { ...position, score: position.score + (detailsOf(game).startScore ?? 0) });
}
