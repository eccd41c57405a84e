import { anyOf } from './move-sets.js';
import { ANY_OF_THE_BEST, type BotKind, rateSlides } from './strategy.js';

export const random: BotKind = {
  usage: 'random',
  menu: { random: 'Random' },
  descriptions: { random: 'Plays any legal move.' },
  strategy: () => ({
    cost: 1,
    createRater: () => (position) => rateSlides(position, () => 0),
    choice: ANY_OF_THE_BEST,
    createPlayer: (field) => (chance) => anyOf(field.legalMoves(), chance),
    lanes: { byPoints: false, favoured: (moves) => moves },
  }),
};
