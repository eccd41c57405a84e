// Bots as programs, with real processes: how they fail, and that none is left behind.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createBot, hint, parseBoard, record, study as studyHere } from '../../dist/lib/2048.js';
import { compare, loadBot, study } from '../../dist/lib/node.js';
import { programAdvice } from '../../src/2048/bots/program.ts';
import { readBot } from '../../src/2048/external/node/modules.ts';
import { ProgramClient } from '../../src/2048/external/node/program-client.ts';
import { splitCommand } from '../../src/2048/external/node/program-file.js';
import { wordsOf } from '../../src/2048/external/node/program-file.ts';
import { makeJob, parseJob } from '../../src/study/games/node/redis/jobs.ts';
import { CLI, heldTimers, scratchFolder, startTilelab, tilelab } from '../command.js';

const SCRIPT = resolve('test/study/program-bot.cjs');
const botThat = (habit) => `exec:'${process.execPath}' '${SCRIPT}' ${habit}`;
const SETTINGS = { size: 3, games: 40, seed: 1 };
const STUDY = '2048 study --size 3 --games 40 --seed 1 --threads 1 --bot'.split(' ');
const BOT_MILLISECONDS = 30_000;
const PARTING_MILLISECONDS = 1000;
const TWO_POSITIONS = '[{"legal":["L"]},{"legal":["D"]}]';
const figuresOf = ({ bot, botHash, botVersion, ...figures }) => figures;

let folder;
let env;
beforeEach(() => {
  folder = scratchFolder();
  env = { PROCESS_FOLDER: folder };
  vi.stubEnv('PROCESS_FOLDER', folder);
  return () => vi.unstubAllEnvs();
});

function noted(kind = '') {
  const names = readdirSync(folder).filter((name) => name.startsWith(kind));
  return names.map((name) => name.split('-')[1]);
}

function isAnyRunning(pids) {
  const { stdout } = spawnSync('ps', ['-o', 'stat=', '-p', pids.join()], { encoding: 'utf8' });
  // An orphan stays a zombie until the system gets round to it.
  return /^\s*[^Z\s]/m.test(stdout);
}

async function expectNoneLeft() {
  expect(noted('child').length).toBeGreaterThan(0);
  await expect.poll(() => isAnyRunning(noted())).toBe(false);
}

/** A program on this thread, with no study around it. */
function clientOf(habit) {
  const client = new ProgramClient(wordsOf(botThat(habit)), { hasOwnGroup: true, hasNamedPipes: true });
  onTestFinished(() => client.end(false));
  return client;
}

/** Timers of this length then wait for the function that is returned. */
function holdTimers(milliseconds) {
  const held = [];
  const real = setTimeout;
  const spy = vi.spyOn(globalThis, 'setTimeout');
  spy.mockImplementation((call, delay) => (delay === milliseconds ? void held.push(call) : real(call, delay)));
  onTestFinished(() => spy.mockRestore());
  return async () => {
    await expect.poll(() => held.length).toBeGreaterThan(0);
    for (const call of held.splice(0)) call();
  };
}

