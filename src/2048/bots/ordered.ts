import { setOf } from '../engine/move-sets.js';
import type { Key } from '../rules/move.js';
import { ANY_OF_THE_BEST, type BotKind, rateSlides } from './strategy.js';

const LEAST_LIKED_FIRST: Key[] = ['D', 'R', 'U', 'L'];

export const ordered: BotKind = {
  usage: 'ordered',
  menu: { ordered: 'Ordered' },
  descriptions: { ordered: 'Moves left if it can, else up, else right, else down.' },
  strategy() {
    const sets = LEAST_LIKED_FIRST.map((key) => setOf([key]));
    const favourites = Array.from({ length: 16 }, (_, moves) => sets.findLast((set) => set & moves) ?? 0);
    return {
      cost: 1,
      createRater: (rules) => (position) => rateSlides(position, rules, (_, key) => LEAST_LIKED_FIRST.indexOf(key)),
      choice: ANY_OF_THE_BEST,
      simple: { byPoints: false, favoured: (moves) => favourites[moves] },
    };
  },
};
