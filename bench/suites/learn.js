// About 20 minutes on two cores. `LEARN=race npm run bench -- learn` runs one part: threads, race, small or large.
// The part `record` takes over 20 minutes more, and runs only if it is named.
import { execFile } from 'node:child_process';
import { statSync } from 'node:fs';
import { promisify } from 'node:util';
import { baseline, CACHE, report, TILELAB, timed } from '../measure.js';

const MINUTE = 60;
const PERFECT_3X3 = 5468.486797;
/** The mean without search of github.com/moporgic/TDL2048. */
const RECORD_4X4 = 412_785;
const CLASSIC = { name: '4x4', rules: '--size 4', games: 300 };
const SMALL = [
  { name: '3x3', rules: '--size 3', games: 10_000 },
  { name: '3x4', rules: '--size 3x4', games: 1000 },
  { name: '2x8, only 4s', rules: '--size 2x8 --spawn 4:1', games: 100 },
  { name: '3x5, two tiles a move', rules: '--size 3x5 --new-tiles 2', games: 300 },
  { name: '4x4, with 8s', rules: '--size 4 --spawn 2:0.6,4:0.3,8:0.1', games: 200 },
];
const LARGE = [
  { name: '4x5', rules: '--size 4x5', games: 60 },
  { name: '5x5', rules: '--size 5', games: 20 },
];

const fileOf = ({ name }) => `${CACHE}/${name.replace(/\W+/g, '-')}.net`;
const millions = (moves) => `${(moves / 1e6).toFixed(0)}M moves`;
const meanText = ({ mean, high }) => `${mean.toFixed(0)} ± ${(high - mean).toFixed(0)}`;

async function run(verb, flags, ...more) {
  const args = [TILELAB[1], '2048', verb, ...`${flags} --seed 1 --json`.split(' '), ...more];
  return JSON.parse((await promisify(execFile)(TILELAB[0], args)).stdout);
}

function learn(field, minutes, threads = 1) {
  return run('learn', `${field.rules} --seconds ${minutes * MINUTE} --threads ${threads}`, '--out', fileOf(field));
}

function study({ rules }, bot, games, ...more) {
  return run('study', `${rules} --goal none --games ${games}`, '--bot', bot, ...more);
}

async function scoreOf(field, bot, games = field.games) {
  return (await study(field, bot, games)).results[0].score;
}

/** Returns the mean score of the network at depth 2. */
async function compareWithExpectimax(field, { moves }, atLeast) {
  const alone = await scoreOf(field, fileOf(field));
  const ours = await scoreOf(field, `${fileOf(field)}:2`);
  const theirs = await scoreOf(field, 'expectimax:2');
  report(`${field.name}: mean score of :2 over expectimax:2's`, ours.mean / theirs.mean, {
    atLeast,
    detail: `${meanText(ours)} against ${meanText(theirs)}; ${meanText(alone)} without search; ${millions(moves)}`,
  });
  return ours.mean;
}

/** Learns 4x4 with the machine to itself, and then plays it without search. */
async function learnClassic(minutes, threads) {
  const { moves } = await learn(CLASSIC, minutes, threads);
  const score = await scoreOf(CLASSIC, fileOf(CLASSIC), 1000);
  return { moves, mean: score.mean, detail: `${meanText(score)} from ${millions(moves)}` };
}

async function threads() {
  const two = await learnClassic(1, 2);
  const one = await learnClassic(1, 1);
  report("4x4, a minute: moves of two threads over one's", two.moves / one.moves);
  report("4x4, a minute: mean score of two threads over one's", two.mean / one.mean, {
    atLeast: 1.15,
    detail: `${two.detail} against ${one.detail}`,
  });
}

async function race() {
  const native = JSON.parse(timed([baseline('learn'), String(MINUTE)]).stdout);
  report('4x4, a minute: mean score of learn.cpp', native.scoreMean, { detail: millions(native.movesLearned) });
  const ours = await learnClassic(1, 1);
  report('4x4, a minute on one thread: ours over that', ours.mean / native.scoreMean, {
    atLeast: 1,
    detail: ours.detail,
  });
  await compareWithExpectimax({ ...CLASSIC, games: 100 }, ours, 1.3);
}

async function record() {
  const { mean, detail } = await learnClassic(20, 2);
  report(`4x4, 20 minutes on two threads: mean score over ${RECORD_4X4}`, mean / RECORD_4X4, { detail });
}

/** One core learns 4x4 for five minutes, while the other gives each small field a minute. */
async function small() {
  const learning = learn(CLASSIC, 5);
  const learned = [];
  for (const field of SMALL) learned.push(await learn(field, 1));
  const classic = await compareWithExpectimax(CLASSIC, await learning, 1.3);
  report('4x4, five minutes: mean score of :2', classic, { atLeast: 150_000 });
  report('4x4, five minutes: MB of the file', statSync(fileOf(CLASSIC)).size / 2 ** 20);
  const speedOf = async (bot, games) => (await study(CLASSIC, bot, games, '--threads', '1')).timing.movesPerSecond;
  const [ours, theirs] = [await speedOf(`${fileOf(CLASSIC)}:2`, 20), await speedOf('expectimax:3', 15)];
  report("4x4: moves a second of :2 over expectimax:3's", ours / theirs, {
    atLeast: 1,
    detail: `${ours.toFixed(0)} against ${theirs.toFixed(0)}`,
  });
  for (const [at, field] of SMALL.entries()) {
    const mean = await compareWithExpectimax(field, learned[at], 1.3);
    if (at === 0) report("3x3: mean score of :2 over perfect play's", mean / PERFECT_3X3, { atLeast: 0.8, atMost: 1 });
  }
}

/** Five minutes each, side by side. */
async function large() {
  const learned = await Promise.all(LARGE.map((field) => learn(field, 5)));
  for (const [at, field] of LARGE.entries()) await compareWithExpectimax(field, learned[at]);
}

export default async function learnSuite() {
  const parts = { threads, race, small, large, record };
  for (const name of process.env.LEARN?.split(',') ?? ['threads', 'race', 'small', 'large']) {
    if (!parts[name]) throw new Error(`LEARN names some of ${Object.keys(parts).join(', ')}`);
    await parts[name]();
  }
}
