import type { Random } from '../../core/random.js';
import { type Field, isStuck } from '../engine/field.js';
import { History } from '../engine/history.js';
import { checkScore, type Outcomes } from '../engine/outcomes.js';
import type { Move } from '../formats/session.js';
import { endingOf, type GameState, movesToUndo } from '../rules/ending.js';
import { type Board, KEYS, type Position, type Tile } from '../rules/move.js';
import { ranksOf } from '../rules/tiles.js';

/** One game after another on a field, with chance drawing the new tiles. */
export class Game implements GameState {
  /** Those that stand. */
  moves = 0;
  undosSpent = 0;
  movesUndone = 0;
  private readonly history = new History();
  /** For each rank from 1 that the moves which stand have reached, how many of them it took. */
  private readonly movesToRank: number[] = [];

  constructor(readonly field: Field) {}

  /** With `board`, no starting tiles are drawn. */
  start(random: Random, board?: Board): void {
    const { field } = this;
    this.moves = this.undosSpent = this.movesUndone = this.movesToRank.length = 0;
    if (board) field.load(ranksOf(board, field.rules.merge));
    else {
      field.clear();
      for (let placed = 0; placed < field.rules.startTiles; placed++) field.spawn(random);
    }
  }

  /** Plays a legal move, and draws what follows it. */
  play(direction: number, random: Random): Move {
    const { field } = this;
    const { newTiles, undos } = field.rules;
    const key = KEYS[direction];
    if (this.undosSpent < undos.count) this.history.save(field, this.moves);
    field.slide(direction);
    this.moves++;
    const count = newTiles === 1 ? 1 : Math.min(newTiles, field.emptyCells());
    if (count === 1) return { key, tile: field.spawn(random) };
    const moreTiles = field.spawnSeveral(count, random);
    return { key, tile: moreTiles.shift() as Tile, moreTiles };
  }

  /** Spends an undo on the last moves. Chance is not rewound. */
  undo(moves: number): void {
    this.undosSpent++;
    this.movesUndone += moves;
    this.moves -= moves;
    this.history.restore(this.field, this.moves);
  }

  /** Spends an undo if a simulated player would. */
  undoIfStuck(): void {
    const moves = movesToUndo(this, this.undosSpent, this.field.rules);
    if (moves > 0) this.undo(moves);
  }

  /** A playout calls it at the start and after every move. True if the game has ended, and is now among the outcomes. */
  takeStock(outcomes: Outcomes, number: number): boolean {
    const { field, movesToRank } = this;
    const topRank = field.topRank();
    while (movesToRank.length < topRank) movesToRank.push(this.moves);
    if (movesToRank.length > topRank) movesToRank.length = topRank;
    const ending = endingOf(this, field.rules);
    if (ending === undefined) return false;
    for (let rank = 1; rank <= topRank; rank++) outcomes.addRank(rank, movesToRank[rank - 1]);
    outcomes.addGame(checkScore(field.score(), number), this.moves, topRank, ending, number, this.movesUndone);
    return true;
  }

  score(): number {
    return this.field.score();
  }

  isStuck(): boolean {
    return isStuck(this.field);
  }

  topTile(): number {
    return this.field.rules.merge.tileOf(this.field.topRank());
  }

  position(): Position {
    return this.field.position(this.moves);
  }
}
