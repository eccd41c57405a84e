// Servers that forbid, fail or fall silent. These run in this process, which then loads BullMQ only once.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { Worker } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { runWorker, study } from '../dist/lib/node.js';
import { study as studyHere } from '../src/entries/2048.js';
import { heldTimers, startTilelab } from './command.js';
import { hasRedis, PASSWORD, startRedis } from './redis-server.js';

// How long we wait for an answer, before asking for a job again, and to hand a shard back.
const [ANSWER, RETRY, HAND_BACK] = [5000, 900, 2000];
const SETTINGS = { sizes: ['3'], bots: ['random'], games: 40, seed: 11 };
const ENDLESS = { sizes: ['100'], bots: ['greedy'], games: 1, goal: null, maxMoves: 1e12 };
const [WAITING, ACTIVE] = ['bull:tilelab:wait', 'bull:tilelab:active'];
const DOCUMENTED_RULES = /ACL SETUSER tilelab on >PASSWORD ([^`]+)/
  .exec(readFileSync('docs/many-machines.md', 'utf8'))[1]
  .trim()
  .split(/\s+/);

/** Takes timers of these delays off the clock. The function returned makes those that are set run out. */
function holdTimers(...delays) {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const held = new Map();
  vi.stubGlobal('setTimeout', (action, delay, ...args) => {
    if (!delays.includes(delay)) return set(action, delay, ...args);
    const timer = set(action, 2 ** 31 - 1).unref();
    held.set(timer, action);
    return timer;
  });
  vi.stubGlobal('clearTimeout', (timer) => {
    held.delete(timer);
    clear(timer);
  });
  onTestFinished(() => vi.unstubAllGlobals());
  return () => {
    for (const [timer, action] of [...held]) {
      clearTimeout(timer);
      action();
    }
  };
}

function start(run) {
  const controller = new AbortController();
  const notices = [];
  const ended = run({ signal: controller.signal, onNotice: (notice) => notices.push(notice) });
  const stop = () => {
    controller.abort();
    return ended;
  };
  onTestFinished(() => stop().catch(() => {}));
  return { ended, stop, said: () => notices.join('\n') };
}

const startWorker = (url, threads = 1) => start((options) => runWorker(url, { ...options, threads }));
const startStudy = (redis, settings = SETTINGS) => start((options) => study(settings, { ...options, redis }));
const startBoth = (url) => [startWorker(url), startStudy(url)];

async function expectRightResults({ ended }) {
  expect((await ended).results).toEqual((await studyHere(SETTINGS)).results);
}

/** `url` logs in under `rules`, whereas `admin` may do anything. */
async function serverWith({ rules = ['~*', '+@all'], flags } = {}) {
  const server = await startRedis(undefined, flags);
  const admin = new Redis(server.url, { enableReadyCheck: false }).on('error', () => {});
  onTestFinished(async () => {
    admin.disconnect();
    await server.stop();
  });
  await admin.acl('SETUSER', 'tilelab', 'on', `>${PASSWORD}`, ...rules);
  return { ...server, admin, url: `redis://tilelab:${PASSWORD}@127.0.0.1:${server.port}` };
}

async function listen(onConnection = (socket) => socket.resume().on('error', () => {})) {
  const server = createServer(onConnection).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  return server;
}

const without = (...commands) => commands.flatMap((command) => ['--rename-command', command, '']);

describe.skipIf(!hasRedis)('with a Redis server', () => {
  test.each([
    ['+@all -@dangerous', { rules: ['~*', '+@all', '-@dangerous'] }],
    ['no INFO or CLIENT at all', { flags: without('INFO', 'CLIENT') }],
  ])('a study is played under %s', async (_, limits) => {
    holdTimers(ANSWER);
    const [worker, running] = startBoth((await serverWith(limits)).url);
    await expectRightResults(running);
    expect(worker.said() + running.said()).not.toContain('trouble');
  });

  test('the documented user is enough to add lost shards again, play them, and hand one back', async () => {
    holdTimers(ANSWER, HAND_BACK);
    const { url, admin } = await serverWith({ rules: DOCUMENTED_RULES });
    const running = startStudy(url);
    await expect.poll(running.said).toContain('no worker');
    await expect.poll(() => admin.llen(WAITING)).toBeGreaterThan(0);
    // As after an eviction, the jobs' data stay behind.
    await admin.del(WAITING);
    const worker = startWorker(url);
    await expectRightResults(running);

    const endless = startStudy(url, ENDLESS);
    await expect.poll(() => admin.llen(ACTIVE)).toBe(1);
    await worker.stop();
    expect([await admin.llen(ACTIVE), await admin.llen(WAITING)]).toEqual([0, 1]);
    await endless.stop();
    const denied = (await admin.acl('LOG')).map((entry) => entry[entry.indexOf('object') + 1]);
    expect(denied.filter((command) => !command.startsWith('client'))).toEqual([]);
  });

  test("a worker's threads are counted without CLIENT LIST", async () => {
    holdTimers(ANSWER);
    const { url, admin } = await serverWith({ rules: DOCUMENTED_RULES });
    // A paused queue keeps all that the study adds.
    await admin.hset('bull:tilelab:meta', 'paused', 1);
    startWorker(url, 2);
    startStudy(url, { ...SETTINGS, sizes: ['3-8'] });
    await expect.poll(async () => (await admin.keys('bull:tilelab:????????????????-*')).length).toBe(4);
  });

  test('only the workers of its own database count', async () => {
    holdTimers(ANSWER);
    const { url, admin } = await serverWith();
    startWorker(`${url}/1`);
    await admin.select(1);
    await expect.poll(() => admin.zcard('bull:tilelab:roll')).toBe(1);
    await expect.poll(startStudy(url).said).toContain('no worker');
  });

  test('a study reports a worker of another version, and stops if that is the only one registered', async () => {
    holdTimers(ANSWER);
    const { url, admin } = await serverWith();
    const refuse = async () => ({ refusal: 'another format', worker: 'other' });
    const other = new Worker('tilelab', refuse, { connection: { url } }).on('error', () => {});
    onTestFinished(() => other.close(true));
    const running = startStudy(url);
    await expect.poll(running.said).toContain('a worker refused a shard: another format');
    await admin.zadd('bull:tilelab:roll', '+inf', 'other');
    await expect(running.ended).rejects.toThrow('every worker refused these games: another format');
  });

  test('each missing permission is named at the start', async () => {
    holdTimers(ANSWER);
    const { url, admin } = await serverWith();
    for (const rule of DOCUMENTED_RULES) {
      await admin.acl('SETUSER', 'tilelab', 'resetkeys', '-@all', ...DOCUMENTED_RULES.filter((one) => one !== rule));
      await expect(runWorker(`${url}/1`), rule).rejects.toThrow(rule === '+select' ? "'select'" : `enable ${rule}`);
    }
    await admin.select(1);
    for (const key of await admin.keys('*')) expect(await admin.pttl(key)).not.toBe(-1);
  });

  test('commands that are turned off, and a replica, are refused at the start', async () => {
    holdTimers(ANSWER);
    const primary = await listen();
    for (const [flags, reason] of [
      [without('EVALSHA', 'XREAD'), 'enable +evalsha +xread'],
      [['--replicaof', '127.0.0.1', primary.address().port], 'read-only replica'],
    ]) {
      const both = startBoth((await serverWith({ flags })).url);
      const refusal = { name: 'InputError', message: expect.stringContaining(reason) };
      await Promise.all(both.map(({ ended }) => expect(ended).rejects.toMatchObject(refusal)));
      expect(both[0].said()).toBe('');
    }
  });

  test('at maxmemory both say so, the worker pauses between tries, and the study ends once there is room', async () => {
    const runOut = holdTimers(ANSWER, RETRY);
    const { url, admin } = await serverWith();
    const running = startStudy(url);
    await expect.poll(() => admin.llen(WAITING)).toBeGreaterThan(0);
    await admin.config('SET', 'maxmemory', 1);
    const worker = startWorker(url);
    for (const { said } of [worker, running]) await expect.poll(said).toContain('out of memory');
    // One is the probe at its start, and the other its first request for a job.
    const refused = async () => Number(/rpoplpush:.*rejected_calls=(\d+)/.exec(await admin.info('commandstats'))[1]);
    await expect.poll(refused).toBe(2);
    for (let trip = 0; trip < 50; trip++) expect(await refused()).toBe(2);
    await admin.config('SET', 'maxmemory', 0);
    runOut();
    await expectRightResults(running);
  });

  test('both say that a server is frozen, and can be stopped meanwhile', async () => {
    const runOut = holdTimers(ANSWER, HAND_BACK);
    const { url, admin, signal } = await serverWith();
    const both = [startWorker(`${url}/1`), startStudy(url)];
    await expect.poll(both[0].said).toContain('ready');
    await expect.poll(() => admin.llen(WAITING)).toBeGreaterThan(0);
    signal('SIGSTOP');
    const afterTimers = (read) => () => {
      runOut();
      return read();
    };
    for (const { said } of both) await expect.poll(afterTimers(said)).toContain('did not answer');
    const onEnd = vi.fn();
    for (const { stop } of both) stop().then(onEnd);
    await expect.poll(afterTimers(() => onEnd.mock.calls.length)).toBe(2);
  });
});

test.each([
  ['rediss://:PASSWORD@localhost:PORT', true],
  ['REDISS://:PASSWORD@localhost:PORT', true],
  [' Rediss://:PASSWORD@localhost:PORT?tls=', true],
  ['redis://:PASSWORD@localhost:PORT?tls=true', true],
  ['REDISS://:PASSWORD@127.0.0.1:PORT', false],
])('"%s" opens with a TLS handshake, and names the server: %s', async (form, isNamed) => {
  holdTimers(ANSWER);
  const openings = [];
  const server = await listen((socket) =>
    socket.once('data', (data) => {
      openings.push(data.toString('latin1'));
      socket.destroy();
    }),
  );
  const both = startBoth(form.replace('PASSWORD', PASSWORD).replace('PORT', server.address().port));
  await Promise.all(both.map(({ ended }) => expect(ended).rejects.toThrow('cannot use Redis at rediss://')));
  const seen = openings.map((bytes) => [bytes.slice(0, 2), /localhost|127\.0\.0\.1/.test(bytes)]);
  expect(seen).toEqual(both.map(() => ['\x16\x03', isNamed]));
});

test('SIGTERM ends a worker that waits for its first answer', async () => {
  const silent = await listen();
  const { child, ended } = startTilelab(
    `worker --redis redis://127.0.0.1:${silent.address().port}`,
    heldTimers(ANSWER),
  );
  await once(silent, 'connection');
  child.kill('SIGTERM');
  expect(await ended).toMatchObject({ status: 0, stderr: '' });
});
