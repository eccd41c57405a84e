import { spawnSync } from 'node:child_process';
import { median, peakMegabytes, report, TILELAB, timed, WATCHED_TILELAB } from '../measure.js';
import { releasedCli } from '../release.js';

const WISHES = ['human:casual win=35%-45% minutes=5-10', 'human:expert win=80%-100%'];
const FRESH_GAMES = 1000;
const RELEASE = 'a4cf66a';
const ROUNDS = 2;

function runDesign(cli) {
  const flags = [
    ...WISHES.flatMap((wish) => ['--want', wish]),
    ...'--sizes 5-8 --seed 7 --threads 2 --json'.split(' '),
  ];
  const [program, ...args] = [...WATCHED_TILELAB.with(-1, cli), '2048', 'design', ...flags];
  const started = performance.now();
  // It exits with 1 if nothing fits, which is an answer too.
  const { stdout, stderr } = spawnSync(program, args, { encoding: 'utf8' });
  return { ...JSON.parse(stdout), seconds: (performance.now() - started) / 1000, peak: peakMegabytes(stderr) };
}

/** The standard error behind a 95% interval. */
const errorOf = ({ low, high }) => (high - low) / 3.92;

/** The standard errors of the first three picks: of each win rate, and of each length as a share of that length. */
function errorsOf({ designs }) {
  const players = designs.slice(0, 3).flatMap((rules) => rules.players);
  return players.flatMap(({ winRate, movesToGoal }) => [errorOf(winRate), errorOf(movesToGoal) / movesToGoal.mean]);
}

/** Takes turns between the commands, and gives each one's design with its median time and memory. */
function runSideBySide(...clis) {
  const rounds = Array.from({ length: ROUNDS }, () => clis.map(runDesign));
  return clis.map((_, at) => {
    const medianOf = (figure) => median(rounds.map((round) => round[at][figure]));
    return { ...rounds[0][at], seconds: medianOf('seconds'), peak: medianOf('peak') };
  });
}

function reportAgainst(released, ours) {
  const detail = (figure, unit) => `${ours[figure].toFixed(1)} against ${released[figure].toFixed(1)} ${unit}`;
  report(`time over ${RELEASE}'s`, ours.seconds / released.seconds, { atMost: 0.333, detail: detail('seconds', 's') });
  const widths = errorsOf(released).map((error, at) => errorsOf(ours)[at] / error);
  report(`intervals over ${RELEASE}'s, at the widest`, Math.max(...widths), { atMost: 1 });
  report(`peak memory over ${RELEASE}'s`, ours.peak / released.peak, { detail: detail('peak', 'MB') });
}

export default function designSuite() {
  const release = releasedCli(RELEASE);
  const [ours, released] = release ? runSideBySide(TILELAB[1], release) : [runDesign(TILELAB[1])];
  if (released) reportAgainst(released, ours);
  else console.log(`  The comparison with ${RELEASE} is skipped, since this checkout's history lacks that commit.`);
  const { designs, partial, games, seconds, peak } = ours;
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
