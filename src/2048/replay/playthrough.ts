import { checkObject, checkWhole, InputError, shown } from '../../core/input-error.js';
import { createRandom, type RandomState } from '../../core/random.js';
import { createField } from '../engine/field.js';
import type { Move, Session } from '../formats/session.js';
import { Game } from '../playout/game.js';
import { spawnAfterMove } from '../rules/chance.js';
import { isWonAt } from '../rules/ending.js';
import { type Board, isLost, KEYS, type Key, type Position, slide } from '../rules/move.js';
import { checkBoard, checkKey } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { checkSettings, type GivenSettings } from '../rules/settings.js';
import { makeSize } from '../rules/size.js';

export interface PlaythroughSettings extends Omit<GivenSettings, 'maxMoves'> {
  seed: number;
  /** The field and score to play on from, in the place of the starting tiles. The field must have the game's size. */
  from?: { board: Board; score?: number };
}

/** An immutable game in progress. Its settings and its keys are enough to rebuild it. */
export class Playthrough {
  private constructor(
    readonly settings: PlaythroughSettings,
    private readonly rules: Rules,
    /** The moves so far, such as `'LLUR'`. */
    readonly keys: string,
    readonly position: Position,
    private readonly randomState: RandomState,
  ) {}

  /** Starts a game, and plays `keys`. */
  static start(settings: PlaythroughSettings, keys = ''): Playthrough {
    const rules = checkSettings({ ...checkObject(settings), maxMoves: undefined });
    const { position, randomState } = fastForward(rules, settings, keys);
    return new Playthrough(settings, rules, keys, position, randomState);
  }

  /** A tile of at least the goal stands on the field. Play may go on. */
  get won(): boolean {
    return isWonAt(this.position, this.rules);
  }

  get lost(): boolean {
    return isLost(this.position.board, this.rules);
  }

  /** The game after a move and its new tiles, or undefined if the move changes nothing. */
  play(key: Key): { game: Playthrough; move: Move } | undefined {
    const slid = slide(this.position, checkKey(key), this.rules);
    if (!slid.moved) return undefined;
    const random = createRandom(this.randomState);
    const { position, ...spawned } = spawnAfterMove(slid.position, this.rules, random);
    const game = new Playthrough(this.settings, this.rules, this.keys + key, position, random.save());
    return { game, move: { key, ...spawned } };
  }

  /** Also rewinds the random source, so the same move brings the same tile again. */
  undo(): Playthrough {
    return Playthrough.start(this.settings, this.keys.slice(0, -1));
  }

  session(): Session {
    return fastForward(this.rules, this.settings, this.keys).session;
  }
}

function fastForward(rules: Rules, { seed, from }: PlaythroughSettings, keys: string) {
  const score = from === undefined ? 0 : checkStart(from, rules);
  const random = createRandom(seed);
  const game = new Game(createField(rules));
  game.start(random, from?.board);
  const session: Session = { board: game.position().board, moves: [] };
  for (const key of keys) {
    const direction = KEYS.indexOf(key as Key);
    if (direction < 0 || !(game.field.legalMoves() & (1 << direction))) {
      throw new InputError(`move ${game.moves + 1}, ${shown(key)}, is not a legal move`);
    }
    session.moves.push(game.play(direction, random));
  }
  return { position: { ...game.position(), score: score + game.field.score() }, randomState: random.save(), session };
}

/** Checks the field to play on from, and returns its score. */
function checkStart(from: NonNullable<PlaythroughSettings['from']>, { size, merge }: Rules): number {
  const found = makeSize(checkBoard(from?.board, merge));
  if (found !== makeSize(size)) throw new InputError(`the field to play on from is ${found}, not ${makeSize(size)}`);
  return checkWhole(from.score ?? 0, 'the score', 0, Number.MAX_SAFE_INTEGER);
}
