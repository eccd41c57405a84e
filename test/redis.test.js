import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Queue, QueueEvents } from 'bullmq';
import { Redis } from 'ioredis';
import { describe, expect, onTestFinished, test } from 'vitest';
import { makeSession, record } from '../src/entries/2048.js';
import { Dispatcher } from '../src/study/games/dispatcher.js';
import { withRunner } from '../src/study/games/node/runner.js';
import { checkRow } from '../src/study/games/setup.js';
import { heldTimers, projectFolder, scratchFolder, startTilelab, tilelab } from './command.js';
import { freePort, hasRedis, PASSWORD, startRedis } from './redis-server.js';

// How long the command waits for a server's first answer, for it to drop a study's jobs, and to hand a shard back.
// A busy machine could miss any of these, so they are held wherever the server is there to answer.
const [FIRST_ANSWER, DROP_JOBS, HAND_BACK] = [5000, 400, 2000];
const STUDY = '2048 study --sizes 4,5 --games 4000 --seed 11 --json';
const resultsOf = ({ status, stdout, stderr }) => {
  expect(status, stderr).toBe(0);
  return JSON.stringify(JSON.parse(stdout).results);
};

const localRuns = new Map();
/** What a study gives without Redis. */
function localResults(command) {
  if (!localRuns.has(command)) localRuns.set(command, resultsOf(tilelab(`${command} --threads 1`, folderWithBot())));
  return localRuns.get(command);
}

/** Plays the first legal move, but while a file named `hold` exists it says so and waits, in the middle of a shard. */
const HOLDING_BOT = `import { existsSync } from 'node:fs';
import { legalMoves } from 'tilelab/2048';
let calls = 0;
export default (position) => {
  if (++calls > 200 && existsSync('hold')) console.log('holding');
  while (calls > 200 && existsSync('hold')) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 20);
  return legalMoves(position)[0];
};`;
const BOT_STUDY = '2048 study --size 3 --bots random,./bot.mjs --games 200 --seed 11 --json';

function folderWithBot({ holding = false } = {}) {
  const cwd = projectFolder();
  writeFileSync(join(cwd, 'bot.mjs'), HOLDING_BOT);
  if (holding) writeFileSync(join(cwd, 'hold'), '');
  return { cwd };
}

async function cluster() {
  const server = await startRedis();
  const client = new Redis(server.url).on('error', () => {});
  onTestFinished(async () => {
    client.disconnect();
    await server.stop();
  });
  const worker = async (flags = '', options = {}) => {
    const command = `worker --redis ${server.url} --threads 1${flags}`;
    const started = startTilelab(command, { ...heldTimers(FIRST_ANSWER), ...options });
    await expect.poll(() => started.output.stderr).toContain('ready');
    return started;
  };
  const holdingWorker = async (options) => {
    const folder = folderWithBot({ holding: true });
    const started = await worker(' --bots ./bot.mjs', { ...folder, ...options });
    await expect.poll(() => started.output.stderr).toContain('holding');
    return { ...started, release: () => rmSync(join(folder.cwd, 'hold')) };
  };
  const study = (command, options) =>
    startTilelab(`${command} --redis ${server.url}`, { ...heldTimers(FIRST_ANSWER, DROP_JOBS), ...options });
  /** A worker says that it is ready a moment before the server lists it. */
  const listedWorkers = async () => client.zcard('bull:tilelab:roll');
  const jobKeys = async () =>
    (await client.keys('*')).filter((key) => /-\d+(:\w+)?$|:(wait|active|completed|failed|delayed)$/.test(key));
  return { server, client, worker, holdingWorker, study, listedWorkers, jobKeys };
}

/** A folder with the module, and with a few recorded games as `0.in` and so on. */
function folderWithGames() {
  const { cwd } = folderWithBot();
  for (const game of [0, 1, 2, 3]) {
    const session = record({ bot: 'human:novice', size: 3, goal: null, seed: 1, game });
    writeFileSync(join(cwd, `${game}.in`), makeSession(session));
  }
  return { cwd };
}
const FIT = '2048 fit 0.in 1.in 2.in 3.in --seed 3 --json';
const DESIGN = '2048 design --sizes 3 --goals 32 --new-tiles 1 --seed 3 --json';

