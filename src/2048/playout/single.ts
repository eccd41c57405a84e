import { InputError } from '../../core/input-error.js';
import { type Random, streamRandom } from '../../core/random.js';
import type { Bot, BotName } from '../bots/names.js';
import { createPlayer, type Player } from '../bots/players.js';
import { PackedField } from '../field/packed-field.js';
import type { Move } from '../formats/session.js';
import type { Odds } from '../odds.js';
import { KEYS, type Tile } from '../rules.js';
import type { Size } from '../size.js';
import type { Rank } from '../tiles.js';
import { BATCH_GAMES } from './lanes/offsets.js';
import { Ending, type GameRange, Outcomes, type Playout } from './outcomes.js';

export interface SingleGameSettings extends Size {
  odds: Odds;
  startTiles: number;
  goalRank: Rank;
  maxMoves: number;
}

const SLICE_MILLISECONDS = 5;

/** Plays one game at a time on a packed field: the way for large fields, for few games, and for bots that think. */
export class SingleGame implements Playout {
  readonly field: PackedField;
  game = 0;
  moves = 0;
  private readonly player: Player;
  private readonly outcomes = new Outcomes();
  private random: Random = streamRandom(0, 0);
  private topRank: Rank = 0;
  private lastDirection = 0;
  private lastTile: Tile = { row: 0, column: 0, value: 0 };

  constructor(
    private readonly settings: SingleGameSettings,
    name: BotName,
    ownBot?: Bot,
  ) {
    this.field = new PackedField(settings);
    this.player = createPlayer(name, this.field, settings.odds, ownBot);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { outcomes } = this;
    // A move may take a microsecond or a second, so the length of a slice adapts.
    let slice = 1;
    let sliceStart = performance.now();
    outcomes.clear();
    for (let game = first; game < first + count; game++) {
      this.start(seed, game);
      for (let ending: Ending | undefined; ending === undefined; ) {
        const before = this.moves;
        ending = this.advance(slice - outcomes.moves);
        outcomes.moves += this.moves - before;
        if (ending !== undefined) outcomes.addGame(this.score(), this.moves, this.topRank, ending, game);
        if (outcomes.moves < slice && outcomes.games < BATCH_GAMES) continue;
        if (outcomes.moves >= slice)
          slice = performance.now() - sliceStart < SLICE_MILLISECONDS ? 2 * slice : Math.ceil(slice / 2);
        yield outcomes;
        outcomes.clear();
        sliceStart = performance.now();
      }
    }
    yield outcomes;
  }

  start(seed: number, game: number): void {
    this.field.kernel.clear();
    this.random = streamRandom(seed, game);
    this.game = game;
    this.moves = 0;
    this.topRank = 0;
    for (let placed = 0; placed < this.settings.startTiles; placed++) this.spawn();
  }

  /** Plays up to `most` moves. Returns the ending once the game has stopped. */
  advance(most: number): Ending | undefined {
    const { emptyCells, legalMoves, slide } = this.field.kernel;
    const { goalRank, maxMoves } = this.settings;
    for (let left = most; ; left--) {
      if (this.topRank >= goalRank) return Ending.won;
      if (emptyCells() === 0 && legalMoves() === 0) return Ending.lost;
      if (this.moves === maxMoves) return Ending.capped;
      if (left === 0) return undefined;
      this.lastDirection = this.player(this.random, this.moves);
      slide(this.lastDirection);
      this.moves++;
      this.spawn();
    }
  }

  lastMove(): Move {
    return { key: KEYS[this.lastDirection], tile: this.lastTile };
  }

  private spawn(): void {
    const { kernel } = this.field;
    this.lastTile = this.field.spawn(this.settings.odds, this.random.word());
    for (const top = kernel.topRank(); this.topRank < top; ) this.outcomes.addRank(++this.topRank, this.moves);
  }

  private score(): number {
    const score = this.field.kernel.score();
    if (score > Number.MAX_SAFE_INTEGER)
      throw new InputError(`the score of game ${this.game} passed 2^53 - 1; use smaller tiles or fewer moves`);
    return score;
  }
}
