import { type Random, streamRandom } from '../../core/random.js';
import type { BatchBot, Turn } from '../bots/strategy.js';
import { type CheckedBot, makesMistake } from '../bots/table.js';
import { createField } from '../engine/field.js';
import { anyOf, keysIn } from '../engine/move-sets.js';
import { type AskedMove, checkScore, type GameRange, Outcomes, type Playout } from '../engine/outcomes.js';
import { endingOf } from '../rules/ending.js';
import type { Rank } from '../rules/merge.js';
import { KEYS, type Position } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { ranksOf } from '../rules/tiles.js';
import { BatchPace } from './batch-pace.js';
import { Game } from './game.js';

interface GameInFlight {
  number: number;
  random: Random;
  position: Position;
  /** As a set. */
  legal: number;
  topRank: Rank;
  hasEnded: boolean;
}

/** Plays many games side by side, and asks the bot for a move in each of them at once. */
export class BatchPlayout implements Playout {
  gamesWanted: number | undefined;
  private asked: GameInFlight[] = [];
  private readonly batch: BatchBot;
  /** All games take turns on one field, since a thread cannot hold hundreds of WebAssembly memories. */
  private readonly game: Game;
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly rules: Rules,
    private readonly bot: CheckedBot,
  ) {
    this.batch = bot.batch as BatchBot;
    this.game = new Game(createField(rules));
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
    const random = streamRandom(seed, number);
    this.game.start(random);
    const inFlight = { number, random, position: this.game.position(), legal: 0, topRank: 0, hasEnded: false };
    this.takeStock(inFlight);
    return inFlight;
  }

  private move(inFlight: GameInFlight, direction: number): void {
    const { game } = this;
    const { board, score, moves } = inFlight.position;
    game.field.load(ranksOf(board, this.rules.merge), score);
    game.moves = moves;
    game.play(direction, inFlight.random);
    inFlight.position = game.position();
    this.takeStock(inFlight);
  }

  /** Notes how the game on the field stands, and adds what it has reached to the outcomes. */
  private takeStock(inFlight: GameInFlight): void {
    const { game, outcomes } = this;
    const { number, position } = inFlight;
    inFlight.legal = game.field.legalMoves();
    while (inFlight.topRank < game.field.topRank()) outcomes.addRank(++inFlight.topRank, game.moves);
    const ending = endingOf(game, this.rules);
    inFlight.hasEnded = ending !== undefined;
    if (ending !== undefined)
      outcomes.addGame(checkScore(position.score, number), game.moves, inFlight.topRank, ending, number);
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
