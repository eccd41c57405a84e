import { InputError } from '../../core/input-error.js';
import { createRandom, type RandomState } from '../../core/random.js';
import { checkGoal, DEFAULT_RULES } from '../../study/setup.js';
import { addRandomTile } from '../chance.js';
import { PackedField } from '../field/packed-field.js';
import type { Move, Session } from '../formats/session.js';
import { type GameSettings, newGame, sizeOf } from '../game.js';
import { type Odds, parseOdds, USUAL_SPAWN } from '../odds.js';
import { KEYS, type Key, legalMoves, type Position, slide, topTile } from '../rules.js';
import { rankOf } from '../tiles.js';

export interface PlaythroughSettings extends GameSettings {
  seed: number;
  /** The tile that wins, or null for none. Default: 2048. */
  goal?: number | null;
}

/** A game in progress, which never changes. Its settings and its keys are all that it takes to rebuild it. */
export class Playthrough {
  private constructor(
    readonly settings: PlaythroughSettings,
    /** The moves so far, such as `'LLUR'`. */
    readonly keys: string,
    readonly position: Position,
    private readonly chance: RandomState,
  ) {}

  /** The game that these settings name, after `keys`. */
  static start(settings: PlaythroughSettings, keys = ''): Playthrough {
    const goal = goalOf(settings);
    if (goal !== null) checkGoal(goal, settings.spawn ?? USUAL_SPAWN);
    const { position, chance } = fastForward(settings, keys);
    return new Playthrough(settings, keys, position, chance);
  }

  /** A tile of at least the goal stands on the field. Play may go on. */
  get won(): boolean {
    return topTile(this.position.board) >= (goalOf(this.settings) ?? Number.POSITIVE_INFINITY);
  }

  get lost(): boolean {
    return this.position.board.every((row) => row.every(Boolean)) && legalMoves(this.position).length === 0;
  }

  /** The game after a move and its new tile, or undefined if the move changes nothing. */
  play(key: Key): { game: Playthrough; move: Move } | undefined {
    if (!KEYS.includes(key)) throw new InputError(`a move must be L, R, U or D, not ${JSON.stringify(key)}`);
    const slid = slide(this.position, key);
    if (!slid.moved) return undefined;
    const random = createRandom(this.chance);
    const { position, tile } = addRandomTile(slid.position, oddsOf(this.settings), random);
    return { game: new Playthrough(this.settings, this.keys + key, position, random.save()), move: { key, tile } };
  }

  /** Chance goes back too, so the same move brings the same tile again. */
  undo(): Playthrough {
    return Playthrough.start(this.settings, this.keys.slice(0, -1));
  }

  session(): Session {
    return fastForward(this.settings, this.keys).session;
  }
}

/** Plays many moves on the tuned field, with the draws of `addRandomTile`. */
function fastForward(
  settings: PlaythroughSettings,
  keys: string,
): { position: Position; chance: RandomState; session: Session } {
  const random = createRandom(settings.seed);
  const odds = oddsOf(settings);
  const session: Session = { board: newGame(settings, random).board, moves: [] };
  const field = new PackedField(sizeOf(settings));
  const { kernel } = field;
  for (const [row, tiles] of session.board.entries()) {
    for (const [column, value] of tiles.entries()) if (value) kernel.place(row, column, rankOf(value));
  }
  for (const key of keys as Iterable<Key>) {
    if (!KEYS.includes(key) || !(kernel.legalMoves() & (1 << KEYS.indexOf(key)))) {
      throw new InputError(`move ${session.moves.length + 1}, ${JSON.stringify(key)}, is not a legal move`);
    }
    kernel.slide(KEYS.indexOf(key));
    session.moves.push({ key, tile: field.spawn(odds, random.word()) });
  }
  const position = { board: field.board(), score: kernel.score(), moves: keys.length };
  return { position, chance: random.save(), session };
}

function oddsOf({ spawn = USUAL_SPAWN }: GameSettings): Odds {
  return parseOdds(spawn);
}

function goalOf({ goal = DEFAULT_RULES.goal }: PlaythroughSettings): number | null {
  return goal;
}
