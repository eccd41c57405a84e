import { spawnSync } from 'node:child_process';
import { peakMegabytes, report, TILELAB, timed, WATCHED_TILELAB } from '../measure.js';

const WISHES = ['human:casual win=35%-45% minutes=5-10', 'human:expert win=80%-100%'];
const FRESH_GAMES = 1000;

function runDesign() {
  const flags = [
    ...WISHES.flatMap((wish) => ['--want', wish]),
    ...'--sizes 5-8 --seed 7 --threads 2 --json'.split(' '),
  ];
  const [program, ...args] = [...WATCHED_TILELAB, '2048', 'design', ...flags];
  const started = performance.now();
  // It exits with 1 if nothing fits, which is an answer too.
  const { stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  return { ...JSON.parse(stdout), seconds: (performance.now() - started) / 1000, peak: peakMegabytes(stderr) };
}

/** The standard error behind a 95% interval. */
const errorOf = ({ low, high }) => (high - low) / 3.92;

export default function designSuite() {
  const { designs, partial, games, seconds, peak } = runDesign();
  const [{ rows, columns, goal, newTiles, match, players }] = designs;
  const found = `${rows}x${columns}, goal ${goal}, ${newTiles} new tiles: ${match}`;
  report('the example: 1 if it was cut short', Number(partial), { atMost: 0, detail: found });
  report('the example: share of its time limit used', seconds / 120, {
    detail: `${seconds.toFixed(0)} s, ${games} games`,
  });
  report('the example: peak MB', peak, { atMost: 500 });

  for (const { bot, winRate, movesToGoal } of players) {
    const flags = `--size ${rows}x${columns} --goal ${goal} --new-tiles ${newTiles} --bot ${bot} --games ${FRESH_GAMES}`;
    const [fresh] = JSON.parse(timed([...TILELAB, ...`2048 study ${flags} --seed 8 --json`.split(' ')]).stdout).results;
    const apart = (ours, theirs, key) => Math.abs(ours[key] - theirs[key]) / Math.hypot(errorOf(ours), errorOf(theirs));
    const errors = [apart(winRate, fresh.winRate, 'value'), apart(movesToGoal, fresh.movesToGoal, 'mean')];
    const [ours, theirs] = [{ winRate, movesToGoal }, fresh].map(
      (one) => `${(100 * one.winRate.value).toFixed(1)}% in ${one.movesToGoal.mean.toFixed(0)} moves`,
    );
    report(`${bot}: standard errors from a fresh study`, Math.max(...errors), {
      atMost: 3,
      detail: `${ours} against ${theirs}`,
    });
  }
}
