import { execFileSync } from 'node:child_process';
import { compare } from '../../dist/lib/2048.js';
import { alternate, CACHE, report, TILELAB, timed } from '../measure.js';

const SEEDS = 2000;

function studyOf(bot) {
  const flags = '2048 study --size 4 --goal none --games 2000 --seed 7 --threads 1 --json --bot'.split(' ');
  const { results, timing } = JSON.parse(timed([...TILELAB, ...flags, bot]).stdout);
  const [{ score, moves, tiles }] = results;
  return { figures: JSON.stringify([score, moves, tiles]), rate: timing.movesPerSecond };
}

async function speeds() {
  execFileSync('g++', ['-O2', '-o', `${CACHE}/first-bot`, 'examples/first-bot.cpp']);
  const { figures } = studyOf('ordered');
  const rateOf = (bot) => () => {
    const played = studyOf(bot);
    if (played.figures !== figures) throw new Error(`${bot} does not play the games of ordered`);
    return played.rate;
  };
  const engine = [process.execPath, 'bench/baselines/plain-engine.mjs', '20000'];
  const [plain, python, compiled] = await alternate(
    3,
    () => JSON.parse(timed(engine).stdout).movesPerSecond,
    rateOf('exec:python3 examples/first-bot.py'),
    rateOf(`exec:'${CACHE}/first-bot'`),
  );
  report('Python: moves/s over the plain engine', python / plain, {
    atLeast: 0.0834,
    detail: `${python} and ${plain}`,
  });
  report('C++: moves/s over the plain engine', compiled / plain, { detail: String(compiled) });
}

async function falseVerdicts(games, goal) {
  let calls = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const { verdict } = await compare({ a: 'random', b: 'random~1', games, goal, seed });
    calls += Number(verdict !== 'unclear');
  }
  const name = `equal bots, ${games} games, by ${goal ? `wins at ${goal}` : 'score'}: % false verdicts`;
  // With few games the exact sign test cannot reach its 5%, so only a large comparison has a lower bound.
  report(name, (100 * calls) / SEEDS, { ...(games >= 1000 && { atLeast: 3 }), atMost: 6.5 });
}

export default async function programsSuite() {
  await speeds();
  for (const goal of [null, 128]) for (const games of [10, 1000]) await falseVerdicts(games, goal);
}