describe('a program that works', () => {
  test('plays the games of ordered, with one copy for each thread', async () => {
    const settings = { ...SETTINGS, sizes: '2,3', bots: ['ordered', botThat('airy')] };
    const { results } = await study(settings, { threads: 2 });
    expect([results[1], results[3]].map(figuresOf)).toEqual([results[0], results[2]].map(figuresOf));
    expect(noted('program').length).toBeLessThanOrEqual(2);
    await expectNoneLeft();
  });

  test('may end by itself after a comparison, but leaves nothing behind', async () => {
    holdTimers(PARTING_MILLISECONDS);
    const { pairs } = await compare({ ...SETTINGS, a: 'ordered', b: botThat('hides') }, { threads: 1 });
    expect(pairs.alike).toBe(40);
    expect(noted('farewell')).toEqual(noted('program'));
    await expectNoneLeft();
  });

  test('is ended if it lingers', async () => {
    const runOut = holdTimers(PARTING_MILLISECONDS);
    const client = clientOf('lingers');
    expect(await client.ask(TWO_POSITIONS, Infinity)).toBe('LD\r\n');
    await Promise.all([client.end(true), runOut()]);
    await expectNoneLeft();
  });

  test('is loaded for the calls that answer at once, until it is closed', async () => {
    const bot = await loadBot(botThat('works'));
    onTestFinished(bot.close);
    expect(record({ ...SETTINGS, game: 2, bot })).toEqual(record({ ...SETTINGS, game: 2, bot: 'ordered' }));
    expect(hint(parseBoard('2 0\n4 0'), { bot }).move).toBe('R');
    bot.close();
    expect(noted('program')).toHaveLength(1);
    await expectNoneLeft();
    expect(() => record({ ...SETTINGS, game: 2, bot })).toThrow('has been closed');
  });

  test('is repeated by the command in the report, whatever its words', async () => {
    const name = `${botThat('works')} "it's, ~0.5" '$(false)\n\\'`;
    const first = await studyHere({ ...SETTINGS, bots: ['greedy', { name, play: createBot('ordered') }] });
    const script = `tilelab() { "$NODE" "$CLI" "$@"; }; ${first.command} --json --threads 1`;
    const again = spawnSync('bash', ['-c', script], { env: { ...process.env, NODE: process.execPath, CLI } });
    expect(JSON.parse(again.stdout).results).toMatchObject(first.results);
  });
});

describe('hint', () => {
  const hintOf = (bot, input, options) =>
    tilelab(['2048', 'hint', '--json', '--seed', '5', '--bot', bot], { input, env, ...options });

  test('asks a program', async () => {
    const values = { L: null, R: 0, U: 1, D: null };
    expect(JSON.parse(hintOf(botThat('works'), '0 0\n4 0\n').stdout)).toMatchObject({ move: 'U', values, seed: 5 });
    await expectNoneLeft();
  });

  test('asks a module, whose printing stays out of the result, and only while a move is legal', () => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'up.mjs'), "export default () => console.log('thinking') ?? 'U';");
    const { stdout, stderr } = hintOf('./up.mjs', '0 0\n4 0\n', { cwd });
    expect([JSON.parse(stdout).move, JSON.parse(stdout).seed, stderr]).toEqual(['U', undefined, 'thinking\n']);
    const bot = { name: 'up', play: () => 'U' };
    expect(hint(parseBoard('2 4\n4 2'), { bot }).move).toBe(null);
    expect(() => hint(parseBoard('2 4\n0 0'), { bot })).toThrow('the bot up played "U" where the legal moves were D');
  });
});

