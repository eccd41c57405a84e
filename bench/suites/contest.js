import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { baseline, peakMegabytes, report, WATCHED_TILELAB } from '../measure.js';

const MISTAKES = [
  ['2048', 'merges twice', 10],
  ['2048', 'merges from the wrong end', 10],
  ['2048', 'no tile after an idle move', 10],
  ['2048', 'tiles in 16 bits', 200],
  ['2048', 'fails only at N = 100', 10],
  ['drops', 'order NSEW', 10],
  ['drops', 'a burst absorbs all arrivals', 10],
  ['drops', 'a bit set per heading', 10],
  ['drops', 'a queue of 500 drops', 16],
  ['drops', 'charges for an empty cell', 10],
];

function stress(game, flags, command, expectedVerdict) {
  const [program, ...args] = [...WATCHED_TILELAB, game, 'stress', '--seed', '1', '--json', ...flags, '--', ...command];
  const started = performance.now();
  const { stdout, stderr } = spawnSync(program, args, { encoding: 'utf8', maxBuffer: 2 ** 28 });
  const result = JSON.parse(stdout);
  if (result.verdict !== expectedVerdict) throw new Error(`${command.join(' ')} got ${result.verdict}`);
  return { ...result, took: `${((performance.now() - started) / 1000).toFixed(1)} s`, peak: peakMegabytes(stderr) };
}

export default function run() {
  for (const [game, mistake, atMost] of MISTAKES) {
    const command = [process.execPath, resolve('test/contest/solutions.js'), game, mistake];
    const { input, runs, took } = stress(game, ['--shrink-time', '600'], command, 'WA');
    report(`${game}, ${mistake}: lines`, input.split('\n').length - 1, { atMost, detail: `run ${runs}, ${took}` });
  }
  for (const [game, name] of [
    ['2048', 'replay2048'],
    ['drops', 'drops'],
  ]) {
    const { peak, took } = stress(game, [], [baseline(name)], 'AC');
    report(`${game}, the baseline passes: peak MB`, peak, { detail: took });
  }
  const [few, many] = ['1000', '5000'].map((runs) =>
    stress('2048', ['--shape', 'smallest', '--runs', runs], [baseline('replay2048')], 'AC'),
  );
  const detail = `${many.peak.toFixed(0)} MB against ${few.peak.toFixed(0)} MB; ${many.took} against ${few.took}`;
  report('peak memory of 5,000 runs over that of 1,000', many.peak / few.peak, { atMost: 1.5, detail });
  report('a flood of standard output: peak MB', stress('2048', [], ['yes'], 'WA').peak, { atMost: 150 });
  report('a flood of standard error: peak MB', stress('2048', [], ['sh', '-c', 'yes >&2'], 'TLE').peak, {
    atMost: 150,
  });
}
