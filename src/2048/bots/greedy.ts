import { anyOf, setOf } from './move-sets.js';
import { ANY_OF_THE_BEST, type BotKind, rateSlides } from './strategy.js';

export const greedy: BotKind = {
  usage: 'greedy',
  menu: { greedy: 'Greedy' },
  descriptions: { greedy: 'Takes the move that scores most now, and never looks ahead.' },
  strategy: () => ({
    cost: 1,
    createRater: () => (position) => rateSlides(position, ({ points }) => points),
    choice: ANY_OF_THE_BEST,
    createPlayer({ legalMoves, points }) {
      // Opposite moves always score alike.
      const [across, down] = [setOf(['L', 'R']), setOf(['U', 'D'])];
      return (random) => {
        const lead = points(false) - points(true);
        return anyOf(lead === 0 ? legalMoves() : lead > 0 ? across : down, random);
      };
    },
    lanes: { byPoints: true, favoured: (moves) => moves },
  }),
};
