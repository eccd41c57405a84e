import { BotError, type OwnBot } from '../2048/bots/own.js';
import type { Move, Session } from '../2048/formats/session.js';
import { endingOf } from '../2048/playout/plain.js';
import { SinglePlayout } from '../2048/playout/single.js';
import type { Board } from '../2048/rules.js';
import { type GivenSettings, MAX_COUNT } from '../2048/settings.js';
import { makeSize } from '../2048/size.js';
import { checkObject, checkWhole, InputError } from '../core/input-error.js';
import { checkSeed } from '../core/random.js';
import { printable } from '../core/wording.js';
import { recordCommand } from './command-line.js';
import { checkRow, rowOf, type Setup } from './setup.js';

export interface RecordSettings extends GivenSettings {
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
export function startRecording(given: RecordSettings): { board: Board; moves: Iterable<Move> } {
  const { setup } = checkRow(given, checkObject(given).bot);
  const { settings, bot } = rowOf(setup, typeof given.bot === 'string' ? [] : [given.bot]);
  const playout = new SinglePlayout(settings, bot);
  playout.start(checkSeed(given.seed), checkWhole(given.game, "the game's number", 0, MAX_COUNT));
  function* moves(): Generator<Move, void> {
    try {
      while (endingOf(playout.game, settings) === undefined) yield playout.move();
    } catch (error) {
      throw explained(error, playout, setup, given.seed);
    }
  }
  return { board: playout.game.position().board, moves: moves() };
}

/** Makes a bot's error name its game, and the command that records it. Any other error is returned as it is. */
export function explained(error: unknown, { game, number }: SinglePlayout, setup: Setup, seed: number): unknown {
  if (!(error instanceof BotError)) return error;
  const where = `on move ${game.moves + 1} of game ${number} (${makeSize(setup)}, seed ${seed})`;
  const command = printable(recordCommand(setup, seed, number));
  return new InputError(
    `${where}, the bot ${printable(setup.bot)} ${error.message}\nTo see the game up to there: ${command}`,
  );
}
