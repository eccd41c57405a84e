import { ANY_OF_THE_BEST, type BotKind, rateSlides } from './strategy.js';

export const random: BotKind = {
  usage: 'random',
  menu: { random: 'Random' },
  descriptions: { random: 'Plays any legal move.' },
  strategy: () => ({
    cost: 1,
    createRater: (rules) => (position) => rateSlides(position, rules, () => 0),
    choice: ANY_OF_THE_BEST,
    simple: { byPoints: false, favoured: (moves) => moves },
  }),
};
