import { alternate, baseline, report, TILELAB, timed } from '../measure.js';

const SIDES = [5, 6, 7, 8];
/** About the length of each run. */
const SECONDS = 0.4;
/** Each rule's flags, and the least rate over that of the baseline, which plays the classic game to 2048. */
const RULES = [
  ['--walls 2:2,4:4', 2],
  ['--move-limit 200', 2],
  ['--goal-score 5000', 2],
  ['--merge fibonacci', 0.5],
  ['--undos 3', 0.5],
];

function ours(side, flags, games) {
  const study = `2048 study --size ${side} --bot random ${flags} --games ${games} --threads 1 --seed 1 --json`;
  return JSON.parse(timed([...TILELAB, ...study.split(' ')]).stdout).timing;
}

function theirs(side, games) {
  return JSON.parse(timed([baseline('playouts'), ...[side, 'random', games, 1_000_000, 2048].map(String)]).stdout);
}

/** Returns a measurement of the rate, with as many games as a short trial suggests. */
function lasting(seconds, play) {
  const [games, trial] = [2000, play(2000)];
  return () => play(Math.ceil((games * seconds) / trial.seconds)).movesPerSecond;
}

export default async function rulesSuite() {
  for (const side of SIDES) {
    const [native, ...rates] = await alternate(
      3,
      lasting(SECONDS, (games) => theirs(side, games)),
      ...RULES.map(([flags]) => lasting(2 * SECONDS, (games) => ours(side, flags, games))),
    );
    for (const [at, [flags, atLeast]] of RULES.entries()) {
      const detail = `${[rates[at], native].map((rate) => `${(rate / 1e6).toPrecision(3)}M`).join(' against ')} moves/s`;
      report(`${side}x${side} random, ${flags}: over the baseline`, rates[at] / native, { atLeast, detail });
    }
  }
}
