import { InputError } from '../../core/input-error.js';
import { type Random, streamRandom } from '../../core/random.js';
import type { Bot, BotName } from '../bots/names.js';
import { createPlayer, type Player } from '../bots/players.js';
import { type Odds, tileFor } from '../odds.js';
import { Ending, type GameRange, Outcome, type Playout } from '../playout.js';
import { KEYS } from '../rules.js';
import type { Move } from '../session.js';
import type { Size } from '../size.js';
import { type Rank, rankOf } from '../tiles.js';
import { PackedField } from './packed-field.js';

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
  private readonly outcome = new Outcome();
  private random: Random = streamRandom(0, 0);
  private topRank: Rank = 0;
  private lastDirection = 0;
  private lastCell = 0;
  private lastTile = 0;

  constructor(
    private readonly settings: SingleGameSettings,
    name: BotName,
    ownBot?: Bot,
  ) {
    this.field = new PackedField(settings);
    this.player = createPlayer(name, this.field, settings.odds, ownBot);
  }

  *play({ seed, first, count }: GameRange, onGame: (outcome: Outcome) => void): Generator<number, void> {
    // A move may take a microsecond or a second, so the length of a slice adapts.
    let slice = 1;
    let played = 0;
    let sliceStart = performance.now();
    for (let game = first; game < first + count; game++) {
      this.start(seed, game);
      for (let outcome: Outcome | undefined; !outcome; ) {
        const before = this.moves;
        outcome = this.advance(slice - played);
        if (outcome) onGame(outcome);
        played += Math.max(1, this.moves - before);
        if (played < slice) continue;
        slice = performance.now() - sliceStart < SLICE_MILLISECONDS ? 2 * slice : Math.ceil(slice / 2);
        yield played;
        played = 0;
        sliceStart = performance.now();
      }
    }
  }

  start(seed: number, game: number): void {
    this.field.kernel.clear();
    this.random = streamRandom(seed, game);
    this.game = game;
    this.moves = 0;
    this.topRank = 0;
    for (let placed = 0; placed < this.settings.startTiles; placed++) this.spawn();
  }

  /** Plays up to `most` moves. Returns the outcome once the game has stopped. */
  advance(most: number): Outcome | undefined {
    const { legalMoves, slide } = this.field.kernel;
    const { goalRank, maxMoves } = this.settings;
    for (let left = most; ; left--) {
      if (this.topRank >= goalRank) return this.stop(Ending.won);
      const legal = legalMoves();
      if (legal === 0) return this.stop(Ending.lost);
      if (this.moves === maxMoves) return this.stop(Ending.capped);
      if (left === 0) return undefined;
      this.lastDirection = this.player(legal, this.random, this.moves);
      slide(this.lastDirection);
      this.moves++;
      this.spawn();
    }
  }

  lastMove(): Move {
    const { columns } = this.settings;
    return {
      key: KEYS[this.lastDirection],
      tile: { row: Math.floor(this.lastCell / columns), column: this.lastCell % columns, value: this.lastTile },
    };
  }

  private spawn(): void {
    const { kernel } = this.field;
    const emptiesBefore = this.random.below(kernel.emptyCells());
    this.lastTile = tileFor(this.settings.odds, this.random.word());
    this.lastCell = kernel.placeOnEmptyCell(emptiesBefore, rankOf(this.lastTile));
    for (const top = kernel.topRank(); this.topRank < top; ) this.outcome.movesToRank[++this.topRank] = this.moves;
  }

  private stop(ending: Ending): Outcome {
    const score = this.field.kernel.score();
    if (score > Number.MAX_SAFE_INTEGER)
      throw new InputError(`the score of game ${this.game} passed 2^53 - 1; use smaller tiles or fewer moves`);
    return this.outcome.set(this.game, ending, score, this.moves, this.topRank);
  }
}
