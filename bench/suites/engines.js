import { alternate, baseline, report, timed } from '../measure.js';

const rateOf = (...command) => JSON.parse(timed(command.map(String)).stdout).movesPerSecond;
const ours = (engine, side, bot) => () => rateOf(process.execPath, 'bench/engine-loops.js', engine, side, bot);

/** Each tuned path where it is chosen, against what would play there without it. */
const GAINS = [
  ['lanes', 'general', 4, 'random'],
  ['lanes', 'general', 8, 'random'],
  ['middle', 'packed', 32, 'random'],
  ['packed', 'general', 32, 'random'],
  ['packed', 'general', 100, 'random'],
  ['people', 'general', 4, 'human:casual', "people's lanes over one game at a time"],
  ['general', 'untuned', 4, 'human:casual', "people's kernel over the plain features"],
  ['general', 'untuned', 4, 'expectimax:2', "the search's kernel over the plain search"],
];

async function reportRatio(name, atLeast, ...measurements) {
  const rates = await alternate(3, ...measurements);
  const detail = `${rates.map((rate) => `${(rate / 1e6).toPrecision(3)}M`).join(' against ')} moves/s`;
  report(name, rates[0] / rates[1], { atLeast, detail });
}

export default async function enginesSuite() {
  for (const side of [5, 6, 7, 8]) {
    const theirs = () => rateOf(baseline('playouts'), side, 'random', 4000, 1_000_000, 2048);
    await reportRatio(
      `${side}x${side} random: the general engine over the baseline`,
      0.5,
      ours('general', side, 'random'),
      theirs,
    );
  }
  for (const [tuned, other, side, bot, name = `${tuned} over ${other}`] of GAINS)
    await reportRatio(`${side}x${side} ${bot}: ${name}`, undefined, ours(tuned, side, bot), ours(other, side, bot));
}
