import { spawnSync } from 'node:child_process';
import { report, TILELAB, timed } from '../measure.js';

const LEVERS = '--new-tiles 1 --sizes 4-5 --wall-count 0-2 --move-limits --seed 1 --json'.split(' ');
const FRESH_GAMES = 2000;

export default function leversSuite() {
  for (const target of [20, 35, 50, 65, 80]) {
    const wish = `human:casual win=${target - 5}%-${target + 5}% minutes=2-8`;
    const [program, ...args] = [...TILELAB, '2048', 'design', '--want', wish, ...LEVERS];
    const started = performance.now();
    // It exits with 1 if nothing fits, which is an answer too.
    const [best] = JSON.parse(spawnSync(program, args, { encoding: 'utf8' }).stdout).designs;
    const seconds = (performance.now() - started) / 1000;
    const { rows, columns, goal, walls, moveLimit } = best;
    const rules = `--size ${rows}x${columns} --goal ${goal} --walls ${walls ?? 'none'} --move-limit ${moveLimit ?? 'none'}`;
    const study = `2048 study ${rules} --bot human:casual --games ${FRESH_GAMES} --seed 2 --json`;
    const [{ winRate, movesToGoal }] = JSON.parse(timed([...TILELAB, ...study.split(' ')]).stdout).results;
    const detail = `${(100 * winRate.value).toFixed(1)}% with ${rules}, found in ${seconds.toFixed(0)} s`;
    report(`${target}%: points off in a fresh study`, Math.abs(100 * winRate.value - target), { atMost: 5, detail });
    report(`${target}%: minutes`, movesToGoal.mean / 100, { atLeast: 2, atMost: 8 });
  }
}