describe('a program that fails', () => {
  test('stops the study, and is named with its game', async () => {
    const error = await study({ ...SETTINGS, bot: botThat('few') }, { threads: 1 }).catch((thrown) => thrown);
    expect(error.name).toBe('InputError');
    expect(error.message).toMatch(
      /^on move \d of game 0 \(3x3, seed 1\), asked along with 1 other game, the bot exec:.* answered 1 key for 2 positions/,
    );
    await expectNoneLeft();
  });

  test.each([
    ['crashes', 'was ended by SIGKILL'],
    ['closes', 'closed its standard output'],
    ['floods', 'flooded its standard output'],
    ['trails', 'printed "L" without being asked'],
  ])('is found out if it %s', async (habit, cause) => {
    const runOut = holdTimers(PARTING_MILLISECONDS);
    const client = clientOf(habit);
    const ask = () => client.ask(TWO_POSITIONS, Infinity);
    await Promise.all([expect(ask().then(ask)).rejects.toThrow(cause), habit === 'closes' && runOut()]);
    await client.end(false);
    await expectNoneLeft();
  });

  test.each([
    ['exits', /^my last words\nerror: on move 2 of game 0 .* exited with code 3\n$/],
    ['floods-errors', /^error: on move 2 of game 0 .* flooded its standard error/m],
  ])('passes its standard error on if it %s', async (habit, told) => {
    const { status, stdout, stderr } = tilelab([...STUDY, botThat(habit)], { env });
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr.slice(-1000)).toMatch(told);
    await expectNoneLeft();
  });

  test.each([
    ['unended', 'but no end of line'],
    ['deaf', process.platform === 'linux' ? 'has not read its input' : 'gave no answer'],
  ])('is told why it ran out of time if it is %s', async (habit, cause) => {
    const runOut = holdTimers(7000);
    const client = clientOf(habit);
    const failure = expect(client.ask(TWO_POSITIONS, 7)).rejects.toThrow(cause);
    await expect.poll(() => noted('hanging')).toHaveLength(1);
    await Promise.all([failure, runOut()]);
    await client.end(false);
    await expectNoneLeft();
  });

  test('stops the study when --bot-seconds run out', async () => {
    const held = heldTimers(7000);
    const args = [...STUDY, botThat('hangs'), '--bot-seconds', '7'];
    const run = startTilelab(args, { ...held, env: { ...held.env, ...env } });
    await expect.poll(() => noted('hanging')).toHaveLength(1);
    run.child.kill('SIGUSR2');
    const { status, stderr } = await run.ended;
    expect(status).toBe(2);
    expect(stderr).toMatch(/of game 0 .* gave no answer within 7 s; it must flush its output/);
    await expectNoneLeft();
  });

  test('says why it cannot start', async () => {
    await expect(loadBot('exec:no-such-program 1')).rejects.toThrow('cannot start "no-such-program": no such program');
    await expect(loadBot('exec: ')).rejects.toThrow('a command must follow');
    await expect(loadBot("exec:sh 'a")).rejects.toThrow('ends inside a quote');
    await expect(loadBot('exec:true', { botSeconds: 0 })).rejects.toThrow('botSeconds');
  });

  test.each([
    ['~/bot', 'write its path in full'],
    ['DEPTH=3 ./bot', 'put env before a variable'],
    ['source venv/bin/activate && python3 bot.py', 'put those steps in a script'],
  ])('says what to do without a shell: %s', async (command, advice) => {
    const client = new ProgramClient(wordsOf(`exec:${command}`));
    onTestFinished(() => client.end(false));
    await expect(client.started()).rejects.toThrow(`no shell is used, so ${advice}`);
  });

  test.each(['./my bot.py', `./it's "new".py`, 'bots\\mine.py'])('advises a command that finds %s', (path) => {
    const typed = programAdvice(path).split('write ')[1];
    const { stdout } = spawnSync('sh', ['-c', `printf %s ${typed}`], { encoding: 'utf8' });
    expect(wordsOf(stdout)).toEqual(['python3', path]);
  });

  test.each([
    ['examples/first-bot.py', 'exec:python3 examples/first-bot.py'],
    ['bot.cpp', "compile it and write 'exec:./bot'"],
    ['python3 ./bot.py', "'exec:python3 ./bot.py'"],
  ])('says how to write %s', async (bot, advice) => {
    await expect(study({ ...SETTINGS, bot })).rejects.toThrow(advice);
  });
});

describe('a program that hangs is ended', () => {
  const RECORD = '2048 record --size 3 --bot'.split(' ');

  test.each([
    ['SIGINT', STUDY, 130],
    ['SIGTERM', ['2048', 'compare', '--threads', '1', 'greedy'], 130],
    ['SIGHUP', STUDY, null],
    ['SIGTERM', RECORD, null],
  ])('at %s, in %j', async (signal, args, status) => {
    const held = heldTimers(BOT_MILLISECONDS);
    const run = startTilelab([...args, botThat('deaf')], { ...held, env: { ...held.env, ...env } });
    await expect.poll(() => noted('hanging')).toHaveLength(1);
    run.child.kill(signal);
    expect(await run.ended).toMatchObject({ status, stderr: expect.not.stringContaining('error') });
    await expectNoneLeft();
  });

  test('when a library call is aborted', async () => {
    const stop = new AbortController();
    const onProgress = () => noted('child').length === 2 && stop.abort();
    const settings = { ...SETTINGS, games: 1e9, bot: botThat('lingers') };
    expect((await study(settings, { threads: 1, signal: stop.signal, onProgress })).partial).toBe(true);
    await expectNoneLeft();
  });

  test('when the script that loaded it ends', async () => {
    const script = `import { loadBot } from './dist/lib/node.js'; import { record } from './dist/lib/2048.js';
      record({ size: 2, seed: 1, game: 0, bot: await loadBot(process.argv[1]) });`;
    const child = spawn(process.execPath, ['--input-type=module', '-e', script, botThat('lingers')]);
    expect(await once(child, 'exit')).toEqual([0, null]);
    await expectNoneLeft();
  });
});

