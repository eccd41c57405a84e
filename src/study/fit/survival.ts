// Sets recorded games beside simulated ones, as a survival analysis does, with the score in place of time. A game that
// stopped unfinished then counts for just what it shows: that the player got at least so far.
import { sum } from '../../core/lists.js';
import type { Ending } from './playtests.js';

export function finishedIn(endings: readonly Ending[]): number {
  return endings.filter(({ isFinished }) => isFinished).length;
}

/** The moves of the longest game, but at least `least`. */
export function longestIn(endings: readonly Ending[], least: number): number {
  return endings.reduce((most, { moves }) => Math.max(most, moves), least);
}

export function lossesIn(endings: readonly Ending[]): number {
  return finishedIn(endings.filter(({ isWon }) => !isWon));
}

/** How many of the recorded games the simulated player would have lost on the way to their scores, after Nelson and Aalen. */
export function expectedLosses(recorded: readonly Ending[], simulated: readonly Ending[]): number {
  const hazards = simulated
    .toSorted((a, b) => a.score - b.score)
    .map(({ score, isFinished, isWon }, place) => ({
      score,
      hazard: isFinished && !isWon ? 1 / (simulated.length - place) : 0,
    }));
  // Half of a tie counts, which matters on a tiny field.
  const exposed = (score: number): number => sum(recorded.map((game) => (1 + Math.sign(game.score - score)) / 2));
  const total = sum(hazards.map(({ score, hazard }) => hazard * exposed(score)));
  // From N simulated games, the estimate is low by one part in N + 1.
  return total * (1 + 1 / simulated.length);
}

/** As Buckley and James do, an unfinished game counts as the mean of the simulated games that got further. */
export function meanFinalScore(recorded: readonly Ending[], simulated: readonly Ending[]): number {
  const finalScores = recorded.map(({ score, isFinished }) => {
    const further = isFinished ? [] : simulated.filter((game) => game.score > score);
    return further.length > 0 ? sum(further.map((game) => game.score)) / further.length : score;
  });
  return sum(finalScores) / finalScores.length;
}

/**
 * The share of games that reach a tile. As Kaplan and Meier do, a game that stopped short of it counts as the mean of
 * those that got further. NaN if none did.
 */
export function shareReaching(tile: number, endings: readonly Ending[]): number {
  let reached = 0;
  for (const [further, game] of endings.toSorted((a, b) => b.score - a.score).entries())
    reached += game.topTile >= tile ? 1 : game.isFinished ? 0 : reached / further;
  return reached / endings.length;
}
