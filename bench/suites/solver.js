import { existsSync, writeFileSync } from 'node:fs';
import { click, solve } from '../../dist/lib/drops.js';
import { randomSource } from '../inputs.js';
import {
  alternate,
  baseline,
  CACHE,
  median,
  peakMegabytes,
  report,
  TILELAB,
  timed,
  WATCHED_TILELAB,
} from '../measure.js';

const SHARED_BOARDS = '../shared/cases/drops/boards';
const JUDGE = { rules: 'judge', burst: 5, tank: 1000 };
const SOLVE = ['drops', 'solve', '--rules', 'judge', '--json'];

/** Each cell is drawn from `sizes`. */
function randomBoard(seed, side, sizes = [0, 1, 2, 3, 4]) {
  const random = randomSource(seed);
  return Array.from({ length: side }, () => Array.from({ length: side }, () => sizes[random(sizes.length)]));
}

function saved(name, board) {
  writeFileSync(`${CACHE}/${name}`, board.map((row) => `${row.join('')}\n`).join(''));
  return `${CACHE}/${name}`;
}

async function compareWithBaseline(name, file) {
  const native = baseline('drops-solve');
  let fewest;
  const runNative = () => {
    const { seconds, stdout } = timed([native], file);
    fewest = Number(stdout);
    return seconds;
  };
  const runOurs = () => {
    const { seconds, stdout } = timed([...TILELAB, ...SOLVE, file]);
    const { status, clicks } = JSON.parse(stdout);
    if (status !== 'optimal' || clicks.length !== fewest) throw new Error(`the answers to ${name} differ`);
    return seconds;
  };
  const [theirs, ours] = await alternate(3, runNative, () => median([runOurs(), runOurs(), runOurs()]));
  const detail = `${fewest} clicks, ${(1000 * ours).toFixed(0)} ms against ${(1000 * theirs).toFixed(0)} ms`;
  report(`${name}, speed over the baseline's`, theirs / ours, { atLeast: 10, detail });
}

async function timeProofs(name, settings, objective) {
  const proofs = [];
  for (let seed = 0; seed < 200; seed++) {
    const started = performance.now();
    const { status, clicks } = await solve(
      { board: randomBoard(seed, 6), ...settings },
      { objective, maxSeconds: 600 },
    );
    if (status !== 'optimal' && status !== 'impossible') throw new Error(`board ${seed} got no proof`);
    proofs.push({ ms: performance.now() - started, clicks: clicks.length });
  }
  const worst = proofs.reduce((slowest, proof) => (proof.ms > slowest.ms ? proof : slowest));
  report(`200 random 6x6, ${name}, median ms`, median(proofs.map(({ ms }) => ms)));
  report(`200 random 6x6, ${name}, worst ms`, worst.ms, { detail: `${worst.clicks} clicks` });
}

function timeLargeField(name, board) {
  const file = saved('solver-large.txt', board);
  const { seconds, stdout, stderr } = timed([...WATCHED_TILELAB, ...SOLVE, '--max-seconds', '2', file]);
  const { status, clicks, bound } = JSON.parse(stdout);
  const end = clicks.reduce((state, [row, column]) => click(state, row, column).state, { board, ...JUDGE });
  if (end.board.flat().some(Boolean)) throw new Error(`the clicks do not clear ${name}`);
  const detail = `${status}: ${clicks.length}, bound ${bound}, ${peakMegabytes(stderr).toFixed(0)} MB`;
  report(`${name}, seconds with a limit of 2`, seconds, { atMost: 3, detail });
}

export default async function solverSuite() {
  if (existsSync(SHARED_BOARDS)) {
    for (const name of ['level-06', 'level-08']) await compareWithBaseline(name, `${SHARED_BOARDS}/${name}.txt`);
  } else {
    const rows = ['222313', '111331', '240310', '110424', '332004', '122222'];
    await compareWithBaseline(
      'a seeded level',
      saved(
        'solver-level.txt',
        rows.map((row) => [...row]),
      ),
    );
  }
  await timeProofs('judge', JUDGE, 'clicks');
  await timeProofs('arcade, fullest tank', { rules: 'arcade', burst: 5, tank: 10 }, 'tank');
  timeLargeField('random 19x19', randomBoard(1, 19));
  // Most evenly drawn fields of this size go off in one chain. This one does not.
  timeLargeField('random 19x19 of small blobs', randomBoard(1, 19, [0, 1, 1, 2]));
}
