import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { VERBS } from '../../src/cli/verbs.js';
import { CASES } from '../cases.js';
import { CLI, scratchFolder, startTilelab, tilelab } from '../command.js';

const jsonLines = (text) =>
  text
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

describe.each([
  ['2048', ''],
  ['drops', '\n'],
])('the %s case files', (game, separator) => {
  const cases = CASES.filter((one) => one.game === game);

  test('get their answers', () => {
    const good = cases.filter(({ answer }) => answer);
    expect(tilelab([game, 'replay', ...good.map(({ path }) => path)])).toMatchObject({
      status: 0,
      stdout: good.map(({ answer }) => answer).join(separator),
    });
  });

  test('are refused with the file, the line and the cause', () => {
    const bad = cases.filter(({ cause }) => cause);
    expect(bad.map(({ path }) => tilelab([game, 'replay', path]))).toMatchObject(
      bad.map(({ path, line, cause }) => ({ status: 2, stderr: `${path}:${line}: ${cause}\n` })),
    );
  });
});

test('reads several files, with - for standard input', () => {
  expect(tilelab('2048 replay examples/2048.in -', { input: '2 2 2 1 1 2 1 2 1 L 2 2 2' }).stdout).toBe('16\n4\n');
  expect(tilelab('drops replay - examples/drops.in', { input: '1 1 5 0 3' }).stdout).toMatch(/^1\n3\n\n8\n/);
});

test.each(['2048', 'drops'])('a %s trace ends with the usual answer', (game) => {
  const run = (flags) => tilelab(`${game} replay examples/${game}.in${flags}`).stdout;
  expect(run(' --trace').endsWith(`\n\n${run('')}`)).toBe(true);
  expect(jsonLines(run(' --trace --json')).at(-1)).toEqual(JSON.parse(run(' --json')));
});

test('--rules arcade pays the bonus', () => {
  const { stdout } = tilelab('drops replay --json --rules arcade', { input: '2 3 5 1\n44\n44\n0 0\n' });
  expect(stdout).toBe('{"tank":4,"board":[[0,0],[0,0]]}\n');
});

test('prints the answers before a bad case, and notes titles once', () => {
  const run = tilelab('drops replay', { input: 'One\n1 1 5 0\n3\nTwo\n1 1 5 0\n7\n' });
  expect(run).toMatchObject({ status: 2, stdout: '1\n3\n' });
  expect(run.stderr).toMatch(/^<stdin>:6: a cell must hold .*\nnote: skipped the title "One" and 1 more .*\n$/);
});

test.each([
  ['2048 replay nowhere.in', 'nowhere.in: no such file or folder\n'],
  ['drops replay test', 'test: this is a folder, not a file\n'],
  [['drops', 'replay', process.execPath], `${process.execPath}: this is not a text file`],
  ['drops replay --rules flash', '--rules'],
  ['2048 replay --fast', '--fast'],
  ['chess', "unknown command 'chess'"],
])('%s is refused', (args, message) => {
  expect(tilelab(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
});

test.each(Object.keys(VERBS))('the help of %s ends with an example', (verb) => {
  expect(tilelab(`${verb} --help`)).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(`\nExample:\n  .*tilelab ${verb}.*\n$`),
  });
});

test('a closed pipe ends the run quietly', () => {
  const file = join(scratchFolder(), 'many.in');
  writeFileSync(file, '1 1 5 0\n3\n'.repeat(200_000));
  const script = 'set -o pipefail; "$0" "$1" drops replay "$2" | head -1';
  const run = spawnSync('bash', ['-c', script, process.execPath, CLI, file], { encoding: 'utf8' });
  expect(run).toMatchObject({ status: 0, stdout: '1\n', stderr: '' });
});

test('answers a case before the input has ended', async () => {
  const { child, output, ended } = startTilelab('drops replay');
  child.stdin.write('1 1 5 1\n3\n0 0\n');
  await expect.poll(() => output.stdout).toBe('0\n4\n');
  child.stdin.end();
  expect((await ended).status).toBe(0);
});
