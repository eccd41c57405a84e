// A move's risk: the chance that the game is lost within the next 100 moves, if expectimax:2 plays on after it.
// With a goal, the bot takes any move that wins, and a won game counts as safe.
import { InputError } from '../../core/input-error.js';
import { checkSeed, type Random, streamRandom } from '../../core/random.js';
import { grouped } from '../../core/wording.js';
import { createField, type Field, isStuck } from '../engine/field.js';
import { isWonAt } from '../rules/ending.js';
import { type Board, emptyCells, KEYS, type Key, positionOf, slide } from '../rules/move.js';
import { rulesOnBoard } from '../rules/pure-calls.js';
import type { Rules } from '../rules/rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS } from '../rules/settings.js';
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

export class RiskPlayer {
  readonly field: Field;
  /** The moves of the latest playout, not counting the one that it started with. */
  moves = 0;
  private readonly search: Expectimax;

  constructor(private readonly rules: Rules) {
    this.field = createField(rules);
    this.search = createExpectimax(rules, RISK_DEPTH);
  }

  /** One playout. A rough one counts as survived as soon as it has `enoughRoom` empty cells. */
  losesAfter(ranks: Uint8Array, direction: number, random: Random, enoughRoom = Number.POSITIVE_INFINITY): boolean {
    const { field, search, rules } = this;
    const { newTiles, goal, merge } = rules;
    const goalRank = goal === null ? Infinity : merge.rankOf(goal);
    field.load(ranks);
    field.slide(direction);
    for (this.moves = 0; ; this.moves++) {
      if (field.topRank() >= goalRank) return false;
      if (newTiles === 1) field.spawn(random);
      else field.spawnSeveral(Math.min(newTiles, field.emptyCells()), random);
      if (isStuck(field)) return true;
      const room = field.emptyCells();
      if (this.moves === RISK_MOVES || room >= enoughRoom || room > (RISK_MOVES - this.moves) * newTiles) return false;
      if (field.topRank() === goalRank - 1 && this.canWinNow()) return false;
      field.slide(search.choose(field.ranks()));
    }
  }

  /** Called when the top tile is one rank below the goal. It searches only if another tile could merge with it. */
  private canWinNow(): boolean {
    const { field, rules } = this;
    const { merges, tileOf } = rules.merge;
    const ranks = field.ranks();
    const top = ranks.indexOf(field.topRank());
    const hasPartner = ranks.some((rank, cell) => cell !== top && merges(tileOf(ranks[top]), tileOf(rank)));
    return hasPartner && sureWins(field.position(0).board, rules, 1) !== undefined;
  }
}

/**
 * False if the new tiles of a whole playout cannot fill the `room` that a slide has left, so that its risk is 0.
 * Refuses a field that needs playouts but is too large for them.
 */
export function needsPlayouts(room: number, { size, newTiles }: Rules): boolean {
  const filled = (1 + RISK_MOVES) * newTiles;
  if (room > filled) return false;
  if (size.rows * size.columns <= MOST_CELLS) return true;
  throw new InputError(
    `a ${makeSize(size)} field is too large to measure risk on: above ${grouped(MOST_CELLS)} cells, a move must leave ` +
      `more than ${grouped(filled)} of them empty, and one leaves ${grouped(room)}`,
  );
}

/** Unlike a study, advice has no goal unless one is given. */
export function checkAdviceSettings(given: GivenSettings): Rules {
  return checkSettings({ ...given, goal: given.goal ?? null }, [...MOVE_SETTINGS, 'goal']);
}

/** The risk of each move. Fewer playouts are played if none is lost. */
export function risksOn(board: Board, given: GivenSettings, seed: number, onShare?: (share: number) => void): Risks {
  const rules = rulesOnBoard(board, checkAdviceSettings(given));
  // A hint's bot draws from stream 0.
  const random = streamRandom(checkSeed(seed), 1);
  const slides = KEYS.map((key) => slide(positionOf(board), key, rules));
  const wins = sureWins(board, rules)?.keys ?? [];
  const open = [...KEYS.keys()].filter(
    (at) =>
      slides[at].moved &&
      !isWonAt(positionOf(board), rules) &&
      !wins.includes(KEYS[at]) &&
      needsPlayouts(emptyCells(slides[at].position.board).length, rules),
  );
  const ranks = ranksOf(board, rules.merge);
  const most = ranks.length <= MOST_CELLS_FOR_MOST_PLAYOUTS ? MOST_PLAYOUTS : FEWEST_PLAYOUTS;
  const player = open.length > 0 ? new RiskPlayer(rules) : undefined;
  const losses = KEYS.map(() => 0);
  let playouts = 0;
  while (player && playouts < (losses.some(Boolean) ? most : FEWEST_PLAYOUTS)) {
    for (const direction of open) losses[direction] += Number(player.losesAfter(ranks, direction, random));
    playouts++;
    onShare?.(playouts / most);
  }
  const risks = losses.map((lost, at) => (slides[at].moved ? lost && Number((lost / playouts).toFixed(4)) : null));
  return Object.fromEntries(KEYS.map((key, at) => [key, risks[at]])) as Risks;
}
