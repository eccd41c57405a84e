// Tunes the weights in src/2048/bots/search/evaluation.ts by the mean final score of `expectimax:2` in studies on 4x4.
//
//     npm run build && node scripts/tune.js [GENERATIONS] [FIRST_SEED]
//
// It is an evolution strategy: each generation tries random changes to the knobs below, each with its opposite, and
// moves to the mean of the best. Copy the knobs that it prints to KNOBS, and the weights to TUNED_WEIGHTS. New weights
// change the games of every seed, so ENGINE must go up with them.
import { importSource } from './import-source.js';

/** Each knob's value, and the standard deviation of the changes to its logarithm. */
const KNOBS = {
  climb: [273, 0.2],
  slope: [109, 0.2],
  mass: [458, 0.3],
  twins: [33.6, 0.3],
  cousins: [2.6, 0.5],
  secondCousins: [3.67, 0.6],
  lastCell: [81.6, 0.6],
  lastTwoCells: [4.02, 0.8],
};
/** Not tuned: a lower cost scores about as well, but can prefer a certain loss to a disordered field. */
const LOSS = 40_000;
const PAIRS = 12;
const BEST = 8;
const GAMES = 30;

const [generations = 20, firstSeed = 1_000_000] = process.argv.slice(2).map(Number);
// The weights are no export of the package, so this bundles a study of its own in which they can be changed.
const { study, TUNED_WEIGHTS, createRandom } = await importSource(`export { study } from './src/study/sizes/study.ts';
      export { TUNED_WEIGHTS } from './src/2048/bots/search/evaluation.ts';
      export { createRandom } from './src/core/random.ts';`);

function weightsOf(knobs) {
  const byte = (value) => Math.min(255, Math.round(value));
  return {
    climb: Math.round(knobs.climb),
    slope: Math.round(knobs.slope),
    mass: Math.round(knobs.mass),
    kinship: [knobs.twins, knobs.cousins, knobs.secondCousins].map(byte),
    crowding: [0, knobs.lastCell, knobs.lastTwoCells, knobs.lastTwoCells / 3].map(byte),
    loss: LOSS,
  };
}

async function meanScore(knobs, seed) {
  Object.assign(TUNED_WEIGHTS, weightsOf(knobs));
  const { results } = await study({ sizes: [4], bots: ['expectimax:2'], goal: null, games: GAMES, seed });
  return results[0].score.mean;
}

const random = createRandom(firstSeed);
const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
const eachKnob = (valueFor) => Object.fromEntries(Object.keys(KNOBS).map((name) => [name, valueFor(name)]));

let knobs = eachKnob((name) => KNOBS[name][0]);
for (let generation = 0, seed = firstSeed; generation < generations; generation++) {
  const trials = [];
  for (let pair = 0; pair < PAIRS; pair++) {
    const change = eachKnob((name) => normal() * KNOBS[name][1]);
    for (const sign of [1, -1]) {
      const tried = eachKnob((name) => knobs[name] * Math.exp(sign * change[name]));
      trials.push({ tried, score: await meanScore(tried, seed++) });
    }
  }
  const best = trials.sort((a, b) => b.score - a.score).slice(0, BEST);
  knobs = eachKnob((name) => Number(Math.exp(mean(best.map(({ tried }) => Math.log(tried[name])))).toPrecision(3)));
  console.log(`${Math.round(mean(trials.map(({ score }) => score)))} on average; now ${JSON.stringify(knobs)}`);
}
console.log(weightsOf(knobs));