describe("a program's version", () => {
  test('covers its words and the files that they name, but not where those are', () => {
    const home = process.cwd();
    onTestFinished(() => process.chdir(home));
    const versionWith = (files, command = './run bot.py --weights=net.bin 3') => {
      process.chdir(scratchFolder());
      for (const name of ['run', 'bot.py', 'net.bin', 'other']) writeFileSync(name, files[name] ?? name);
      return readBot(`exec:${command}`).version;
    };
    const usual = versionWith({});
    expect(versionWith({ other: 'new' }, ` ./run  'bot.py' --weights=net.bin 3`)).toBe(usual);
    const others = ['run', 'bot.py', 'net.bin'].map((name) => versionWith({ [name]: 'new' }));
    expect(new Set([usual, ...others, versionWith({}, './run bot.py --weights=net.bin 4')]).size).toBe(5);
  });

  test('is checked by a checkpoint, also when it starts late, and its files are kept from being overwritten', async () => {
    const [weights, checkpoint] = ['net.bin', 'saved'].map((name) => join(scratchFolder(), name));
    writeFileSync(weights, 'old');
    // On one thread the first bot starts first, and edits the weights of the second.
    const editor = `exec:sh -c 'echo new > "${weights}"; exec "$@"' sh ${botThat('works').slice('exec:'.length)}`;
    const settings = { ...SETTINGS, bots: [editor, botThat(`works '${weights}'`)] };
    const { version } = readBot(settings.bots[1]);
    await expect(study(settings, { threads: 1, checkpoint })).rejects.toThrow(/was changed after .*net\.bin/);
    expect(readFileSync(checkpoint, 'utf8')).toContain(version);
    await expect(study(settings, { checkpoint })).rejects.toThrow(/another version of the bot .* are: .*net\.bin\. It/);
    await expect(study(settings, { gamesOut: weights })).rejects.toThrow('would overwrite');
  });

  test('is all that a worker goes by', () => {
    const own = readBot('exec:true');
    const jobFor = (names) => {
      const setup = { rows: 2, columns: 2, spawn: '2:1', startTiles: 2, goal: null, maxMoves: 9, ...names };
      return makeJob('study', { setup, seed: 1, first: 0, count: 1 });
    };
    const { version } = readBot('exec:false');
    for (const names of [{}, { botHash: version, botVersion: version }]) {
      expect(() => parseJob(jobFor({ bot: 'exec:false', ...names }), [own])).toThrow('that very command');
    }
    expect(
      parseJob(jobFor({ bot: 'exec:true', botHash: own.hash, botVersion: own.version }), [own]).setup.botVersion,
    ).toBe(own.version);
  });
});

test.each([
  ['.\\bot.exe weights\\v2.bin', 'linux', ['.\\bot.exe', 'weights\\v2.bin']],
  ['./my\\ bot a\\\\b "say \\"hi\\""', 'linux', ['./my bot', 'a\\b', 'say "hi"']],
  ['"C:\\My (x86)\\$bots\\" \\\\server\\bot.exe', 'win32', ['C:\\My (x86)\\$bots\\', '\\\\server\\bot.exe']],
])('the command %s keeps the backslashes of its paths on %s', (command, platform, words) => {
  expect(splitCommand(command, platform)).toEqual(words);
});
