import { execFile } from 'node:child_process';
import { rmSync } from 'node:fs';
import { promisify } from 'node:util';
import { alternate, baseline, CACHE, peakMegabytes, report, TILELAB, timed, WATCHED_TILELAB } from '../measure.js';

/** Games are chosen so that each side runs for about a second. */
const RACES = [
  { size: 4, bot: 'random', goal: 0, atLeast: 2, ours: 1_000_000, theirs: 300_000 },
  { size: 4, bot: 'greedy', goal: 0, atLeast: 2, ours: 600_000, theirs: 100_000 },
  { size: 6, bot: 'random', goal: 0, atLeast: 5, ours: 12_000, theirs: 1200 },
  { size: 6, bot: 'greedy', goal: 0, atLeast: 5, ours: 2500, theirs: 100 },
  { size: 8, bot: 'random', goal: 2048, atLeast: 3, ours: 30_000, theirs: 4000 },
  { size: 8, bot: 'greedy', goal: 2048, atLeast: 3, ours: 25_000, theirs: 1500 },
  { size: 17, bot: 'random', goal: 2048, atLeast: 2, ours: 8000, theirs: 2000 },
  { size: 100, bot: 'random', goal: 2048, atLeast: 3, ours: 1000, theirs: 60 },
  { size: 100, bot: 'greedy', goal: 2048, atLeast: 3, ours: 1000, theirs: 20 },
];

/** The baseline has only the usual game, so here the rates can be compared but not the means. */
const THREE_NEW_TILES = { size: 6, bot: 'random', goal: 0, newTiles: 3, atLeast: 3, ours: 200_000, theirs: 1200 };

function studyArguments({ size, bot, goal, newTiles = 1, ours }, threads) {
  return `2048 study --size ${size} --bot ${bot} --goal ${goal || 'none'} --new-tiles ${newTiles} --games ${ours} --threads ${threads} --seed 1 --json`.split(
    ' ',
  );
}

const study = (race, threads = 1) => JSON.parse(timed([...TILELAB, ...studyArguments(race, threads)]).stdout);
const nativeArguments = ({ size, bot, goal, theirs }) => [size, bot, theirs, 1_000_000, goal].map(String);
const native = (race) => JSON.parse(timed([baseline('playouts'), ...nativeArguments(race)]).stdout);
const millions = (rate) => `${(rate / 1e6).toPrecision(3)}M`;

async function compareSpeed(race) {
  const [ours, theirs] = await alternate(
    3,
    () => study(race).timing.movesPerSecond,
    () => native(race).movesPerSecond,
  );
  const rules =
    (race.newTiles ? `${race.newTiles} new tiles, ` : '') + (race.goal ? `goal ${race.goal}` : 'to the end');
  const name = `${race.size}x${race.size} ${race.bot}, ${rules}: rate over the baseline's`;
  report(name, ours / theirs, {
    atLeast: race.atLeast,
    detail: `${millions(ours)} against ${millions(theirs)} moves/s`,
  });
}

async function compareThreads() {
  const race = { ...RACES[0], ours: 6_000_000, theirs: 600_000 };
  const twoNatives = async () => {
    const runs = await Promise.all([1, 2].map(() => promisify(execFile)(baseline('playouts'), nativeArguments(race))));
    return runs.reduce((sum, { stdout }) => sum + JSON.parse(stdout).movesPerSecond, 0);
  };
  const rate = (threads) => () => study(race, threads).timing.movesPerSecond;
  const [one, two, oneNative, twoNative] = await alternate(
    5,
    rate(1),
    rate(2),
    () => native(race).movesPerSecond,
    twoNatives,
  );
  const machine = twoNative / oneNative;
  report('two threads over one', two / one, {
    atLeast: machine >= 1.7 ? 1.7 : undefined,
    detail: `two baselines: ${machine.toFixed(2)}`,
  });
}

function compareMeans(race) {
  const [ours, theirs] = [study(race, 2).results[0], native(race)];
  const errors = ['score', 'moves'].map((figure) => {
    const standardError = ours[figure].sd * Math.sqrt(1 / ours.games + 1 / theirs.games);
    return Math.abs(ours[figure].mean - theirs[`${figure}Mean`]) / standardError;
  });
  report(`${race.size}x${race.size} ${race.bot}: standard errors from the baseline`, Math.max(...errors), {
    atMost: 4,
  });
}

function compareWithExactValues() {
  const [result] = study({ size: 2, bot: 'random', goal: 0, ours: 100_000_000 }, 2).results;
  for (const [figure, exact] of Object.entries({ score: 19.65654, moves: 5.600723 })) {
    const { mean, sd } = result[figure];
    const detail = `${mean.toFixed(6)} against ${exact}`;
    report(`2x2, 10^8 games: standard errors from the exact ${figure}`, Math.abs(mean - exact) / (sd / 1e4), {
      atMost: 4,
      detail,
    });
  }
}

function measureMemory() {
  const list = `${CACHE}/games.csv`;
  for (const ours of [1_000_000, 10_000_000]) {
    const { stderr } = timed([...WATCHED_TILELAB, ...studyArguments({ ...RACES[0], ours }, 2), '--games-out', list]);
    report(`${ours} games with --games-out, peak MB`, peakMegabytes(stderr), { atMost: 210 });
  }
  rmSync(list);
}

export default async function studySuite() {
  for (const race of [...RACES, THREE_NEW_TILES]) await compareSpeed(race);
  await compareThreads();
  for (const race of RACES) compareMeans(race);
  compareWithExactValues();
  measureMemory();
}
