import { spawn, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** Runs the built command to its end. `args` is a list, or a string to split at spaces. */
export function tilelab(args, options = {}) {
  return spawnSync(process.execPath, [CLI, ...listOf(args)], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 110_000,
    ...options,
  });
}

/** Starts the built command. `ended` gives what `tilelab` would; `output` grows as it runs. */
export function startTilelab(args, options = {}) {
  const child = spawn(process.execPath, [CLI, ...listOf(args)], options);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].on('data', (data) => {
      output[name] += data;
    });
  }
  const ended = new Promise((done) => child.on('close', (status, signal) => done({ status, signal, ...output })));
  onTestFinished(() => child.kill('SIGKILL'));
  return { child, output, ended };
}

/** A folder that is removed after the test. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'tilelab-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The error that `action` throws, as `LINE: message`. */
export function refusal(action) {
  try {
    action();
  } catch (error) {
    if (error.name !== 'InputError') throw error;
    return `${error.line}: ${error.message}`;
  }
  return 'not refused';
}

function listOf(args) {
  return typeof args === 'string' ? args.split(' ') : args;
}
