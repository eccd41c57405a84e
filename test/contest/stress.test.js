import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { stress } from '../../src/entries/node.js';
import { heldTimers, scratchFolder, startTilelab, tilelab } from '../command.js';
import { needProgram } from '../skip.js';

const solution = (game, ...mistake) => [process.execPath, resolve('test/contest/solutions.js'), game, ...mistake];
const shell = (script) => ['sh', '-c', script];
/** In seconds, and longer than any test may take. */
const LIMIT = 500;
const argsOf = (flags, command) => {
  const [game, verb, ...rest] = flags.split(' ');
  return [game, verb, `--time-limit=${LIMIT}`, `--shrink-time=${LIMIT}`, ...rest, '--', ...command];
};

function stressJson(flags, command, options) {
  const { status, stdout } = tilelab(argsOf(`${flags} --json`, command), options);
  return { status, ...JSON.parse(stdout) };
}

/** A folder of tests, from their names and contents. */
function folderWith(files) {
  const folder = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(join(folder, name, '..'), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** Those of the processes listed in the folder's file `pids` that still run. */
function survivors(folder) {
  const pids = readFileSync(join(folder, 'pids'), 'utf8').trim().split('\n');
  const { stdout } = spawnSync('ps', ['-o', 'stat=,pid=', '-p', pids.join()], { encoding: 'utf8' });
  return stdout.split('\n').filter((line) => /^\s*[^Z\s]/.test(line));
}

test.for([
  ['2048', 'replay2048'],
  ['drops', 'drops'],
])('the %s baseline passes', ([game, name], context) => {
  needProgram('g++', context);
  const program = join(scratchFolder(), name);
  execFileSync('g++', ['-O2', '-o', program, `bench/baselines/${name}.cpp`]);
  const result = stressJson(`${game} stress --seed 5`, [program]);
  expect(result).toEqual({ status: 0, verdict: 'AC', seed: 5, runs: 300 });
});

test('a test with further tiles is answered, and a failure that needs them is kept whole', () => {
  const input = '4\n0\n2\nL 2 1 1\n+ 2 1 2\nL 2 4 4\n';
  const cwd = folderWith({ 'more.in': input });
  expect(stressJson('2048 stress --input more.in', shell('cat > /dev/null; echo 4'), { cwd }).verdict).toBe('AC');
  expect(stressJson('2048 stress --input more.in', solution('2048'), { cwd })).toMatchObject({
    status: 1,
    input,
    expected: '4\n',
    notes: expect.arrayContaining([expect.stringMatching(/^The judge would not give this input. On line 5, .*"\+"/)]),
  });
});

test('a wrong answer is shrunk, shown and saved', () => {
  const cwd = scratchFolder();
  const flags = '2048 stress --seed 1 --save-failure small.in';
  const { status, stdout } = tilelab(argsOf(flags, solution('2048', 'merges twice')), { cwd });
  const saved = readFileSync(join(cwd, 'small.in'), 'utf8');
  expect(status).toBe(1);
  expect(stdout).toMatch(/^WA \(wrong answer\) on run \d+, shape [a-z-]+, seed 1\n\nInput \(7 lines/);
  expect(stdout).toContain(`:\n${saved}\nExpected:\n${tilelab('2048 replay', { input: saved }).stdout}\nActual:\n`);
  expect(stdout).toContain('First difference, at line 1');
});

test('a blank line after the last answer is PE', () => {
  expect(stressJson('drops stress', solution('drops', 'blank line after the last'))).toMatchObject({
    status: 1,
    verdict: 'PE',
    shape: 'smallest',
    input: '1 0 2 0\n0\n',
    expected: '0\n0\n',
    actual: '0\n0\n\n',
    difference: { line: 3, expected: null, actual: '' },
    notes: [],
  });
});

test('a solution that expects spaced rows is told so, and passes with them', () => {
  const command = solution('drops', 'expects spaced rows');
  const { notes } = stressJson('drops stress --seed 1', command);
  expect(notes).toEqual([expect.stringMatching(/expects spaced rows.*--spaced/)]);
  expect(stressJson('drops stress --spaced --runs 4', command).verdict).toBe('AC');
});

test('a crash shows its cause and its standard error, with escapes spelled out', () => {
  const { stdout } = tilelab(argsOf('2048 stress', shell("echo 0; printf 'oh\\033[2J' > /dev/stderr; exit 3")));
  expect(stdout).toMatch(/^RE .*\n\nInput \(3 lines/);
  expect(stdout).toContain('Standard error:\noh\\u{1b}[2J\n\nThe solution exited with code 3.\n');
});

test('a failure that does not repeat is noted', () => {
  const cwd = folderWith({ 'a.in': '4\n0\n0\n' });
  const { notes } = stressJson('2048 stress --input a.in', shell('test -e ran && echo 0; touch ran'), { cwd });
  expect(notes).toEqual([expect.stringContaining('passed this input when run again')]);
});

test('a solution may open /dev/stdin and /dev/stdout, and gets its arguments untouched', () => {
  const command = [...shell('test "$1" = "* \\$HOME" && tail -n 1 /dev/stdin > /dev/stdout'), 'sh', '* $HOME'];
  expect(stressJson('2048 stress --shape no-moves --runs 3', command).verdict).toBe('AC');
});

describe("the user's own tests", () => {
  const [easy, hard] = ['4\n0\n0\n', '5\n4\n2 1 1\n2 1 2\n4 1 3\n8 5 5\n2\nL 2 3 3\nU 2 5 5\n'];

  test('each gets a verdict, in natural order, and the first failure is shrunk', () => {
    const cwd = folderWith({ 't/10.in': easy, 't/2.in': hard, 't/2.ans': '', 't/more/1.in': hard, 'last.txt': easy });
    const flags = '2048 stress --input t --input last.txt';
    const result = stressJson(flags, solution('2048', 'merges twice'), { cwd });
    expect(result).toMatchObject({ status: 1, verdict: 'WA', runs: 4, file: 't/2.in', expected: '4\n' });
    expect(result.input).toMatch(/^4\n3\n(.*\n){3}1\nL.*\n$/);
    expect(result.files.map(({ file, verdict }) => `${verdict} ${file}`)).toEqual([
      'WA t/2.in',
      'AC t/10.in',
      'WA t/more/1.in',
      'AC last.txt',
    ]);
  });

  test.each([
    ['4\r\n0\r\n0\r\n', 'CRLF'],
    ['\ufeff4\n0\n0\n', 'byte-order mark'],
  ])('a failure on the layout of %j alone is explained', (input, fault) => {
    const command = shell('read n; test "$n" = 4 && echo 0');
    const { notes } = stressJson('2048 stress --input -', command, { input });
    expect(notes.slice(1)).toEqual([expect.stringContaining('rewritten'), expect.stringContaining(fault)]);
  });

  test('spaced rows stay spaced while shrinking', () => {
    const input = '3 5 5 0\n1 2 3\n0 0 0\n4 4 4\n';
    const result = stressJson('drops stress --input -', shell('! grep -q "^[23] "'), { input });
    expect(result.input).toBe('2 0 2 0\n0 0\n0 0\n');
  });

  test('a bad one is reported before any run', () => {
    const cwd = folderWith({ 'a.in': easy, 'b.in': '4\n1\n3 1 1\n0\n' });
    const run = tilelab(argsOf('2048 stress --input .', ['touch', 'ran']), { cwd });
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^b.in:3: a tile must be/) });
    expect(existsSync(join(cwd, 'ran'))).toBe(false);
  });
});

describe('an unruly solution', () => {
  const run = (script, flags = '') => {
    const cwd = folderWith({ 'a.in': '4\n0\n0\n' });
    return {
      cwd,
      ...stressJson(`2048 stress --input a.in${flags}`, shell(script), { cwd, ...heldTimers(1000 * LIMIT) }),
    };
  };
  const sleeper = 'sleep 600 & echo $! >> pids';
  // The solution itself makes its time run out, once it has done its mischief.
  const timeIsUp = 'kill -USR2 $PPID';

  test('that never ends is stopped by the real clock', () => {
    expect(run('exec sleep 600', ' --time-limit 0.05').verdict).toBe('TLE');
  });

  test('that hangs is stopped with its children', async () => {
    const { cwd, verdict } = run(`trap '' TERM; echo $$ >> pids; ${sleeper}; ${timeIsUp}; wait`);
    expect(verdict).toBe('TLE');
    await expect.poll(() => survivors(cwd)).toEqual([]);
  });

  test('that leaves a child behind is judged without waiting for it', async () => {
    const { cwd, verdict } = run(`${sleeper}; echo 0`);
    expect(verdict).toBe('AC');
    await expect.poll(() => survivors(cwd)).toEqual([]);
  });

  const leaver = (redirections) =>
    `rm -f left; setsid sh -c "touch left; exec sleep 600" ${redirections} & echo $! >> pids; until test -e left; do sleep 0.01; done`;

  test.runIf(process.platform === 'linux').each([
    ['hangs', `${leaver('< /dev/null > /dev/null 2>&1')}; ${timeIsUp}; wait`, 'TLE'],
    ['ends', `${leaver('')}; echo 0`, 'AC'],
  ])('that %s loses even a child in another session', async (_, script, expected) => {
    const { cwd, verdict } = run(script);
    expect(verdict).toBe(expected);
    await expect.poll(() => survivors(cwd)).toEqual([]);
  });

  test('that floods either output is stopped, and little of it is kept', () => {
    const [out, error] = [run('yes'), run(`yes | head -c 20000000 >&2; ${timeIsUp}; yes >&2`)];
    expect([out.verdict, error.verdict]).toEqual(['WA', 'TLE']);
    expect(out.actual.length + error.stderr.length).toBeLessThan(10_000);
  });

  test('that never reads a large input is judged by its answer', () => {
    const flags = '2048 stress --shape largest --runs 1';
    expect(stressJson(flags, ['echo', '-1'])).toMatchObject({ verdict: 'WA', input: '4\n0\n0\n' });
  });

  test.each(['SIGINT', 'SIGHUP'])('is stopped at %s, and no file stays', async (signal) => {
    const cwd = scratchFolder();
    const args = argsOf('2048 stress', shell(`${sleeper}; touch started; wait`));
    const { child, ended } = startTilelab(args, { cwd, env: { TMPDIR: cwd } });
    await expect.poll(() => existsSync(join(cwd, 'started'))).toBe(true);
    child.kill(signal);
    expect(await ended).toMatchObject({ status: 130, stdout: '' });
    await expect.poll(() => survivors(cwd)).toEqual([]);
    expect(readdirSync(cwd)).toEqual(['pids', 'started']);
  });
});

test('an abort while shrinking gives the smallest failure so far', async () => {
  const controller = new AbortController();
  const onProgress = ({ stage }) => stage === 'shrinking' && controller.abort();
  const limits = { timeLimit: LIMIT, shrinkTime: LIMIT };
  const result = await stress({
    game: '2048',
    command: ['true'],
    seed: 1,
    ...limits,
    signal: controller.signal,
    onProgress,
  });
  expect(result).toMatchObject({ verdict: 'WA', notes: [expect.stringContaining('interrupted')] });
});

test.each([
  ['2048 stress', 'name the solution after --'],
  ['2048 stress -- no-such-program', 'cannot start "no-such-program": no such program'],
  ['2048 stress -- ./plain.sh', 'not an executable file'],
  ['2048 stress -- plain.sh', 'write ./plain.sh'],
  ['2048 stress --runs 0 -- true', '--runs'],
  ['2048 stress --time-limit 0 -- true', '--time-limit'],
  ['2048 stress --input absent.in -- true', 'absent.in: no such file'],
  ['2048 stress --input empty -- true', 'empty: this folder holds no .in file'],
  ['2048 stress --save-failure absent/a.in -- true', 'cannot write absent/a.in'],
  ['2048 stress --save-failure plain.sh -- sh ./plain.sh', 'would overwrite ./plain.sh'],
  ...(process.platform === 'linux' ? [['2048 stress -- ./script.py', 'has no #! line']] : []),
])('%s is a usage error', (args, cause) => {
  const cwd = folderWith({ 'plain.sh': '#!/bin/sh\n', 'empty/notes.txt': '' });
  writeFileSync(join(cwd, 'script.py'), 'print(0)\n', { mode: 0o755 });
  expect(tilelab(args, { cwd })).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(cause) });
});
