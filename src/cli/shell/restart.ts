// Node reserves 10 GB of addresses for each WebAssembly memory, unless it was started with a flag. So under an address
// limit the command starts again with that flag, before it has read or written anything.
import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { addressesLeft } from '../../node/address-space.js';

const FLAG = '--disable-wasm-trap-handler';
const PARENT_VARIABLE = 'TILELAB_RESTARTED_BY';
const PASSED_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
const PAGE_BYTES = 65536;

/** True if another process now runs the command. This one then ends as that one does. */
export function restartWithinLimit(): boolean {
  if (process.execArgv.includes(FLAG)) {
    followParent();
    keepRoomForTheHeap();
    return false;
  }
  // An older Node lacks the flag. A kernel that then fails to get its memory says what to do.
  if (!process.allowedNodeEnvironmentFlags.has(FLAG)) return false;
  const child = spawn(process.execPath, [FLAG, ...process.execArgv, ...process.argv.slice(1)], {
    stdio: openDescriptors(),
    // glibc would reserve 64 MB for each thread.
    env: { MALLOC_ARENA_MAX: '2', ...process.env, [PARENT_VARIABLE]: String(process.pid) },
  });
  for (const name of PASSED_SIGNALS) process.on(name, () => child.kill(name));
  child.on('exit', (code, signal) => {
    if (signal) process.removeAllListeners(signal).kill(process.pid, signal);
    process.exit(code ?? 1);
  });
  return true;
}

/** The child gets each open descriptor under the same number, since a path such as /dev/fd/63 may name any of them. */
function openDescriptors(): (number | 'ignore')[] {
  const open = readdirSync('/proc/self/fd')
    .map(Number)
    .filter((descriptor) => existsSync(`/proc/self/fd/${descriptor}`)); // the listing had one of its own
  return Array.from({ length: Math.max(...open) + 1 }, (_, at) => (open.includes(at) ? at : 'ignore'));
}

/** Dies with the parent, which cannot forward SIGKILL. A study left running would keep its checkpoint locked. */
function followParent(): void {
  const parent = Number(process.env[PARENT_VARIABLE]);
  delete process.env[PARENT_VARIABLE];
  if (parent) setInterval(() => process.ppid === parent || process.kill(process.pid, 'SIGKILL'), 100).unref();
}

/**
 * Even with the flag, V8 tries to reserve the largest allowed memory, then three quarters of it, and so on. The heap gets
 * what is left. So this sets a quarter to just over a divisor of the free addresses, which leaves nearly a quarter free.
 */
function keepRoomForTheHeap(): void {
  const left = addressesLeft();
  const quarter = left / Math.ceil(left / 2 ** 30);
  setFlagsFromString(`--wasm-max-mem-pages=${Math.min(65536, 4 * Math.ceil(quarter / PAGE_BYTES))}`);
}
