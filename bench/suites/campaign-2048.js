import { study } from '../../dist/lib/node.js';
import { baseline, peakMegabytes, report, timed, WATCHED_TILELAB } from '../measure.js';

const SEED = process.env.SEED ?? '1';
const GAMES = { line: 2000, others: 500 };
/** None of these has a part in choosing the levels. */
const OTHER_PLAYERS = ['human:casual:planner', 'human:casual:keeper', 'human:casual:mccallum', 'human:novice'];

async function winRates(levels, bot, games) {
  const rates = [];
  for (const { level, settings } of levels)
    rates.push((await study({ ...settings, bot, games, seed: 1000 + level })).results[0].winRate.value);
  return rates;
}

/** A tie counts against. */
function shareInOrder(rates) {
  const pairs = rates.flatMap((earlier, at) => rates.slice(at + 1).map((later) => earlier > later));
  return pairs.filter(Boolean).length / pairs.length;
}

export default async function campaign2048Suite() {
  const theirs = timed([baseline('playouts'), '4', 'random', '10000000', '100000']).seconds;
  const { seconds, stdout, stderr } = timed([
    ...WATCHED_TILELAB,
    ...`2048 campaign --threads 2 --json --seed ${SEED}`.split(' '),
  ]);
  const detail = `${seconds.toFixed(1)} s against ${theirs.toFixed(1)} s`;
  report("30 levels on two threads: time over the baseline's", seconds / theirs, { atMost: 2, detail });
  report('peak MB', peakMegabytes(stderr), { atMost: 500 });

  const levels = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  const casual = await winRates(levels, 'human:casual', GAMES.line);
  const misses = casual.map((rate, at) => Math.abs(100 * rate - (95 - (75 * at) / 29)));
  report('largest distance from the line in a fresh study, in points', Math.max(...misses), { atMost: 6 });

  const regular = await winRates(levels.slice(15), 'human:regular', GAMES.others);
  const leads = regular.map((rate, at) => 100 * (rate - casual[15 + at]));
  report("human:regular's mean lead on the harder half, in points", leads.reduce((sum, lead) => sum + lead) / 15, {
    atLeast: 10,
    detail: `the least on one level is ${Math.min(...leads).toFixed(0)}`,
  });
  for (const bot of OTHER_PLAYERS)
    report(`pairs in the same order for ${bot}`, shareInOrder(await winRates(levels, bot, GAMES.others)), {
      atLeast: 0.8,
    });
}
