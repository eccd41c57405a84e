// One level after another, as in the arcade game. A seed names every level's board.

import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { checkSeed, streamRandom } from '../../core/random.js';
import { checkField, checkState, MAX_BURST, MAX_SIDE, MAX_TANK } from '../game.js';
import { isCleared, type State } from '../rules.js';
import { chooseBonus, type FullSettings } from '../settings.js';
import { drawBoard } from './random-board.js';

export interface CampaignSettings extends FullSettings {
  seed: number;
  size: number;
  /** The tank at the start of level 1. */
  tank: number;
}

/** After this many levels, the odds have gone half of the way from the first level's to the hardest. */
const HALFWAY_LEVELS = 7;
const EMPTY_SHARE = { first: 0.2, hardest: 0.35 };
const GROWTH = { first: 1.4, hardest: 0.6 };

/**
 * The start of a level, counted from 1. `tankLeft` is what the level before left. It carries over under arcade
 * rules; the judge's rules give no bonus, so there every level gets a full tank.
 */
export function campaignLevel(settings: CampaignSettings, level: number, tankLeft = settings?.tank): State {
  const { seed, rules, size, burst, tank } = checkObject(settings);
  checkWhole(size, 'the field size', 1, MAX_SIDE);
  checkWhole(burst, 'the burst size', 1, MAX_BURST);
  if (burst === 1) throw new InputError('a burst size of 1 leaves no room for a blob; a level needs 2 or more');
  checkWhole(tank, 'the tank', 1, MAX_TANK);
  checkWhole(level, 'the level', 1, Number.MAX_SAFE_INTEGER);
  const hardness = (level - 1) / (level - 1 + HALFWAY_LEVELS);
  const [emptyShare, growth] = [EMPTY_SHARE, GROWTH].map(({ first, hardest }) => first + hardness * (hardest - first));
  const board = drawBoard(size, burst, { emptyShare, growth }, streamRandom(checkSeed(seed), level));
  const state = { board, tank: rules === 'arcade' ? tankLeft : tank, burst, rules, ...chooseBonus(rules, settings) };
  checkState(state);
  return state;
}

/** How a level stands between clicks. */
export function outcome(state: State): 'playing' | 'cleared' | 'dry' {
  const { board, tank } = checkField(state);
  if (isCleared(board)) return 'cleared';
  return tank === 0 ? 'dry' : 'playing';
}
