// People and expectimax under walls, Fibonacci tiles, move limits, score goals and undos.
import { importSource } from '../../scripts/import-source.js';
import { alternate, report } from '../measure.js';

const { checkRow, choosePlayout, study } = await importSource(`
  export { choosePlayout } from './src/2048/playout/choose.ts';
  export { checkRow } from './src/study/games/setup.ts';
  export { study } from './src/study/sizes/study.ts';`);

const SEED = 1;
const RULES = {
  walls: { walls: '2:2,3:4' },
  Fibonacci: { merge: 'fibonacci' },
  'a move limit': { moveLimit: 500, goal: 1024 },
  'a score goal': { goalScore: 20_000 },
  undos: { undos: '3x3' },
  // The dearest case: every move is hurried, and any may win.
  'always in a hurry': { moveLimit: 40, goalScore: 300 },
};
const LADDER = ['random', 'human:novice', 'human:casual', 'human:regular', 'human:expert'];
/** Settings, and how many games each bot plays. */
const LADDER_RULES = [
  [{ size: 4, walls: '1:1' }, 200],
  [{ size: 4, walls: '2:2' }, 200],
  [{ size: 4, walls: '1:2,3:4' }, 200],
  [{ size: 5, walls: '3:3' }, 30],
  [{ size: 5, walls: '1:1,2:4,4:2' }, 60],
  [{ size: 4, merge: 'fibonacci' }, 60],
  [{ size: '4x5', merge: 'fibonacci' }, 30],
  [{ size: 5, merge: 'fibonacci', newTiles: 3 }, 30],
  [{ size: 5, merge: 'fibonacci', walls: '2:2,4:4' }, 30],
];
/** Each limit is about the moves within which a quarter of the games are won by a bot that does not hurry. */
const RACES = [
  ['human:casual', { size: 4, goal: 256 }, 136],
  ['human:casual', { size: 5, goal: 1024 }, 555],
  ['human:casual', { size: 6, goalScore: 5000 }, 333],
  ['expectimax:2', { size: 4, goal: 128 }, 66],
  ['expectimax:2', { size: 4, goalScore: 600 }, 66],
  ['expectimax:2', { size: 4, goal: 512 }, 252],
  ['expectimax:2', { size: 5, goal: 1024 }, 498],
  ['expectimax:2', { size: 6, goalScore: 5000 }, 334],
];

const described = ({ size, ...others }) => `${size} ${Object.entries(others).flat().join(' ')}`;

/** Returns a function that plays on for 30 ms of the processor's time, and gives the moves per second. */
function rateMeter(settings, name) {
  const { rules, bot } = checkRow(settings, name);
  const slices = new (choosePlayout(rules, bot, 1e9))(rules, bot).play({ seed: SEED, first: 0, count: 1e9 });
  return () => {
    const started = process.cpuUsage();
    let [moves, seconds] = [0, 0];
    while (seconds < 0.03) {
      moves += slices.next().value.moves;
      const { user, system } = process.cpuUsage(started);
      seconds = (user + system) / 1e6;
    }
    return moves / seconds;
  };
}

async function compareSpeed(bot, size) {
  const meters = [{}, ...Object.values(RULES)].map((settings) => rateMeter({ size, ...settings }, bot));
  const [classic, ...rates] = await alternate(11, ...meters);
  for (const [at, rule] of Object.keys(RULES).entries()) {
    const detail = `${rates[at].toFixed(0)} against ${classic.toFixed(0)} moves/s`;
    report(`${size}x${size} ${bot}, ${rule}: over classic`, rates[at] / classic, { atLeast: 0.5, detail });
  }
}

async function compareSkills(settings, games) {
  const { size, ...rules } = settings;
  const { results } = await study({ sizes: [size], bots: LADDER, games, goal: null, seed: SEED, ...rules });
  const means = results.map(({ score }) => score.mean);
  const leastRise = Math.min(...means.slice(1).map((mean, before) => mean / means[before]));
  report(`${described(settings)}: least rise in score`, leastRise, {
    atLeast: 1,
    detail: means.map((mean) => mean.toFixed(0)).join(', '),
  });
}

/** A bot is not told of `maxMoves`, so that gives its wins without hurrying. */
async function compareHurry(bot, settings, moves) {
  const { size, ...rules } = settings;
  const percentWon = async (limit) => {
    const { results } = await study({ sizes: [size], bots: [bot], games: 500, seed: SEED, ...rules, ...limit });
    return (100 * results[0].won) / results[0].games;
  };
  const [hurried, calm] = [await percentWon({ moveLimit: moves }), await percentWon({ maxMoves: moves })];
  report(`${bot}, ${described(settings)} in ${moves}: gain`, hurried - calm, {
    atLeast: 5,
    detail: `${hurried.toFixed(0)}% against ${calm.toFixed(0)}% won`,
  });
}

export default async function botRulesSuite() {
  for (const bot of ['human:casual', 'expectimax:2']) for (const size of [5, 6, 7, 8]) await compareSpeed(bot, size);
  for (const [settings, games] of LADDER_RULES) await compareSkills(settings, games);
  for (const race of RACES) await compareHurry(...race);
}
