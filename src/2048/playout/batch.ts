import { type Random, streamRandom } from '../../core/random.js';
import type { BatchBot, Turn } from '../bots/strategy.js';
import { type CheckedBot, slips } from '../bots/table.js';
import { MutableField } from '../field/mutable-field.js';
import type { GameSettings } from '../game.js';
import { makeOdds } from '../odds.js';
import { type Key, type Position, topTile } from '../rules.js';
import { type Settings, usesOnly } from '../settings.js';
import { type Rank, tileOf } from '../tiles.js';
import { startingPosition } from '../tuned-rules.js';
import { BatchPace } from './batch-pace.js';
import { type AskedMove, checkScore, type GameRange, Outcomes, type Playout } from './outcomes.js';
import { endingOf } from './plain.js';

interface GameInFlight {
  number: number;
  random: Random;
  field: MutableField;
  /** The same as the field. */
  position: Position;
  topRank: Rank;
}

export function fitsBatches(settings: Settings, bot: CheckedBot): boolean {
  return !!bot.batch && usesOnly(settings, ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves']);
}

/** Plays many games side by side, and asks the bot for a move in each of them at once. */
export class BatchPlayout implements Playout {
  gamesWanted: number | undefined;
  private asked: GameInFlight[] = [];
  private readonly batch: BatchBot;
  private readonly moveSettings: GameSettings;
  private readonly outcomes = new Outcomes();

  constructor(
    private readonly settings: Settings,
    private readonly bot: CheckedBot,
  ) {
    this.batch = bot.batch as BatchBot;
    this.moveSettings = { spawn: makeOdds(settings.spawn), newTiles: settings.newTiles };
  }

  *play({ seed, first, count }: GameRange): Generator<Outcomes, void> {
    const { outcomes } = this;
    const pace = new BatchPace(this.settings.size, this.batch.seconds);
    // Games wait here only after the batches have had to shrink.
    const waiting: GameInFlight[] = [];
    let moved: GameInFlight[] = [];
    for (let next = first; next < first + count || moved.length + waiting.length > 0; ) {
      outcomes.clear();
      while (moved.length + waiting.length < pace.width && next < first + count) moved.push(this.start(seed, next++));
      waiting.unshift(...moved.filter((game) => !this.hasEnded(game)));
      moved = waiting.splice(0, pace.width);
      this.moveAll(moved, pace);
      outcomes.moves = moved.length;
      yield outcomes;
    }
    this.gamesWanted = pace.gamesWanted();
  }

  movesAsked(): AskedMove[] {
    return this.asked.map(({ number, field }) => ({ game: number, move: field.moves + 1 }));
  }

  private start(seed: number, number: number): GameInFlight {
    const random = streamRandom(seed, number);
    const position = startingPosition(this.settings, random);
    return { number, random, field: new MutableField(position), position, topRank: 0 };
  }

  /** Adds what the game has reached to the outcomes. */
  private hasEnded(game: GameInFlight): boolean {
    const { field, number } = game;
    const { board, score, moves } = game.position;
    const top = topTile(board);
    while (tileOf(game.topRank) < top) this.outcomes.addRank(++game.topRank, moves);
    const isLost = (): boolean => field.emptyCells === 0 && field.legalMoves().length === 0;
    const ending = endingOf({ moves, isLost, topTile: () => top }, this.settings);
    if (ending === undefined) return false;
    this.outcomes.addGame(checkScore(score, number), moves, game.topRank, ending, number);
    return true;
  }

  private moveAll(games: readonly GameInFlight[], pace: BatchPace): void {
    const turns: Turn[] = [];
    this.asked = [];
    for (const game of games) {
      const { field, random, position } = game;
      const legal = field.legalMoves();
      if (slips(this.bot, random)) this.move(game, legal[random.below(legal.length)]);
      else {
        turns.push({
          board: position.board,
          score: position.score,
          moves: position.moves,
          legal,
          random: random.word(),
        });
        this.asked.push(game);
      }
    }
    if (turns.length === 0) return;
    const started = performance.now();
    const keys = this.batch.chooseAll(turns);
    pace.note(turns.length, (performance.now() - started) / 1000);
    for (let at = 0; at < keys.length; at++) this.move(this.asked[at], keys[at]);
  }

  private move(game: GameInFlight, key: Key): void {
    game.field.slide(key);
    game.field.spawn(this.moveSettings, game.random);
    game.position = game.field.position();
  }
}
