// Ends a program with all that it started. It may lead a process group, which its children inherit.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';

/** For a program that has ended, and whose children are therefore no longer known as its own. */
export function killGroup(leader: number): void {
  if (process.platform !== 'win32') send(-leader, 'SIGKILL');
}

/** For a program that still runs. Also reaches descendants that made groups of their own. */
export function killFamily(leader: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { stdio: 'ignore' });
    return;
  }
  // Stopped first, so that none forks or is orphaned while the family is listed.
  send(-leader, 'SIGSTOP');
  send(leader, 'SIGSTOP');
  const family = familyOf(leader, (pid) => send(pid, 'SIGSTOP'));
  killGroup(leader);
  for (const pid of family) send(pid, 'SIGKILL');
}

/** The leader first, then its descendants and those in their groups. */
export function familyOf(leader: number, onFound?: (pid: number) => void): number[] {
  const family = new Set([leader]);
  for (let known = 0; known < family.size; ) {
    known = family.size;
    for (const [pid, parent, group] of processTable()) {
      if (family.has(pid) || !(family.has(parent) || family.has(group))) continue;
      family.add(pid);
      onFound?.(pid);
    }
  }
  return [...family];
}

/** On Linux, finds even an orphan that left the group, by a standard stream that it holds in the program's folder. */
export function killHolders(folder: string): void {
  if (process.platform !== 'linux') return;
  for (const pid of linuxProcesses()) {
    const streams = [0, 1, 2].map((stream) => unlessGone(() => readlinkSync(`/proc/${pid}/fd/${stream}`)));
    if (pid !== process.pid && streams.some((path) => path?.startsWith(`${folder}/`))) killFamily(pid);
  }
}

/** Each process as its id, its parent's and its group's. */
function processTable(): number[][] {
  if (process.platform === 'linux') {
    return linuxProcesses().flatMap((pid) => {
      const stat = unlessGone(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
      // The program's name, in brackets, may hold anything. The state, the parent and the group follow it.
      const [, parent, group] = stat?.slice(stat.lastIndexOf(')') + 2).split(' ') ?? [];
      return stat ? [[pid, Number(parent), Number(group)]] : [];
    });
  }
  const { stdout } = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid='], { encoding: 'utf8' });
  return (stdout?.match(/\d.*\d/g) ?? []).map((line) => line.split(/\s+/).map(Number));
}

function linuxProcesses(): number[] {
  return (unlessGone(() => readdirSync('/proc')) ?? []).map(Number).filter(Number.isInteger);
}

function send(target: number, signal: NodeJS.Signals): void {
  unlessGone(() => process.kill(target, signal));
}

/** A process can end at any moment, and others' processes are closed to us. */
function unlessGone<T>(call: () => T): T | undefined {
  try {
    return call();
  } catch {
    return undefined;
  }
}
