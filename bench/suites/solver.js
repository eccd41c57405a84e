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
/** One that is too long for the whole proof takes seconds. */
const LONG_BOARDS = 50;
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
      { objective, maxSeconds: 600, blobClicksOnly: true },
    );
    if (status !== 'optimal' && status !== 'impossible') throw new Error(`board ${seed} got no proof`);
    proofs.push({ ms: performance.now() - started, clicks: clicks.length });
  }
  const worst = proofs.reduce((slowest, proof) => (proof.ms > slowest.ms ? proof : slowest));
  report(`200 random 6x6, ${name}, median ms`, median(proofs.map(({ ms }) => ms)));
  report(`200 random 6x6, ${name}, worst ms`, worst.ms, { detail: `${worst.clicks} clicks` });
}

/** Sorts random boards by their fewest clicks on blobs, until there are 200 short ones. */
async function timeWholeProofs() {
  const [short, long] = [[], []];
  for (let seed = 0; short.length < 200; seed++) {
    const state = { board: randomBoard(seed, 6), rules: 'arcade', burst: 5, tank: 10 };
    const isShort = await takesFewClicks(state);
    if (!isShort && long.length === LONG_BOARDS) continue;
    const started = performance.now();
    const { status, blobClicksOnly } = await solve(state);
    const isWhole = !blobClicksOnly && (status === 'optimal' || status === 'impossible');
    (isShort ? short : long).push({ ms: performance.now() - started, isWhole });
  }
  for (const [name, proofs, atLeast] of [
    ['200 6x6 of up to 5 clicks', short, 95],
    [`${long.length} longer 6x6`, long, undefined],
  ]) {
    const times = proofs.map(({ ms }) => ms);
    const share = proofs.filter(({ isWhole }) => isWhole).length / proofs.length;
    report(`${name}, % with the whole proof`, 100 * share, { atLeast });
    report(`${name}, median ms`, median(times), { detail: `worst ${Math.max(...times).toFixed(0)} ms` });
  }
}

/** Whether 5 clicks on blobs clear it. */
async function takesFewClicks(state) {
  const enough = new AbortController();
  const onProgress = ({ bound }) => bound > 5 && enough.abort();
  const { status, clicks } = await solve(state, { blobClicksOnly: true, signal: enough.signal, onProgress });
  return status === 'optimal' && clicks.length <= 5;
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
  await timeProofs('fullest tank, blobs only', { rules: 'arcade', burst: 5, tank: 10 }, 'tank');
  await timeWholeProofs();
  timeLargeField('random 19x19', randomBoard(1, 19));
  // Most evenly drawn fields of this size go off in one chain. This one does not.
  timeLargeField('random 19x19 of small blobs', randomBoard(1, 19, [0, 1, 1, 2]));
}
