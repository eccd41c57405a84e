import { checkObject, InputError } from '../../core/input-error.js';
import { createRandom, type RandomState } from '../../core/random.js';
import { spawnAfterMove } from '../chance.js';
import type { Move, Session } from '../formats/session.js';
import { checkKey } from '../game.js';
import { createGame } from '../playout/packed.js';
import { isLost, isWon } from '../playout/plain.js';
import { KEYS, type Key, type Position, slide, topTile } from '../rules.js';
import { checkSettings, type GivenSettings, type Settings } from '../settings.js';

export interface PlaythroughSettings extends Omit<GivenSettings, 'maxMoves'> {
  seed: number;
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
    const { position, chance } = fastForward(checked, settings.seed, keys);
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
    return fastForward(this.checked, this.settings.seed, this.keys).session;
  }
}

function fastForward(settings: Settings, seed: number, keys: string) {
  const random = createRandom(seed);
  const game = createGame(settings);
  game.start(random);
  const session: Session = { board: game.position().board, moves: [] };
  for (const key of keys) {
    const direction = KEYS.indexOf(key as Key);
    if (direction < 0 || !(game.legalMoves() & (1 << direction))) {
      throw new InputError(`move ${game.moves + 1}, ${JSON.stringify(key)}, is not a legal move`);
    }
    session.moves.push(game.play(direction, random));
  }
  return { position: game.position(), chance: random.save(), session };
}
