// Plain ways to play, none of them fitted to people. docs/methods.md describes them.
import { MAX_BURST } from '../game.js';
import type { Player, Simulation } from './simulation.js';

/** At the odds of `biggest`, a smaller blob is as good as never drawn. */
const ODDS = { wide: rising(2), noticed: rising(3), scattered: rising(4), biggest: rising(1_000_000) };

/** The player whose clear rate is reported. */
export const MODEL = bestOf(3, ODDS.noticed, (simulation, cell) => 1 + simulation.sizesInSight(cell));

/** Players of other styles, who must agree with the model on how hard a campaign's level is. */
export const PANEL: readonly Player[] = [
  // Bursts any one of the biggest blobs.
  bestOf(1, ODDS.biggest, () => 1),
  // Scatters single clicks, more often on large blobs.
  (simulation, random) => {
    simulation.weigh(ODDS.scattered);
    simulation.click(simulation.draw(random));
  },
  // These foresee whole chains: one from the biggest blobs alone, and one from any.
  bestOf(8, ODDS.biggest, (simulation, cell) => simulation.foresee(cell)),
  bestOf(12, ODDS.wide, (simulation, cell) => simulation.foresee(cell)),
];

/** Draws a few blobs, and bursts the one that promises the most for each click. */
function bestOf(noticed: number, odds: Float64Array, gainOf: (simulation: Simulation, cell: number) => number): Player {
  const drawn = new Array<number>(noticed).fill(0);
  return (simulation, random) => {
    simulation.weigh(odds);
    let best = 0;
    let mostWorth = 0;
    for (let count = 0; count < noticed; count++) {
      const cell = simulation.draw(random);
      const isNew = count === 0 || drawn.lastIndexOf(cell, count - 1) < 0;
      drawn[count] = cell;
      const worth = isNew ? gainOf(simulation, cell) / simulation.needOf(cell) : 0;
      if (worth <= mostWorth) continue;
      best = cell;
      mostWorth = worth;
    }
    simulation.clickUntilBurst(best);
  };
}

/** The odds of each size, which are `factor` times those of the size below. `**` may differ between engines. */
function rising(factor: number): Float64Array {
  const odds = [0, 1];
  while (odds.length < MAX_BURST) odds.push(factor * odds[odds.length - 1]);
  return Float64Array.from(odds);
}
