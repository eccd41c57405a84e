// The limit of `ulimit -v`, which clusters and judges set. It counts addresses that are merely reserved.
import { readFileSync } from 'node:fs';
import { attempt } from './attempt.js';

/** In bytes. Infinity if there is none, and on any system but Linux, which alone enforces one. */
export function addressLimit(): number {
  return Number(/^Max address space +(\d+)/m.exec(aboutProcess('limits'))?.[1] ?? Infinity);
}

/** The bytes that this process may still reserve. */
export function addressesLeft(): number {
  return addressLimit() - 1024 * Number(/^VmSize:\s+(\d+)/m.exec(aboutProcess('status'))?.[1] ?? 0);
}

function aboutProcess(file: string): string {
  // A sandbox may hide /proc.
  return (process.platform === 'linux' && attempt(() => readFileSync(`/proc/self/${file}`, 'utf8'))) || '';
}
