// The limit of `ulimit -v`, which clusters and judges set. It counts addresses that are merely reserved.
import { readFileSync } from 'node:fs';

/** In bytes. Infinity if there is none, and on any system but Linux, which alone enforces one. */
export function addressLimit(): number {
  return Number(/^Max address space +(\d+)/m.exec(aboutProcess('limits'))?.[1] ?? Infinity);
}

/** The bytes that this process may still reserve. */
export function addressesLeft(): number {
  return addressLimit() - 1024 * Number(/^VmSize:\s+(\d+)/m.exec(aboutProcess('status'))?.[1] ?? 0);
}

function aboutProcess(file: string): string {
  try {
    return process.platform === 'linux' ? readFileSync(`/proc/self/${file}`, 'utf8') : '';
  } catch {
    return ''; // a sandbox may hide /proc
  }
}

/** A thread's usual range for compiled code would take much of a limited space. */
export function threadLimits(addresses: number): { codeRangeSizeMb?: number } {
  return addresses < Infinity ? { codeRangeSizeMb: 32 } : {};
}
