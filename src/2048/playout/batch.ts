import { type Random, streamRandom } from '../../core/random.js';
import type { BatchBot, Turn } from '../bots/strategy.js';
import { type CheckedBot, makesMistake } from '../bots/table.js';
import { createField, type Field } from '../engine/field.js';
import { anyOf, keysIn } from '../engine/move-sets.js';
import { type AskedMove, type GameRange, Outcomes, type Playout } from '../engine/outcomes.js';
import { KEYS, type Position } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { rulesToCarry } from '../rules/stated.js';
import { ranksOf } from '../rules/tiles.js';
import { BatchPace } from './batch-pace.js';
import { Game } from './game.js';

interface GameInFlight {
  number: number;
  game: Game;
  random: Random;
  position: Position;
  /** As a set. */
  legal: number;
  hasEnded: boolean;
}

/** Plays many games side by side, and asks the bot for a move in each of them at once. */
export class BatchPlayout implements Playout {
  gamesWanted: number | undefined;
  private asked: GameInFlight[] = [];
  private readonly batch: BatchBot;
  /** All games take turns on one field, since a thread cannot hold hundreds of WebAssembly memories. */
  private readonly field: Field;
  private readonly carried: Position['rules'];
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly rules: Rules,
    private readonly bot: CheckedBot,
  ) {
    this.batch = bot.batch as BatchBot;
    this.field = createField(rules);
    this.carried = rulesToCarry(rules).rules;
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { outcomes } = this;
    const pace = new BatchPace(this.rules.size, this.batch.seconds);
    // Games wait here only after the batches have had to shrink.
    const waiting: GameInFlight[] = [];
    let moved: GameInFlight[] = [];
    for (let next = first; next < first + count || moved.length + waiting.length > 0; ) {
      outcomes.clear();
      while (moved.length + waiting.length < pace.width && next < first + count) moved.push(this.start(seed, next++));
      waiting.unshift(...moved.filter((game) => !game.hasEnded));
      moved = waiting.splice(0, pace.width);
      // The outcomes hold one batch of games, so the new games' part is handed over before the moves add theirs.
      yield outcomes;
      outcomes.clear();
      this.moveAll(moved, pace);
      outcomes.moves = moved.length;
      yield outcomes;
      moved = moved.filter((game) => !game.hasEnded);
    }
    this.gamesWanted = pace.gamesWanted();
  }

  movesAsked(): AskedMove[] {
    return this.asked.map(({ number, position }) => ({ game: number, move: position.moves + 1 }));
  }

  private start(seed: number, number: number): GameInFlight {
    const [game, random] = [new Game(this.field), streamRandom(seed, number)];
    game.start(random);
    return { number, game, random, ...this.stockOf(game, number) };
  }

  private move(inFlight: GameInFlight, direction: number): void {
    const { game, position } = inFlight;
    this.field.load(ranksOf(position.board, this.rules.merge), position.score);
    game.play(direction, inFlight.random);
    game.undoIfStuck();
    Object.assign(inFlight, this.stockOf(game, inFlight.number));
  }

  /** How the game on the field stands. One that has ended is added to the outcomes. */
  private stockOf(game: Game, number: number) {
    return {
      position: game.position(),
      legal: this.field.legalMoves(),
      hasEnded: game.takeStock(this.outcomes, number),
    };
  }

  private moveAll(games: readonly GameInFlight[], pace: BatchPace): void {
    const turns: Turn[] = [];
    this.asked = [];
    for (const inFlight of games) {
      const { position, legal, random } = inFlight;
      if (makesMistake(this.bot, random)) this.move(inFlight, anyOf(legal, random));
      else {
        turns.push({
          board: position.board,
          score: position.score,
          moves: position.moves,
          legal: keysIn(legal),
          random: random.word(),
          rules: this.carried,
        });
        this.asked.push(inFlight);
      }
    }
    if (turns.length === 0) return;
    const started = performance.now();
    const keys = this.batch.chooseAll(turns);
    pace.note(turns.length, (performance.now() - started) / 1000);
    for (const [at, inFlight] of this.asked.entries()) this.move(inFlight, KEYS.indexOf(keys[at]));
  }
}
