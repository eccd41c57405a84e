import { closeSync, fstatSync, openSync, rmSync } from 'node:fs';
import { InputError } from '../../core/input-error.js';
import { writing } from '../../node/descriptors.js';
import { destinationOf } from '../../node/destination.js';

/**
 * Makes this study the checkpoint's one writer, until it calls the result. The lock is the system's: it holds while
 * the process is busy or suspended, and ends with it. It is on a file of its own, since each save replaces the other.
 */
export async function lockCheckpoint(path: string, onNotice?: (notice: string) => void): Promise<() => void> {
  const destination = destinationOf(path);
  if (destination.kind !== 'file') throw new InputError(`the checkpoint must be a file, but ${path} is a stream`);
  // Checkpoints were released for every system, so they stay usable on one that the addon was not built for.
  const addon = await import('fs-native-extensions').catch(() => undefined);
  if (!addon) {
    onNotice?.(`this system cannot lock ${path}; run no other study on it meanwhile`);
    return () => {};
  }
  const { tryLock } = addon.default;
  const lockPath = `${destination.realPath}.tilelab-lock`;
  const descriptor = writing(path, () => openSync(lockPath, 'a'));
  try {
    // A file without a name was the lock of a study that ended just now, and keeps nobody out.
    if (!writing(path, () => tryLock(descriptor)) || fstatSync(descriptor).nlink === 0)
      throw new InputError(`${path} is in use by another study; let that one end, or name another checkpoint`);
  } catch (error) {
    closeSync(descriptor);
    throw error;
  }
  return () => {
    rmSync(lockPath, { force: true });
    closeSync(descriptor);
  };
}
