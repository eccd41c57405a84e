// A move's risk: the chance that the game is lost within the next 100 moves, if expectimax:2 plays on after it.
import { InputError } from '../../core/input-error.js';
import { checkSeed, type Random, streamRandom } from '../../core/random.js';
import { grouped } from '../../core/wording.js';
import { PackedField } from '../field/packed-field.js';
import { checkBoard } from '../game.js';
import { type Board, emptyCells, KEYS, type Key, slide } from '../rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS, type MoveSetting, type Settings } from '../settings.js';
import { makeSize } from '../size.js';
import { ranksOf } from '../tiles.js';
import { createExpectimax, type Expectimax } from './search/search.js';

export type RiskRules = Pick<Settings, 'size' | MoveSetting>;
/** From 0 to 1; null for a move that is not legal. */
export type Risks = Record<Key, number | null>;

export const RISK_MOVES = 100;
const RISK_DEPTH = 2;
export const RISK_BOT = `expectimax:${RISK_DEPTH}`;

/** On a larger field, a single playout can take seconds. */
const MOST_CELLS = 1024;
/** With none lost of so many, a risk is under 1%. */
const FEWEST_PLAYOUTS = 300;
/** Enough to be within 3 points, 19 times in 20. */
const MOST_PLAYOUTS = 1000;
const MOST_CELLS_FOR_MOST_PLAYOUTS = 36;

export class RiskPlayer {
  readonly field: PackedField;
  /** Those of the latest playout, without the move that it started with. */
  moves = 0;
  private readonly search: Expectimax;

  constructor(private readonly rules: RiskRules) {
    this.field = new PackedField(rules.size);
    this.search = createExpectimax(rules.size, rules.spawn, RISK_DEPTH, rules.newTiles);
  }

  /** One playout. A rough one counts as survived as soon as it has `enoughRoom` empty cells. */
  losesAfter(ranks: Uint8Array, direction: number, random: Random, enoughRoom = Number.POSITIVE_INFINITY): boolean {
    const { field, search } = this;
    const { spawn, newTiles } = this.rules;
    field.load(ranks);
    field.slideToward(direction);
    for (this.moves = 0; ; this.moves++) {
      if (newTiles === 1) field.spawn(spawn, random);
      else field.spawnSeveral(Math.min(newTiles, field.emptyCells()), spawn, random);
      const room = field.emptyCells();
      if (room === 0 && field.legalMoves() === 0) return true;
      if (this.moves === RISK_MOVES || room >= enoughRoom || room > (RISK_MOVES - this.moves) * newTiles) return false;
      field.slideToward(search.choose(field.ranks()));
    }
  }
}

/**
 * False if the new tiles of a whole playout cannot fill the `room` that a slide has left, so that its risk is 0.
 * Refuses a field that needs playouts but is too large for them.
 */
export function needsPlayouts(room: number, { size, newTiles }: RiskRules): boolean {
  const filled = (1 + RISK_MOVES) * newTiles;
  if (room > filled) return false;
  if (size.rows * size.columns <= MOST_CELLS) return true;
  throw new InputError(
    `a ${makeSize(size)} field is too large to measure risk on: above ${grouped(MOST_CELLS)} cells, a move must leave ` +
      `more than ${grouped(filled)} of them empty, and one leaves ${grouped(room)}`,
  );
}

/** The risk of each move. It stops early where no move loses. */
export function risksOn(board: Board, given: GivenSettings, seed: number, onShare?: (share: number) => void): Risks {
  const rules = { size: checkBoard(board), ...checkSettings(given, MOVE_SETTINGS) };
  // A hint's bot draws from stream 0.
  const random = streamRandom(checkSeed(seed), 1);
  const slides = KEYS.map((key) => slide({ board, score: 0, moves: 0 }, key));
  const open = [...KEYS.keys()].filter(
    (at) => slides[at].moved && needsPlayouts(emptyCells(slides[at].position.board).length, rules),
  );
  const ranks = ranksOf(board);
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
