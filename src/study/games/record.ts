import { BotError, type OwnBot } from '../../2048/bots/own.js';
import type { Playout } from '../../2048/engine/outcomes.js';
import type { Move, Session } from '../../2048/formats/session.js';
import { SinglePlayout } from '../../2048/playout/single.js';
import { endingOf } from '../../2048/rules/ending.js';
import { type GivenSettings, MAX_COUNT } from '../../2048/rules/settings.js';
import { makeSize } from '../../2048/rules/size.js';
import { rulesToRecord } from '../../2048/rules/stated.js';
import { reachOf } from '../../2048/rules/undos.js';
import { checkObject, checkWhole } from '../../core/input-error.js';
import { checkSeed } from '../../core/random.js';
import { counted, printable } from '../../core/wording.js';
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
  const recording = startRecording(settings);
  return { ...recording, moves: [...recording.moves] };
}

/** As `record`, but each move is played only when it is asked for. */
export function startRecording(given: RecordSettings): Omit<Session, 'moves'> & { moves: Iterable<Move> } {
  const { setup } = checkRow(given, checkObject(given).bot);
  const { rules, bot } = rowOf(setup, typeof given.bot === 'string' ? [] : [given.bot]);
  const playout = new SinglePlayout(rules, bot);
  playout.start(checkSeed(given.seed), checkWhole(given.game, "the game's number", 0, MAX_COUNT));
  const { game } = playout;
  function* moves(): Generator<Move, void> {
    // A move is held back for as long as an undo could reach it.
    const held: Move[] = [];
    let released = 0;
    try {
      while (endingOf(game, rules) === undefined) {
        held.push(playout.move());
        held.length = game.moves - released;
        if (held.length <= 2 * reachOf(rules.undos)) continue;
        const final = held.splice(0, held.length - reachOf(rules.undos));
        released += final.length;
        yield* final;
      }
    } catch (error) {
      yield* held;
      throw explained(error, playout, setup, given.seed);
    }
    yield* held;
  }
  return { board: game.position().board, moves: moves(), ...rulesToRecord(rules) };
}

/** Makes a bot's error name its game, and the command that records it. Any other error is returned as it is. */
export function explained(error: unknown, playout: Playout | undefined, setup: Setup, seed: number): unknown {
  if (!(error instanceof BotError) || !playout?.movesAsked) return error;
  const asked = playout.movesAsked();
  const { game, move } = asked[error.turn ?? 0];
  const where = `on move ${move} of game ${game} (${makeSize(setup)}, seed ${seed}), `;
  if (error.turn === undefined && asked.length > 1)
    return error.of(setup.bot, `${where}asked along with ${counted(asked.length - 1, 'other game')}, `);
  return error.of(setup.bot, where, `\nTo see the game up to there: ${printable(recordCommand(setup, seed, game))}`);
}
