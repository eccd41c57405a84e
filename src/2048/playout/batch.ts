import { type Random, streamRandom } from '../../core/random.js';
import type { BatchBot, BatchChooser, Turn } from '../bots/strategy.js';
import { type CheckedBot, makesMistake } from '../bots/table.js';
import { createField, type Field } from '../engine/field.js';
import { anyOf } from '../engine/move-sets.js';
import { type AskedMove, type GameRange, Outcomes, type Playout } from '../engine/outcomes.js';
import type { Rules } from '../rules/rules.js';
import { BatchPace } from './batch-pace.js';
import { Game } from './game.js';

interface GameInFlight {
  number: number;
  game: Game;
  random: Random;
  /** How the game stands. It changes in place. */
  turn: Turn;
  hasEnded: boolean;
}

/** Plays many games side by side, and asks the bot for a move in each of them at once. */
export class BatchPlayout implements Playout {
  gamesWanted: number | undefined;
  private asked: GameInFlight[] = [];
  private readonly chooseAll: BatchChooser;
  /** All games take turns on one field, since a thread cannot hold hundreds of WebAssembly memories. */
  private readonly field: Field;
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly rules: Rules,
    private readonly bot: CheckedBot,
  ) {
    this.chooseAll = (bot.batch as BatchBot).createChooser(rules);
    this.field = createField(rules);
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { outcomes } = this;
    const pace = new BatchPace(this.rules.size, (this.bot.batch as BatchBot).seconds);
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
    this.gamesWanted = pace.gamesWanted(count);
  }

  movesAsked(): AskedMove[] {
    return this.asked.map(({ number, turn }) => ({ game: number, move: turn.moves + 1 }));
  }

  private start(seed: number, number: number): GameInFlight {
    const [game, random] = [new Game(this.field), streamRandom(seed, number)];
    game.start(random);
    const turn = { ranks: this.field.ranks().slice(), score: 0, moves: 0, legal: 0, random: 0 };
    const inFlight = { number, game, random, turn, hasEnded: false };
    this.takeStock(inFlight);
    return inFlight;
  }

  private move(inFlight: GameInFlight, direction: number): void {
    const { game, turn } = inFlight;
    this.field.load(turn.ranks, turn.score);
    game.play(direction, inFlight.random);
    game.undoIfStuck();
    this.takeStock(inFlight);
  }

  /** Notes how the game on the field stands. One that has ended is added to the outcomes. */
  private takeStock(inFlight: GameInFlight): void {
    const { game, turn } = inFlight;
    turn.ranks.set(this.field.ranks());
    turn.score = game.score();
    turn.moves = game.moves;
    turn.legal = this.field.legalMoves();
    inFlight.hasEnded = game.takeStock(this.outcomes, inFlight.number);
  }

  private moveAll(games: readonly GameInFlight[], pace: BatchPace): void {
    this.asked = [];
    for (const inFlight of games) {
      const { turn, random } = inFlight;
      if (makesMistake(this.bot, random)) this.move(inFlight, anyOf(turn.legal, random));
      else {
        turn.random = random.word();
        this.asked.push(inFlight);
      }
    }
    if (this.asked.length === 0) return;
    const started = performance.now();
    const directions = this.chooseAll(this.asked.map(({ turn }) => turn));
    pace.note(directions.length, (performance.now() - started) / 1000);
    for (let at = 0; at < directions.length; at++) this.move(this.asked[at], directions[at]);
  }
}
