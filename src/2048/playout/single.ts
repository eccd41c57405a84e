import { type Random, streamRandom } from '../../core/random.js';
import { playerOn } from '../bots/create-bot.js';
import type { Player } from '../bots/strategy.js';
import type { CheckedBot } from '../bots/table.js';
import { createField } from '../engine/field.js';
import { BATCH_GAMES } from '../engine/offsets.js';
import { type AskedMove, type GameRange, Outcomes, type Playout } from '../engine/outcomes.js';
import type { Move } from '../formats/session.js';
import type { Rules } from '../rules/rules.js';
import { Game } from './game.js';

const SLICE_MILLISECONDS = 5;

/** Plays one game at a time: the way for the largest fields, and for bots that think. */
export class SinglePlayout implements Playout {
  /** Of the game in hand, among those of its seed. */
  number = 0;
  readonly game: Game;
  private readonly player: Player;
  private readonly outcomes = new Outcomes();
  private random: Random = streamRandom(0, 0);

  constructor(rules: Rules, bot: CheckedBot, field = createField(rules)) {
    this.game = new Game(field);
    this.player = playerOn(field, bot);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { outcomes } = this;
    // A move may take a microsecond or a second, so the length of a slice adapts.
    let slice = 1;
    let sliceStart = performance.now();
    outcomes.clear();
    for (let number = first; number < first + count; number++) {
      this.start(seed, number);
      for (let hasEnded = false; !hasEnded; ) {
        hasEnded = this.advance(slice);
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

  start(seed: number, number: number): void {
    this.random = streamRandom(seed, number);
    this.number = number;
    this.game.start(this.random);
  }

  /** Plays the bot's move, which an undo may take back at once. */
  move(): Move {
    const move = this.game.play(this.player(this.random, this.game.moves), this.random);
    this.game.undoIfStuck();
    return move;
  }

  movesAsked(): AskedMove[] {
    return [{ game: this.number, move: this.game.moves + 1 }];
  }

  /** Plays until the outcomes hold `slice` moves. True if the game has ended, and is among them. */
  private advance(slice: number): boolean {
    const { game, outcomes } = this;
    for (; ; outcomes.moves++) {
      const hasEnded = game.takeStock(outcomes, this.number);
      if (hasEnded || outcomes.moves >= slice) return hasEnded;
      this.move();
    }
  }
}
