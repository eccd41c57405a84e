// A move's risk: the chance that the game is lost within the next 100 moves, if expectimax:2 plays on after it.
// With a goal, the bot takes any move that wins, and a won game counts as safe. A move limit can lose the game,
// and the bot spends the rules' undos as a study's would, but never on a move before the one in question.
import { InputError } from '../../core/input-error.js';
import { checkSeed, type Random, streamRandom } from '../../core/random.js';
import { grouped } from '../../core/wording.js';
import { createField, type Field, isStuck, isWonOn } from '../engine/field.js';
import { History } from '../engine/history.js';
import { hasGoal, isWonAt, movesLeft } from '../rules/ending.js';
import { emptyCells, KEYS, type Key, type Position, slide } from '../rules/move.js';
import type { Rules } from '../rules/rules.js';
import { makeSize } from '../rules/size.js';
import { ranksOf } from '../rules/tiles.js';
import { createExpectimax, type Expectimax } from './search/create-search.js';
import { sureWins } from './sure-wins.js';

/** From 0 to 1; null for a move that is not legal. */
export type Risks = Record<Key, number | null>;

export const RISK_MOVES = 100;
const RISK_DEPTH = 2;
export const RISK_BOT = `expectimax:${RISK_DEPTH}`;

/** On a larger field, a single playout can take seconds. */
const MOST_CELLS = 1024;
/** If none of this many playouts is lost, the risk is under 1%. */
const FEWEST_PLAYOUTS = 300;
/** Enough to be within 3 points, 19 times in 20. */
const MOST_PLAYOUTS = 1000;
const MOST_CELLS_FOR_MOST_PLAYOUTS = 36;

/** Where a playout begins: a field, as ranks in row order, and the move to play on it, as an index into KEYS. */
export interface Start<Ranks = number[]> {
  ranks: Ranks;
  direction: number;
  /** Those of the game so far. Default: 0. */
  score?: number;
  moves?: number;
}

export class RiskPlayer {
  readonly field: Field;
  /** The moves of the latest playout, not counting the one that it started with. */
  moves = 0;
  private readonly search: Expectimax;
  private readonly history = new History();

  constructor(private readonly rules: Rules) {
    this.field = createField(rules);
    this.search = createExpectimax(rules, RISK_DEPTH);
  }

  /** One playout. A rough one counts as survived as soon as it has `enoughRoom` empty cells. */
  losesAfter(start: Start<Uint8Array>, random: Random, enoughRoom = Number.POSITIVE_INFINITY): boolean {
    const { field, search, history, rules } = this;
    const { newTiles, undos } = rules;
    const { moves: movesBefore = 0 } = start;
    const [left, roomIsSafe] = [movesLeft(movesBefore, rules), !isLimitNear(movesBefore, rules)];
    let { direction } = start;
    let undosLeft = undos.count;
    field.load(start.ranks, start.score);
    for (this.moves = 0; ; this.moves++) {
      if (undosLeft > 0) history.save(field, this.moves);
      field.slide(direction);
      if (isWonOn(field)) return false;
      if (newTiles === 1) field.spawn(random);
      else field.spawnSeveral(Math.min(newTiles, field.emptyCells()), random);
      if (this.moves + 1 >= left) return hasGoal(rules);
      if (isStuck(field)) {
        if (undosLeft-- === 0) return true;
        this.moves -= Math.min(undos.depth, this.moves + 1);
        history.restore(field, this.moves + 1);
      }
      const room = field.emptyCells();
      const hasRoom = room >= enoughRoom || room > (RISK_MOVES - this.moves) * newTiles;
      if (this.moves === RISK_MOVES || (hasRoom && roomIsSafe) || this.canWinNow()) return false;
      direction = search.choose(field.ranks(), { moves: movesBefore + this.moves + 1, score: field.score() });
    }
  }

  private canWinNow(): boolean {
    const { field } = this;
    if (!this.mayWinNow()) return false;
    const [ranks, score] = [field.ranks().slice(), field.score()];
    return KEYS.some((_, direction) => {
      field.slide(direction);
      const wins = isWonOn(field);
      field.load(ranks, score);
      return wins;
    });
  }

