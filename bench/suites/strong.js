import { alternate, baseline, report, TILELAB, timed } from '../measure.js';

/** The best-known expectimax player, github.com/nneonneo/2048-ai, at a fixed depth on 4x4. */
const PEER = [
  { depth: 2, games: 2000, score: 32_000, percent: 70, slowdown: 135, timedGames: 120 },
  { depth: 3, games: 500, score: 69_000, percent: 96, slowdown: 2000, timedGames: 4 },
];
/** scripts/tune.js uses seeds from 1,000,000 up. */
const SEED = 1;

function study(size, bot, games, ...more) {
  const flags = `--size ${size} --bot ${bot} --games ${games} --goal none --seed ${SEED} --json`.split(' ');
  return JSON.parse(timed([...TILELAB, '2048', 'study', ...flags, ...more]).stdout);
}

async function compareSpeed({ depth, slowdown, timedGames }) {
  const [ours, native] = await alternate(
    7,
    () => study(4, `expectimax:${depth}`, timedGames, '--threads', '1').timing.movesPerSecond,
    () => JSON.parse(timed([baseline('playouts'), '4', 'random', '300000', '100000']).stdout).movesPerSecond,
  );
  report(`depth ${depth}: the baseline's random rate over ours`, native / ours, {
    atMost: slowdown,
    detail: `${ours.toFixed(0)} against ${(native / 1e6).toPrecision(3)}M moves/s`,
  });
}

function compareStrength({ depth, games, score, percent }) {
  const [result] = study(4, `expectimax:${depth}`, games).results;
  const { mean, high } = result.score;
  report(`depth ${depth}: mean score of ${games} games`, mean, {
    atLeast: score,
    detail: `± ${(high - mean).toFixed(0)}`,
  });
  const { reached } = result.tiles.find(({ tile }) => tile === 2048);
  report(`depth ${depth}: % of games that reach 2048`, (100 * reached) / games, { atLeast: percent });
}

function compareWithGreedy(size, games) {
  const [ours, greedy] = [study(size, 'expectimax:2', games), study(size, 'greedy', 2000)].map(
    ({ results }) => results[0].score.mean,
  );
  report(`${size}: depth 2's mean score over greedy's`, ours / greedy, {
    atLeast: 3,
    detail: `${ours.toFixed(0)} against ${greedy.toFixed(0)}`,
  });
}

export default async function strongSuite() {
  for (const peer of PEER) await compareSpeed(peer);
  for (const peer of PEER) compareStrength(peer);
  compareWithGreedy('3x3', 2000);
  compareWithGreedy('4x5', 50);
  compareWithGreedy('5x5', 10);
}
