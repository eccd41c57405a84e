import { baseline, peakMegabytes, report, TILELAB, timed, WATCHED_TILELAB } from '../measure.js';

/** From J. Lees-Miller, "The Mathematics of 2048", github.com/shoover/demos, and full enumeration. */
const KNOWN = [
  { size: 2, goal: 'none', value: '66.964149' },
  { size: 2, goal: 16, value: '0.962511' },
  { size: 2, goal: 32, value: '0.082887' },
  { size: 3, goal: 256, value: '0.995710' },
  { size: 3, goal: 512, value: '0.736774' },
  { size: 3, goal: 1024, value: '0.011338' },
];
const BEST_3X3 = { size: 3, goal: 'none', value: '5468.486797' };
const BOTS = 'random,greedy,ordered,expectimax:1,expectimax:2,expectimax:3,expectimax:4';

function check({ size, goal, value }) {
  const run = timed([...WATCHED_TILELAB, ...`2048 exact --size ${size} --goal ${goal} --json`.split(' ')]);
  const { expectedScore, winProbability, states } = JSON.parse(run.stdout);
  const found = expectedScore ?? winProbability;
  report(`${size}x${size}, goal ${goal}: millionths from ${value}`, Math.round(1e6 * Math.abs(found - Number(value))), {
    atMost: 0,
    detail: `${states} states in ${run.seconds.toFixed(1)} s`,
  });
  return { ...run, found };
}

export default function exactSuite() {
  KNOWN.forEach(check);
  const { seconds, stderr, found } = check(BEST_3X3);
  const native = timed([baseline('playouts'), '4', 'random', '20000000', '100000']);
  report("3x3: time over that of the baseline's 20M games", seconds / native.seconds, {
    atMost: 1,
    detail: `${seconds.toFixed(1)} s against ${native.seconds.toFixed(1)} s`,
  });
  report('3x3: peak MB', peakMegabytes(stderr), { atMost: 1000 });

  const flags = `--size 3 --bots ${BOTS} --games 200 --goal none --seed 1 --json`.split(' ');
  for (const { bot, score } of JSON.parse(timed([...TILELAB, '2048', 'study', ...flags]).stdout).results) {
    report(`3x3: ${bot}'s mean score over perfect play's`, score.mean / found, { atMost: 1 });
  }
}
