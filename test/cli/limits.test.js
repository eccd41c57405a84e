import { spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { study } from '../../dist/lib/node.js';
import { hint } from '../../src/entries/2048.js';
import { growingLimit } from '../../src/node/threads/concurrency.js';
import { CLI, scratchFolder, tilelab } from '../command.js';
import { skipUnless } from '../skip.js';

const canBeLimited =
  process.platform === 'linux' && process.allowedNodeEnvironmentFlags.has('--disable-wasm-trap-handler');

function limited(args, options) {
  const line = 'ulimit -v 4000000; exec "$@" 7>> seven';
  const cwd = scratchFolder();
  const run = spawnSync('sh', ['-c', line, 'sh', process.execPath, ...args], { cwd, encoding: 'utf8', ...options });
  return { ...run, seven: readFileSync(join(cwd, 'seven'), 'utf8') };
}

describe('under ulimit -v', () => {
  beforeEach((context) => skipUnless(canBeLimited, 'an address limit needs Linux and Node 20.15', context));

  test('the command keeps its input, output and exit code', () => {
    const input = '4\n2\n2 1 1\n2 1 2\n1\nL 2 4 4\n';
    expect(limited([CLI, '2048', 'replay'], { input })).toMatchObject({ status: 0, stdout: '4\n', stderr: '' });
    expect(limited([CLI, '2048', 'validate', '--kattis'], { input }).status).toBe(42);
  });

  test('a study has threads, and the descriptors that it was given', () => {
    const flags = '--size 3 --bots random,expectimax:1 --games 3 --threads 6 --games-out /dev/fd/7';
    const { status, stderr, seven } = limited([CLI, '2048', 'study', ...flags.split(' ')]);
    expect([status, stderr, seven.split('\n').length]).toEqual([0, '', 8]);
  });

  test('the library names the remedy', () => {
    const program = `import('${resolve('dist/lib/2048.js')}').then(({ hint }) => hint([[2, 2], [0, 0]]))`;
    expect(limited(['-e', program]).stderr).toContain('start Node with --disable-wasm-trap-handler');
  });
});

describe('threads', () => {
  test('none starts for a study that its checkpoint has finished', async () => {
    const settings = { sizes: '3', bots: ['random'], games: 4 };
    const checkpoint = join(scratchFolder(), 'ck');
    const onWorker = vi.fn();
    process.on('worker', onWorker);
    onTestFinished(() => process.off('worker', onWorker));
    await study(settings, { checkpoint, threads: 1 });
    await study(settings, { checkpoint, threads: 4 });
    expect(onWorker).toHaveBeenCalledTimes(1);
  });

  test('no more start while the first ones are still loading', () => {
    const run = tilelab('2048 study --size 2 --bots random,greedy --games 18 --threads 36', {
      preload: 'slow-threads',
    });
    expect(run).toMatchObject({ status: 0, stderr: '8 threads\n' });
  });

  test('a thread that cannot start fails its task', () => {
    const preload = join(scratchFolder(), 'no-threads.cjs');
    writeFileSync(preload, "if (!require('node:worker_threads').isMainThread) throw new Error('no threads here');");
    const run = tilelab('2048 study --size 3 --threads 2', { env: { NODE_OPTIONS: `--require ${preload}` } });
    expect(run).toMatchObject({ status: 2, stderr: expect.stringContaining('no threads here') });
  });

  test('more start only while work is waiting', async () => {
    vi.useFakeTimers();
    const usage = vi.spyOn(process, 'cpuUsage');
    onTestFinished(() => vi.useRealTimers().restoreAllMocks());
    const [limit, task] = [growingLimit(20, new AbortController().signal), vi.fn(() => new Promise(() => {}))];
    for (let count = 0; count < 30; count++) limit(task);
    const started = [];
    for (const milliseconds of [100, 2100, 10_000]) {
      usage.mockReturnValue({ user: 1000 * milliseconds, system: 0 });
      await vi.advanceTimersByTimeAsync(200);
      started.push(task.mock.calls.length);
    }
    expect(started).toEqual([8, 16, 20]);
  });
});

describe('long work', () => {
  const board = Array.from({ length: 9 }, (_, row) =>
    Array.from({ length: 9 }, (_, column) => ((row * column) % 7 === 3 ? 0 : 2 << ((3 * row + column) % 5))),
  );

  test.each(['2048 hint', '2048 exact --size 2x3'])('%s tells its progress off a terminal', (command) => {
    const clock = join(scratchFolder(), 'hasty-clock.cjs');
    writeFileSync(clock, 'let now = 0; performance.now = () => (now += 1000);');
    const run = tilelab(command, { input: JSON.stringify(board), env: { NODE_OPTIONS: `--require ${clock}` } });
    expect(run).toMatchObject({ status: 0, stderr: expect.stringMatching(/^(note: \d+% done after \d+ s.*\n){2,}$/) });
  });

  test("a hint's progress rises through the search, and changes nothing", () => {
    const shares = [];
    const watched = hint(board, { bot: 'expectimax:4', onProgress: ({ share }) => shares.push(share) });
    expect(watched).toEqual(hint(board, { bot: 'expectimax:4' }));
    expect(shares).toEqual(shares.toSorted((one, other) => one - other));
    expect([shares[0], shares.at(-1)]).toEqual([expect.closeTo(0, 1), expect.closeTo(1, 1)]);
  });
});
