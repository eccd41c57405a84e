import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { createRandom, type RandomState } from '../../core/random.js';
import { spawnAfterMove } from '../chance.js';
import type { Move, Session } from '../formats/session.js';
import { checkBoard, checkKey } from '../game.js';
import { createGame } from '../playout/packed.js';
import { isLost, isWon } from '../playout/plain.js';
import { type Board, KEYS, type Key, type Position, slide, topTile } from '../rules.js';
import { checkSettings, type GivenSettings, type Settings } from '../settings.js';
import { makeSize } from '../size.js';

export interface PlaythroughSettings extends Omit<GivenSettings, 'maxMoves'> {
  seed: number;
  /** The field and score to play on from, in the place of the starting tiles. The field must have the game's size. */
  from?: { board: Board; score?: number };
}

/** A game in progress, which never changes. Its settings and its keys are all that it takes to rebuild it. */
export class Playthrough {
  private constructor(
    readonly settings: PlaythroughSettings,
    private readonly checked: Settings,
    /** The moves so far, such as `'LLUR'`. */
    readonly keys: string,
    readonly position: Position,
    private readonly chance: RandomState,
  ) {}

  /** The game that these settings name, after `keys`. */
  static start(settings: PlaythroughSettings, keys = ''): Playthrough {
    const checked = checkSettings({ ...checkObject(settings), maxMoves: undefined });
    const { position, chance } = fastForward(checked, settings, keys);
    return new Playthrough(settings, checked, keys, position, chance);
  }

  /** A tile of at least the goal stands on the field. Play may go on. */
  get won(): boolean {
    return isWon(topTile(this.position.board), this.checked.goal);
  }

  get lost(): boolean {
    return isLost(this.position.board);
  }

  /** The game after a move and its new tiles, or undefined if the move changes nothing. */
  play(key: Key): { game: Playthrough; move: Move } | undefined {
    const slid = slide(this.position, checkKey(key));
    if (!slid.moved) return undefined;
    const random = createRandom(this.chance);
    const { position, ...spawned } = spawnAfterMove(slid.position, this.checked, random);
    const game = new Playthrough(this.settings, this.checked, this.keys + key, position, random.save());
    return { game, move: { key, ...spawned } };
  }

  /** Chance goes back too, so the same move brings the same tile again. */
  undo(): Playthrough {
    return Playthrough.start(this.settings, this.keys.slice(0, -1));
  }

  session(): Session {
    return fastForward(this.checked, this.settings, this.keys).session;
  }
}

function fastForward(settings: Settings, { seed, from }: PlaythroughSettings, keys: string) {
  const score = from === undefined ? 0 : checkStart(from, settings);
  const random = createRandom(seed);
  const game = createGame(settings);
  game.start(random, from?.board);
  const session: Session = { board: game.position().board, moves: [] };
  for (const key of keys) {
    const direction = KEYS.indexOf(key as Key);
    if (direction < 0 || !(game.legalMoves() & (1 << direction))) {
      throw new InputError(`move ${game.moves + 1}, ${JSON.stringify(key)}, is not a legal move`);
    }
    session.moves.push(game.play(direction, random));
  }
  return { position: { ...game.position(), score: score + game.score() }, chance: random.save(), session };
}

/** Returns its score. */
function checkStart(from: NonNullable<PlaythroughSettings['from']>, { size }: Settings): number {
  const found = makeSize(checkBoard(from?.board));
  if (found !== makeSize(size)) throw new InputError(`the field to play on from is ${found}, not ${makeSize(size)}`);
  return checkWhole(from.score ?? 0, 'the score', 0, Number.MAX_SAFE_INTEGER);
}