if (!hasRedis) {
  test.runIf(process.env.CI)('redis-server is installed under CI', () => expect(hasRedis).toBe(true));
  process.stderr.write('redis-server is not on PATH, so the tests of many machines are skipped.\n');
}

describe.skipIf(!hasRedis)('with a Redis server', () => {
  test('workers play walls, Fibonacci tiles, a limit, a goal score and undos', async () => {
    const { worker, study } = await cluster();
    const command = `${STUDY} --walls 2:2 --merge fibonacci --move-limit 200 --goal-score 900 --undos 2x2 --bot random`;
    await worker();
    expect(resultsOf(await study(command).ended)).toBe(localResults(command));
  });

  test('a fit, a design and a comparison give what they give on one machine', async () => {
    const { worker, study, jobKeys } = await cluster();
    const [here, there] = [folderWithGames(), folderWithBot()];
    const read = (name) => readFileSync(join(here.cwd, name), 'utf8');
    const expectSame = async (command, nearFlags = '') => {
      const outcomes = [await study(command, here).ended, tilelab(`${command} --threads 1${nearFlags}`, here)];
      const [far, near] = outcomes.map(({ status, stdout, stderr }) => {
        expect(status, stderr).toBeLessThan(2);
        return { ...JSON.parse(stdout), timing: null, status };
      });
      expect(far).toEqual(near);
      return far;
    };
    const plain = await worker();
    await expectSame(`${FIT} --out far.json`, ' --out near.json');
    expect(read('far.json')).toBe(read('near.json'));
    plain.child.kill('SIGTERM');

    writeFileSync(join(there.cwd, 'copy.json'), read('far.json'));
    await worker(' --bots ./bot.mjs,copy.json', there);
    await expectSame(`${FIT} --check ./bot.mjs`);
    const people = await expectSame(`${DESIGN} --want far.json,win=0-1 --want human:2000-9000~0.1`);
    expect(people.designs[0].players[1].thirds).toHaveLength(3);
    const { designs } = await expectSame(`${DESIGN} --want greedy,win=40-60 --move-limits`);
    expect(designs[0]).toMatchObject({ confirmed: true, moveLimit: expect.any(Number) });
    const { pairs } = await expectSame('2048 compare ./bot.mjs far.json --size 3 --games 300 --seed 3 --json');
    expect(pairs.bAhead).toBeGreaterThan(pairs.aAhead);
    expect(await jobKeys()).toEqual([]);
  });

  test('a campaign is the same as on one machine', async () => {
    const { worker, study, jobKeys } = await cluster();
    await worker();
    const command = '2048 campaign --levels 3 --bot human:novice --sizes 3,3x4 --minutes 0.1-1 --seed 3';
    const { status, stdout } = tilelab(`${command} --threads 1`);
    expect(await study(command).ended).toMatchObject({ status: 0, stdout });
    expect([status, await jobKeys()]).toEqual([0, []]);
  });

  test.each([
    [`${DESIGN} --want ./bot.mjs,win=0-1`, '"partial":true'],
    ['2048 compare random ./bot.mjs --json', '"partial":true'],
    [`${FIT} --check ./bot.mjs`, ''],
  ])('%s ends at Ctrl-C, and when every worker refuses it', async (command, printed) => {
    const { worker, study, jobKeys } = await cluster();
    const folder = folderWithGames();
    const { child, output, ended } = study(command, folder);
    await expect.poll(() => output.stderr).toContain('no worker');
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 130, stdout: expect.stringContaining(printed) });
    expect(await jobKeys()).toEqual([]);
    await worker();
    const refused = await study(command, folder).ended;
    expect(refused).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/every worker refused.*--bots/),
    });
  });

  test('a stage that is stopped frees the worker for the next', async () => {
    const { server, worker, client } = await cluster();
    await worker();
    const playing = (settings) => new Dispatcher([{ row: checkRow(settings, 'greedy'), seed: 1, games: 2 }]);
    await withRunner([], { redis: server.url }, async (runner) => {
      const stop = new AbortController();
      const endless = playing({ size: 100, goal: null, maxMoves: 1e12 }).run(runner, { signal: stop.signal });
      await expect.poll(() => client.llen('bull:tilelab:active')).toBe(1);
      stop.abort();
      await endless;
      const quick = playing({ size: 3 });
      await quick.run(runner, {});
      expect(quick.tallies()).toMatchObject([{ games: 2 }]);
    });
  });

  test('a study waits for a worker, queues little, and leaves no jobs', async () => {
    const { worker, study, jobKeys, client } = await cluster();
    const cwd = scratchFolder();
    const running = study(`${STUDY} --games-out far.csv --out far.html`, { cwd });
    await expect.poll(() => running.output.stderr).toContain('no worker is connected');
    await expect.poll(() => client.llen('bull:tilelab:wait')).toBe(2);
    const { output } = await worker();
    const ended = await running.ended;
    expect(resultsOf(ended)).toBe(resultsOf(tilelab(`${STUDY} --threads 1 --games-out near.csv`, { cwd })));
    const [far, near, report] = ['far.csv', 'near.csv', 'far.html'].map((name) =>
      readFileSync(join(cwd, name), 'utf8'),
    );
    expect(far === near).toBe(true);
    expect(await jobKeys()).toEqual([]);
    expect(ended.stdout + ended.stderr + output.stderr + report).not.toContain(PASSWORD);
  });

  test('two studies share three workers, with the URL in the environment', async () => {
    const { worker, server, jobKeys } = await cluster();
    await Promise.all([worker(), worker(), worker()]);
    const options = heldTimers(FIRST_ANSWER, DROP_JOBS);
    options.env.TILELAB_REDIS_URL = server.url;
    const commands = [STUDY, `${STUDY} --seed 12`];
    const ended = await Promise.all(commands.map((command) => startTilelab(`${command} --redis`, options).ended));
    expect(ended.map(resultsOf)).toEqual(commands.map(localResults));
    expect(await jobKeys()).toEqual([]);
  });

  test("a killed worker's shard is taken up by another", async () => {
    const { worker, holdingWorker, study } = await cluster();
    const running = study(BOT_STUDY, folderWithBot());
    (await holdingWorker()).child.kill('SIGKILL');
    await worker(' --bots ./bot.mjs', folderWithBot());
    expect(resultsOf(await running.ended)).toBe(localResults(BOT_STUDY));
  });

  test('SIGTERM hands a shard back', async () => {
    const { worker, holdingWorker, study, client } = await cluster();
    const running = study(BOT_STUDY, folderWithBot());
    const leaving = await holdingWorker(heldTimers(FIRST_ANSWER, HAND_BACK));
    const [held] = await client.lrange('bull:tilelab:active', 0, -1);
    leaving.child.kill('SIGTERM');
    expect((await leaving.ended).status).toBe(0);
    expect(await client.lrange('bull:tilelab:wait', 0, -1)).toContain(held);
    await worker(' --bots ./bot.mjs', folderWithBot());
    expect(resultsOf(await running.ended)).toBe(localResults(BOT_STUDY));
  });

  test('a study and its worker outlive a server that restarts empty', async () => {
    const { server, holdingWorker, study, client } = await cluster();
    const running = study(BOT_STUDY, { ...folderWithBot(), ...heldTimers(FIRST_ANSWER) });
    const { release } = await holdingWorker();
    // Some shards are done, one is being played, and another waits.
    await expect
      .poll(async () => (await client.xrange('bull:tilelab:events', '-', '+')).flat(2))
      .toContain('completed');
    await expect.poll(() => client.llen('bull:tilelab:wait')).toBeGreaterThan(0);
    await server.stop();
    await expect.poll(() => running.output.stderr).toContain('trouble with Redis');
    onTestFinished((await startRedis(server.port)).stop);
    release();
    expect(resultsOf(await running.ended)).toBe(localResults(BOT_STUDY));
  });

  test('a killed study carries on from its checkpoint', async () => {
    const { worker, holdingWorker, study, jobKeys } = await cluster();
    const folder = folderWithBot();
    const killed = study(`${BOT_STUDY} --checkpoint c`, folder);
    const holder = await holdingWorker();
    await expect.poll(() => readFileSync(join(folder.cwd, 'c'), 'utf8')).toMatch(/"games":[1-9]/);
    killed.child.kill('SIGKILL');
    holder.child.kill('SIGTERM');
    await Promise.all([killed.ended, holder.ended]);
    await worker(' --bots ./bot.mjs', folderWithBot());
    expect(resultsOf(await study(`${BOT_STUDY} --checkpoint c`, folder).ended)).toBe(localResults(BOT_STUDY));
    await expect.poll(jobKeys).toEqual([]);
  });

  test('Ctrl-C takes the waiting jobs along, and ends a study whose server is gone', async () => {
    const { server, study, jobKeys } = await cluster();
    for (const losesServer of [false, true]) {
      const { child, output, ended } = study(STUDY, losesServer ? heldTimers(FIRST_ANSWER) : {});
      await expect.poll(() => output.stderr).toContain('no worker');
      if (losesServer) await server.stop();
      child.kill('SIGINT');
      expect(await ended).toMatchObject({ status: 130, stdout: expect.stringContaining('"partial":true') });
      if (!losesServer) expect(await jobKeys()).toEqual([]);
    }
  });

  test('a worker drops the endless shard of an interrupted study', async () => {
    const { worker, study, client } = await cluster();
    await worker();
    const endless = study('2048 study --size 100 --bot greedy --games 1 --goal none --max-moves 1000000000000');
    await expect.poll(() => client.llen('bull:tilelab:active')).toBe(1);
    endless.child.kill('SIGINT');
    await endless.ended;
    const quick = '2048 study --size 3 --seed 1 --json';
    expect(resultsOf(await study(quick).ended)).toBe(localResults(quick));
  });

  test('a worker tells bots apart by what they import, and outlives one that misbehaves', async () => {
    const { server, worker, study } = await cluster();
    const folderOf = (mind) => {
      const cwd = projectFolder();
      writeFileSync(join(cwd, 'bot.mjs'), "export { default } from './mind.mjs';");
      writeFileSync(join(cwd, 'mind.mjs'), `import { legalMoves } from 'tilelab/2048'; export default ${mind};`);
      return { cwd };
    };
    const playing = (at) => `(position) => legalMoves(position).at(${at})`;
    const rejecting = `(position) => (Promise.reject('no'), legalMoves(position)[0])`;
    const copies = [playing(0), playing(-1), rejecting].map((mind) => join(folderOf(mind).cwd, 'bot.mjs'));
    await worker(` --bots ${copies}`);
    const studyOf = (mind) => study(BOT_STUDY, folderOf(mind)).ended;
    expect((await studyOf(playing(1))).stderr).toMatch(/every worker refused.*what it imports/);
    expect((await studyOf(rejecting)).stderr).toContain('bot.mjs left a promise rejected: no');
    expect(resultsOf(await studyOf(playing(-1)))).toBe(
      resultsOf(tilelab(`${BOT_STUDY} --threads 1`, folderOf(playing(-1)))),
    );
    expect(tilelab(`worker --redis ${server.url} --bots ./bot.mjs`, folderOf('process.exit(0)'))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('may not call process.exit'),
    });
  });

  test('a worker runs no bot that it was not started with', async () => {
    const { worker, study, listedWorkers } = await cluster();
    const elsewhere = scratchFolder();
    writeFileSync(join(elsewhere, 'bot.mjs'), "import { writeFileSync } from 'node:fs'; writeFileSync('loaded', '');");
    await worker('', { cwd: elsewhere });
    expect(await study(BOT_STUDY, folderWithBot()).ended).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/every worker refused.*--bots/),
    });
    expect(existsSync(join(elsewhere, 'loaded'))).toBe(false);

    await worker(' --bots ./bot.mjs', folderWithBot());
    await expect.poll(listedWorkers).toBe(2);
    expect(resultsOf(await study(BOT_STUDY, folderWithBot()).ended)).toBe(localResults(BOT_STUDY));
  });

  test('a worker refuses jobs that it cannot play exactly', async () => {
    const { server, worker, client } = await cluster();
    await worker();
    await client.set('tilelab:study:mine', 1);
    const options = { connection: { url: server.url } };
    // From the stream's start, since a reply may come before the listener has begun to read.
    const [queue, events] = [
      new Queue('tilelab', options),
      new QueueEvents('tilelab', { ...options, lastEventId: '0' }),
    ];
    const setup = { rows: 4, columns: 4, bot: 'random', spawn: '2:1', startTiles: 2, goal: null, maxMoves: 9 };
    const shard = { setup, seed: 1, first: 0, count: 1, listGames: false };
    const reply = async (data) => (await queue.add('shard', data)).waitUntilFinished(events);
    const current = (changes) => ({ format: 3, engine: 1, study: 'mine', shard: { ...shard, ...changes } });
    for (const format of [1, 2, 4])
      expect((await reply({ ...current(), format })).refusal).toMatch(
        `format "${format}" and engine "1", but the worker has format 3`,
      );
    expect((await reply({ ...current(), engine: 2 })).refusal).toMatch(/engine "2".*same version/);
    expect((await reply(current({ setup: { ...setup, rows: 1e9 } }))).refusal).toMatch(/from 2 to 1000/);
    expect((await reply(current({ setup: { ...setup, portals: 2 } }))).refusal).toMatch(/the setting "portals"/);
    expect((await reply(current({ count: 1e15 }))).refusal).toMatch(/shard's games/);
    expect((await reply(current({ setup: null }))).refusal).toMatch(/no shard/);
    expect((await reply(current())).result.tally.games).toBe(1);
    await Promise.all([queue.close(), events.close()]);
  });

  test('a worker runs a program only if its own --bots names that version', async () => {
    const { worker, study } = await cluster();
    const [here, there] = [scratchFolder(), scratchFolder()];
    for (const folder of [here, there]) {
      const script = `#!${process.execPath}\n${readFileSync('test/study/program-bot.cjs')}`;
      writeFileSync(join(folder, 'bot'), script, { mode: 0o755 });
      writeFileSync(join(folder, 'other'), '#!/bin/sh\ntouch ran\n', { mode: 0o755 });
    }
    const held = heldTimers(FIRST_ANSWER);
    const started = await worker(' --bots exec:./bot', { cwd: there, env: { ...held.env, PROCESS_FOLDER: there } });
    const command = '2048 study --size 3 --games 50 --seed 11 --json --bots ordered,exec:./';
    const [ordered, program] = JSON.parse(resultsOf(await study(`${command}bot`, { cwd: here }).ended));
    expect(program.score).toEqual(ordered.score);
    expect((await study(`${command}other`, { cwd: here }).ended).stderr).toContain('every worker refused');
    started.child.kill('SIGTERM');
    await started.ended;
    const left = readdirSync(there).map((name) => name.split('-')[0]);
    expect(left.filter((name) => ['program', 'farewell', 'ran'].includes(name))).toEqual(['farewell', 'program']);
  });

  test.each(['worker', '2048 study'])('%s explains a wrong or missing password', async (verb) => {
    const { server } = await cluster();
    const wrong = tilelab(`${verb} --redis redis://:not-this-one@127.0.0.1:${server.port}`, heldTimers(FIRST_ANSWER));
    expect(wrong).toMatchObject({
      status: 2,
      stderr: `error: cannot use Redis at redis://127.0.0.1:${server.port}: the password or the user name is wrong\n`,
    });
    expect(tilelab(`${verb} --redis redis://127.0.0.1:${server.port}`, heldTimers(FIRST_ANSWER))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs a password'),
    });
  });
});

test('a server that is not there, or is silent, is a clear error', async () => {
  expect(tilelab(`worker --redis redis://127.0.0.1:${await freePort()}`, heldTimers(FIRST_ANSWER))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('refused'),
  });
  const silent = createServer((socket) => socket.resume().on('error', () => {})).listen(0, '127.0.0.1');
  await once(silent, 'listening');
  const url = `redis://127.0.0.1:${silent.address().port}`;
  const { child, ended } = startTilelab(`2048 study --redis ${url}`, heldTimers(FIRST_ANSWER));
  await once(silent, 'connection');
  child.kill('SIGUSR2');
  expect(await ended).toMatchObject({ status: 2, stderr: expect.stringContaining('did not answer') });
  silent.close();
});

test('a bad URL is refused without being quoted', () => {
  const { status, stderr } = tilelab(`worker --redis http://:${PASSWORD}@127.0.0.1`);
  expect([status, stderr.includes('redis://'), stderr.includes(PASSWORD)]).toEqual([2, true, false]);
});
