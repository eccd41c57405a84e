import { spawn, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

const PACKAGE = resolve('.');
export const CLI = join(PACKAGE, 'dist/cli.js');

/** An option for `tilelab`: Ctrl-C comes as soon as the command listens for it. */
export const INTERRUPTED = { preload: 'interrupt' };

/** An option for `tilelab`: timers of these many milliseconds run out at SIGUSR2, and not before. */
export function heldTimers(...delays) {
  return { preload: 'timers', env: { HELD_TIMERS: delays.join() } };
}

/**
 * Runs the built command to its end. `args` is a list, or a string to split at spaces. `options` are those of
 * `spawnSync`, except that `env` adds to the environment, and `preload` names a file in test/preloads/.
 */
export function tilelab(args, { env, preload, ...options } = {}) {
  return spawnSync(process.execPath, nodeArgs(args, preload), {
    env: { ...process.env, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 280_000,
    killSignal: 'SIGKILL',
    ...options,
  });
}

/** Starts the built command. `ended` gives what `tilelab` would; `output` grows as it runs. */
export function startTilelab(args, { env, preload, ...options } = {}) {
  const child = spawn(process.execPath, nodeArgs(args, preload), { env: { ...process.env, ...env }, ...options });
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

/**
 * An empty scratch folder in a project that has tilelab installed. A bot starts sooner here, because anywhere else
 * Node 20 needs one more thread, for the hooks that find the library.
 */
export function projectFolder() {
  const project = scratchFolder();
  for (const name of ['node_modules', 'work']) mkdirSync(join(project, name));
  symlinkSync(PACKAGE, join(project, 'node_modules/tilelab'));
  return join(project, 'work');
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

function nodeArgs(args, preload) {
  const flags = preload ? ['--require', resolve(`test/preloads/${preload}.cjs`)] : [];
  return [...flags, CLI, ...(typeof args === 'string' ? args.split(' ') : args)];
}
