// Kills a program and every process that it started. It may lead a process group, which its children inherit.
// Calls on a process may fail, since it can end at any moment, and another user's cannot be read or signalled.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { attempt } from './attempt.js';

/** For a program that has ended. Its orphans have another parent by then, but are still in its group. */
export function killGroup(leader: number): void {
  if (process.platform !== 'win32') send(-leader, 'SIGKILL');
}

/** For a program that still runs. Also reaches descendants that made groups of their own. */
export function killTree(leader: number): void {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { stdio: 'ignore' });
    return;
  }
  // The processes are stopped first, so that none forks or is orphaned while the tree is listed.
  send(-leader, 'SIGSTOP');
  send(leader, 'SIGSTOP');
  const tree = treeOf(leader, (pid) => send(pid, 'SIGSTOP'));
  killGroup(leader);
  for (const pid of tree) send(pid, 'SIGKILL');
}

/** The leader first, then its descendants and those in their groups. */
export function treeOf(leader: number, onFound?: (pid: number) => void): number[] {
  const tree = new Set([leader]);
  for (let known = 0; known < tree.size; ) {
    known = tree.size;
    for (const { pid, parent, group } of processTable()) {
      if (tree.has(pid) || !(tree.has(parent) || tree.has(group))) continue;
      tree.add(pid);
      onFound?.(pid);
    }
  }
  return [...tree];
}

/** On Linux, kills each process that has a standard stream in `folder`. This finds even an orphan that left the group. */
export function killHolders(folder: string): void {
  if (process.platform !== 'linux') return;
  for (const pid of linuxProcesses()) {
    const streams = [0, 1, 2].map((stream) => attempt(() => readlinkSync(`/proc/${pid}/fd/${stream}`)));
    if (pid !== process.pid && streams.some((path) => path?.startsWith(`${folder}/`))) killTree(pid);
  }
}

export function isSuspended(pid: number): boolean {
  return processTable().some((entry) => entry.pid === pid && /^t/i.test(entry.state));
}

function processTable(): { pid: number; state: string; parent: number; group: number }[] {
  const rows = process.platform === 'linux' ? linuxRows() : psRows();
  return rows.map(([pid, state, parent, group]) => ({ pid: +pid, state, parent: +parent, group: +group }));
}

function linuxRows(): string[][] {
  return linuxProcesses().flatMap((pid) => {
    const stat = attempt(() => readFileSync(`/proc/${pid}/stat`, 'latin1'));
    // The program's name, in brackets, may hold anything. The state, the parent and the group follow it.
    return stat ? [[String(pid), ...stat.slice(stat.lastIndexOf(')') + 2).split(' ', 3)]] : [];
  });
}

function psRows(): string[][] {
  const columns = ['pid=', 'state=', 'ppid=', 'pgid='].flatMap((column) => ['-o', column]);
  const { stdout } = spawnSync('ps', ['-A', ...columns], { encoding: 'utf8' });
  return (stdout?.match(/\d.*\d/g) ?? []).map((line) => line.split(/\s+/));
}

function linuxProcesses(): number[] {
  return (attempt(() => readdirSync('/proc')) ?? []).map(Number).filter(Number.isInteger);
}

function send(target: number, signal: NodeJS.Signals): void {
  attempt(() => process.kill(target, signal));
}
