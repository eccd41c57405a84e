import type { OwnBot } from '../2048/bots/names.js';
import type { Move, Session } from '../2048/formats/session.js';
import { type GameSettings, sizeOf } from '../2048/game.js';
import type { Board } from '../2048/rules.js';
import { checkWhole } from '../core/input-error.js';
import { checkSeed } from '../core/random.js';
import { createSingleGame, explained } from './playouts.js';
import { createSetup, MAX_COUNT, type StoppingRules } from './setup.js';

export interface RecordSettings extends GameSettings, StoppingRules {
  bot: string | OwnBot;
  seed: number;
  /** The game's number in its study, from 0. */
  game: number;
}

/** Plays one game of a study again. */
export function record(settings: RecordSettings): Session {
  const { board, moves } = startRecording(settings);
  return { board, moves: [...moves] };
}

/** As `record`, but each move is played only when it is asked for. */
export function startRecording(settings: RecordSettings): { board: Board; moves: Iterable<Move> } {
  const { bot, seed } = settings;
  const setup = createSetup(sizeOf(settings), bot, settings.spawn, settings);
  const playout = createSingleGame(setup, typeof bot === 'string' ? [] : [bot]);
  playout.start(checkSeed(seed), checkWhole(settings.game, "the game's number", 0, MAX_COUNT));
  function* moves(): Generator<Move, void> {
    try {
      while (playout.advance(0) === undefined) {
        playout.advance(1);
        yield playout.lastMove();
      }
    } catch (error) {
      throw explained(error, playout, setup, seed);
    }
  }
  return { board: playout.field.board(), moves: moves() };
}
