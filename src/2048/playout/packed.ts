import type { Random } from '../../core/random.js';
import { plainBot } from '../bots/create-bot.js';
import { anyOf } from '../bots/move-sets.js';
import type { Player } from '../bots/strategy.js';
import { type CheckedBot, slips } from '../bots/table.js';
import { PackedField } from '../field/packed-field.js';
import type { Move } from '../formats/session.js';
import { type Board, KEYS, type Position, type Tile } from '../rules.js';
import { type Settings, usesOnly } from '../settings.js';
import { ranksOf, tileOf } from '../tiles.js';
import { type Game, plainGame } from './plain.js';

/** On the packed field if that follows these settings, and otherwise by the plain rules. */
export function createGame(settings: Settings): Game {
  const isSupported = usesOnly(settings, ['size', 'spawn', 'startTiles', 'newTiles', 'goal', 'maxMoves']);
  return isSupported ? new PackedGame(settings) : plainGame(settings);
}

class PackedGame implements Game {
  moves = 0;
  readonly legalMoves: () => number;
  readonly score: () => number;
  private readonly field: PackedField;

  constructor(private readonly settings: Settings) {
    this.field = new PackedField(settings.size);
    this.legalMoves = this.field.legalMoves;
    this.score = this.field.score;
  }

  start(random: Random, board?: Board): void {
    this.field.clear();
    this.moves = 0;
    if (board) this.field.load(ranksOf(board));
    else
      for (let placed = 0; placed < this.settings.startTiles; placed++) this.field.spawn(this.settings.spawn, random);
  }

  play(direction: number, random: Random): Move {
    const { field, settings } = this;
    const key = KEYS[direction];
    field.slideToward(direction);
    this.moves++;
    const count = settings.newTiles === 1 ? 1 : Math.min(settings.newTiles, field.emptyCells());
    if (count === 1) return { key, tile: field.spawn(settings.spawn, random) };
    const moreTiles = field.spawnSeveral(count, settings.spawn, random);
    return { key, tile: moreTiles.shift() as Tile, moreTiles };
  }

  playerFor(bot: CheckedBot): Player {
    const { field, settings } = this;
    const player = bot.createPlayer?.(field, settings);
    if (player && bot.mistakeThreshold === 0) return player;
    if (player)
      return (random, moves) => (slips(bot, random) ? anyOf(field.legalMoves(), random) : player(random, moves));
    const choose = plainBot(bot, settings);
    return (random) => choose(this.position(), random);
  }

  isLost(): boolean {
    return this.field.emptyCells() === 0 && this.legalMoves() === 0;
  }

  topTile(): number {
    return tileOf(this.field.topRank());
  }

  position(): Position {
    return this.field.position(this.moves);
  }
}