  /** A quick test. A goal tile needs a tile of the rank below it, and another that could merge with that one. */
  private mayWinNow(): boolean {
    const { field } = this;
    const { goal, goalScore, merge } = this.rules;
    if (goalScore !== null)
      return field.ranks().reduce((most, rank) => most + (merge.tileOf(rank) || 0), field.score()) >= goalScore;
    if (goal === null || merge.tileOf(field.topRank() + 1) !== goal) return false;
    const ranks = field.ranks();
    const top = ranks.indexOf(field.topRank());
    return ranks.some((rank, cell) => cell !== top && merge.merges(merge.tileOf(ranks[top]), merge.tileOf(rank)));
  }
}

/**
 * With this many empty cells, a field is out of danger for now. In people's games on 4x4, a playout gets there in 8
 * moves on average, and nearly all of the difference in risk between two moves arises before that.
 */
export function enoughRoom({ newTiles }: Rules): number {
  return 2 + 3 * newTiles;
}

/** Whether a playout that begins after so many moves can be lost to the move limit. Without a goal, that only ends a game. */
export function isLimitNear(moves: number, rules: Rules): boolean {
  return hasGoal(rules) && movesLeft(moves, rules) <= 1 + RISK_MOVES;
}

/**
 * False if the risk is 0, since the limit is far off and the new tiles of a whole playout cannot fill the `room` that
 * a slide has left. `moves` came before that slide. Refuses a field that needs playouts but is too large for them.
 */
export function needsPlayouts(room: number, moves: number, rules: Rules): boolean {
  const { size, newTiles } = rules;
  const filled = (1 + RISK_MOVES) * newTiles;
  if (room > filled && !isLimitNear(moves, rules)) return false;
  if (size.rows * size.columns <= MOST_CELLS) return true;
  const need =
    room > filled
      ? `the move limit must be more than ${RISK_MOVES} moves away`
      : `a move must leave more than ${grouped(filled)} of them empty, and one leaves ${grouped(room)}`;
  throw new InputError(
    `a ${makeSize(size)} field is too large to measure risk on: above ${grouped(MOST_CELLS)} cells, ${need}`,
  );
}

/** The risk of each move. Fewer playouts are played if none is lost. */
export function risksOn(position: Position, rules: Rules, seed: number, onShare?: (share: number) => void): Risks {
  const { board, score, moves } = position;
  // A hint's bot draws from stream 0.
  const random = streamRandom(checkSeed(seed), 1);
  const slides = KEYS.map((key) => slide(position, key, rules));
  const isWon = isWonAt(position, rules);
  const isLegal = slides.map(({ moved }) => moved && (isWon || movesLeft(moves, rules) > 0));
  const wins = sureWins(position, rules)?.keys ?? [];
  const open = [...KEYS.keys()].filter(
    (at) =>
      isLegal[at] &&
      !isWon &&
      !wins.includes(KEYS[at]) &&
      needsPlayouts(emptyCells(slides[at].position.board).length, moves, rules),
  );
  const ranks = ranksOf(board, rules.merge);
  const most = ranks.length <= MOST_CELLS_FOR_MOST_PLAYOUTS ? MOST_PLAYOUTS : FEWEST_PLAYOUTS;
  const player = open.length > 0 ? new RiskPlayer(rules) : undefined;
  const losses = KEYS.map(() => 0);
  let playouts = 0;
  while (player && playouts < (losses.some(Boolean) ? most : FEWEST_PLAYOUTS)) {
    for (const direction of open)
      losses[direction] += Number(player.losesAfter({ ranks, direction, score, moves }, random));
    playouts++;
    onShare?.(playouts / most);
  }
  const risks = losses.map((lost, at) => (isLegal[at] ? lost && Number((lost / playouts).toFixed(4)) : null));
  return Object.fromEntries(KEYS.map((key, at) => [key, risks[at]])) as Risks;
}
