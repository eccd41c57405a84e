import { alternate, report, TILELAB, timed } from '../measure.js';

const answerOf = (...command) => JSON.parse(timed(command).stdout);
const loop = (...args) => answerOf(process.execPath, 'bench/library-loops.js', ...args).movesPerSecond;
const plainEngine = () => answerOf(process.execPath, 'bench/baselines/plain-engine.mjs', '10000').movesPerSecond;
const STUDY = '2048 study --size 4 --bot ./bench/random-bot.js --games 15000 --threads 1 --seed 1 --json'.split(' ');

/** Each runs for about a second. */
const RACES = [
  ["the README's loop on 4x4", 0.7, () => loop('pure', '4', '1200000')],
  ["the README's loop on its own 4x5", 0.7, () => loop('pure', '4x5', '1000000')],
  ["a user's bot in a study", 1, () => answerOf(...TILELAB, ...STUDY).timing.movesPerSecond],
  ['random play on a mutable field', 4, () => loop('mutable', '4', '6000000')],
];

export default async function librarySuite() {
  for (const [name, atLeast, measure] of RACES) {
    const rates = await alternate(5, measure, plainEngine);
    const detail = `${rates.map((rate) => `${(rate / 1e6).toPrecision(3)}M`).join(' against ')} moves/s`;
    report(`${name}, over plain-engine.mjs`, rates[0] / rates[1], { atLeast, detail });
  }
}
