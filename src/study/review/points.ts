import type { OwnBot } from '../../2048/bots/own.js';
import { checkBot } from '../../2048/bots/table.js';
import { KEYS, positionOf } from '../../2048/rules/move.js';
import { makeOdds } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import { InputError } from '../../core/input-error.js';
import { createRandom } from '../../core/random.js';
import { counted } from '../../core/wording.js';
import type { Mistake } from './mistakes.js';

/** Counts the expected points that a move gave away, against the network's own choice. May add to `notes`. */
export function pointsCounter(bot: OwnBot, rules: Rules, notes: string[]): (mistake: Mistake) => number {
  const network = checkBot(bot);
  if (!network.learnedRules) throw new InputError('only a network from parseNetwork or loadBot can count points');
  const rate = network.createRater(rules);
  const { spawn, newTiles } = network.learnedRules;
  if (makeOdds(spawn) !== makeOdds(rules.spawn) || newTiles !== rules.newTiles)
    notes.push(
      `the points are for the network's own rules: ${counted(newTiles, 'new tile')} a move at odds ${makeOdds(spawn)}`,
    );
  return ({ board, played }) => {
    const ratings = rate(positionOf(board), createRandom(0));
    return Math.round(Math.max(...ratings) - ratings[KEYS.indexOf(played)]);
  };
}
