import { ANY_OF_THE_BEST, type BotKind, rateSlides } from './strategy.js';

export const greedy: BotKind = {
  usage: 'greedy',
  menu: { greedy: 'Greedy' },
  descriptions: { greedy: 'Takes the move that scores most now, and never looks ahead.' },
  strategy: () => ({
    cost: 1,
    createRater: (rules) => (position) => rateSlides(position, rules, ({ points }) => points),
    choice: ANY_OF_THE_BEST,
    simple: { byPoints: true, favoured: (moves) => moves },
  }),
};
