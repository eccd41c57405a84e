import { spawn } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { dropsCase, randomSource, session2048 } from '../inputs.js';
import { alternate, baseline, CACHE, peakMegabytes, report, TILELAB, timed, WATCHED_TILELAB } from '../measure.js';

const largest = { n: 100, moves: 10_000 };
// Hardly anything merges between these stripes, so the field stays crowded.
const stripes = (row, column) => (column < 70 ? 8 << ((row * 3 + column) % 8) : 0);

/** One click in the middle of a field of side 700, which a patch of full blobs spreads to all of it. */
function longChain(blob) {
  const random = randomSource(5);
  const sizeAt = (row, column) => (Math.abs(row - 350) + Math.abs(column - 350) < 9 ? 4 : blob(random));
  const rows = Array.from({ length: 700 }, (_, row) => Array.from({ length: 700 }, (_, column) => sizeAt(row, column)));
  return `700 10 5 1\n${rows.map((sizes) => sizes.join('')).join('\n')}\n350 350\n`;
}

const INPUTS = {
  '2048-empty-start.in': () => session2048({ ...largest, seed: 1, tile: () => 0 }),
  '2048-full-start.in': () => session2048({ ...largest, seed: 2, tile: (_row, _column, random) => 2 << random(10) }),
  '2048-crowded.in': () => session2048({ ...largest, seed: 3, tile: stripes, keys: 'LR' }),
  'drops-many.in': () => {
    const random = randomSource(4);
    return Array.from({ length: 5000 }, () =>
      dropsCase({ n: 19, tank: 1000, burst: 2 + random(9), clicks: 1000, random }),
    ).join('');
  },
  'drops-full-chain.in': () => longChain(() => 4),
  'drops-dense-chain.in': () => longChain((random) => 3 + random(2)),
};

async function compareTimes(name) {
  const file = `${CACHE}/${name}`;
  if (!existsSync(file)) writeFileSync(file, INPUTS[name]());
  const [game] = name.split('-');
  const native = baseline(game === '2048' ? 'replay2048' : 'drops');
  const runs = [() => timed([...TILELAB, game, 'replay', file]), () => timed([native], file)];
  if (runs[0]().stdout !== runs[1]().stdout) throw new Error(`the answers to ${name} differ`);
  const [ours, theirs] = await alternate(15, ...runs.map((run) => () => 1000 * run().seconds));
  const detail = `${ours.toFixed(0)} ms against ${theirs.toFixed(0)} ms`;
  report(`${name}, time over the baseline's`, ours / theirs, { atMost: game === '2048' ? 1 : 1.25, detail });
}

async function memoryWithSlowReader(file) {
  const [program, ...args] = WATCHED_TILELAB;
  const child = spawn(program, [...args, 'drops', 'replay', file]);
  const stderr = text(child.stderr);
  for await (const _ of child.stdout) await sleep(20);
  return peakMegabytes(await stderr);
}

export default async function replaySuite() {
  for (const name of Object.keys(INPUTS)) await compareTimes(name);
  const [once, tenfold] = [`${CACHE}/drops-many.in`, `${CACHE}/drops-tenfold.in`];
  writeFileSync(tenfold, '');
  for (let copy = 0; copy < 10; copy++) appendFileSync(tenfold, readFileSync(once));
  report('drops-many.in, slow reader, peak MB', await memoryWithSlowReader(once), { atMost: 150 });
  report('ten times as long, slow reader, peak MB', await memoryWithSlowReader(tenfold), { atMost: 150 });
  rmSync(tenfold);
}
