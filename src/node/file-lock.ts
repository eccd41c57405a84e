// Gives a file one writer. The lock is a folder that its holder keeps touching, which needs no locks from the file
// system, and works between machines. Beside it, a note names the holder.
import { randomUUID } from 'node:crypto';
import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { hostname } from 'node:os';
import { InputError } from '../core/input-error.js';
import { atExit } from './at-exit.js';
import { attempt } from './attempt.js';
import { cannotWrite, errorCode } from './descriptors.js';
import { isSuspended } from './process-tree.js';

export interface FileLock {
  /** False once another run has taken the lock over, which can happen if this one was paused for long. */
  isHeld(): boolean;
  release(): void;
}

/** A lock that nobody has touched for 4 seconds was left by a killed run. The retries wait 7, for coarse clocks. */
const TIMING = { update: 1000, stale: 4000, retries: { retries: 28, factor: 1, minTimeout: 250 } };

const heldHere = new Set<string>();

/** `realPath` has no links in it. `inUse` is the message if another run holds the lock. */
export async function lockFile(realPath: string, inUse: string): Promise<FileLock> {
  const [lockfilePath, notePath] = [`${realPath}.tilelab-locked`, `${realPath}.tilelab-holder`];
  const readNote = (): string => (existsSync(notePath) ? readFileSync(notePath, 'utf8') : '');
  const [host, pid] = readNote().split('\n');
  // A run that Ctrl-Z has suspended lets its lock go stale, but it may resume, so it keeps the lock.
  if (heldHere.has(realPath) || (host === hostname() && isSuspended(Number(pid)))) throw new InputError(inUse);

  const library = loadLibrary();
  const options = { ...TIMING, lockfilePath, realpath: false, onCompromised() {} };
  const note = [hostname(), process.pid, randomUUID()].join('\n');
  heldHere.add(realPath);
  try {
    await library.lock(realPath, options);
    writeFileSync(notePath, note);
  } catch (error) {
    heldHere.delete(realPath);
    throw errorCode(error) === 'ELOCKED' ? new InputError(inUse) : cannotWrite(realPath, error);
  }
  const isHeld = (): boolean => readNote() === note;
  const release = (): void => {
    offExit();
    heldHere.delete(realPath);
    if (!isHeld()) return;
    rmSync(notePath);
    // This fails if somebody removed the folder, and the library has already given the lock up.
    attempt(() => library.unlockSync(realPath, { lockfilePath, realpath: false }));
  };
  const offExit = atExit(release);
  return { isHeld, release };
}

/** proper-lockfile installs signal-exit's listeners as it loads. They are removed for the reasons given in at-exit.ts. */
function loadLibrary(): typeof import('proper-lockfile') {
  const require = createRequire(createRequire(import.meta.url).resolve('proper-lockfile'));
  const wasHooked = process.listenerCount('SIGABRT') > 0;
  const library = require('proper-lockfile');
  if (wasHooked) return library;
  require('signal-exit').unload();
  // Node ignores this signal until a listener for it is removed. A write past `ulimit -f` must fail, and not kill us.
  if (process.listenerCount('SIGXFSZ') === 0) process.on('SIGXFSZ', () => {});
  return library;
}
