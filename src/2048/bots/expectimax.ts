import { checkWhole } from '../../core/input-error.js';
import { ranksOf } from '../rules/tiles.js';
import { createExpectimax, MAX_DEPTH } from './search/create-search.js';
import { type BotKind, FIRST_OF_THE_BEST } from './strategy.js';

export const expectimax: BotKind = {
  usage: 'expectimax:D',
  menu: { 'expectimax:2~0.1': 'Careless', 'expectimax:2': 'Strong', 'expectimax:3': 'Expert' },
  descriptions: {
    'expectimax:2~0.1': 'Looks 2 moves ahead, but plays one move in ten at random.',
    'expectimax:2': 'Looks 2 moves ahead, weighing the new tiles that may appear.',
    'expectimax:3': 'Looks 3 moves ahead, weighing the new tiles that may appear. Hints come from it.',
  },
  strategy(text) {
    const depth = checkWhole(/^\d+$/.test(text) ? Number(text) : text, 'the D in expectimax:D', 1, MAX_DEPTH);
    return {
      cost: 10 ** depth,
      createRater(rules) {
        const search = createExpectimax(rules, depth);
        return (position, _random, onShare) => search.values(ranksOf(position.board, rules.merge), position, onShare);
      },
      choice: FIRST_OF_THE_BEST,
      createPlayer(field) {
        const search = createExpectimax(field.rules, depth);
        return (_random, moves) => search.choose(field.ranks(), { moves, score: field.score() });
      },
    };
  },
};
