import { execFileSync, spawnSync } from 'node:child_process';
import { closeSync, existsSync, mkdirSync, openSync, statSync } from 'node:fs';
import { resolve } from 'node:path';

export const CACHE = resolve('bench/.cache');
export const TILELAB = [process.execPath, resolve('dist/cli.js')];
/** The command, made to end its standard error with its peak memory. */
export const WATCHED_TILELAB = [process.execPath, '--require', resolve('bench/peak-memory.cjs'), TILELAB[1]];
mkdirSync(CACHE, { recursive: true });

/** Builds a C++ baseline with the flags in its own header, and returns the program's path. */
export function baseline(name) {
  const source = `bench/baselines/${name}.cpp`;
  const program = `${CACHE}/${name}`;
  if (!existsSync(program) || statSync(program).mtimeMs < statSync(source).mtimeMs) {
    execFileSync('g++', [
      ...(['playouts', 'learn'].includes(name) ? ['-O3', '-march=native'] : ['-O2']),
      '-o',
      program,
      source,
    ]);
  }
  return program;
}

/** Runs a whole process, with `inputFile` as its standard input if given. */
export function timed([program, ...args], inputFile) {
  const input = inputFile ? openSync(inputFile, 'r') : 'ignore';
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { stdio: [input, 'pipe', 'pipe'], maxBuffer: 2 ** 30 });
  const seconds = (performance.now() - started) / 1000;
  if (inputFile) closeSync(input);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} ended with ${status}: ${stderr}`);
  return { seconds, stdout: stdout.toString(), stderr: stderr.toString() };
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Takes turns among the measurements, so that noise hits all alike, and returns each one's median. */
export async function alternate(rounds, ...measurements) {
  const results = measurements.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [at, measure] of measurements.entries()) results[at].push(await measure());
  }
  return results.map(median);
}

export function peakMegabytes(stderr) {
  return Number(/peak memory: (\d+) KB/.exec(stderr)[1]) / 1024;
}

/** Prints a figure. One that misses its `atLeast` or `atMost` fails the run. */
export function report(name, value, { atLeast, atMost, detail = '' } = {}) {
  const met = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const bounds = [
    atLeast === undefined ? [] : `at least ${atLeast}`,
    atMost === undefined ? [] : `at most ${atMost}`,
  ].flat();
  const verdict = bounds.length > 0 ? `${met ? 'ok' : 'MISSED'}, ${bounds.join(' and ')}` : '';
  const figure = Math.abs(value) >= 1000 ? value.toFixed(0) : String(Number(value.toPrecision(3)));
  console.log(`  ${name.padEnd(58)} ${figure.padStart(8)}  ${verdict.padEnd(22)} ${detail}`.trimEnd());
  if (!met) process.exitCode = 1;
}
