import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';
import type { Problem } from '../problem.js';
import { PROBLEM_2048 } from './2048/problem.js';
import { PROBLEM_DROPS } from './drops/problem.js';

export type Game = '2048' | 'drops';

/** Callers only hand a problem's tests back to it, so they need not know the type. */
export function problemOf(game: Game): Problem<unknown> {
  if (String(game) === '2048') return PROBLEM_2048 as Problem<unknown>;
  if (game === 'drops') return PROBLEM_DROPS as Problem<unknown>;
  throw new InputError(`the game must be "2048" or "drops", not ${quoted(String(game))}`);
}
