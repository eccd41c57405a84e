import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { INTERRUPTED, scratchFolder, tilelab } from '../command.js';

const HARD = `${'1'.repeat(19)}\n`.repeat(19);
const NO_LIMIT = '--max-seconds 1000';
const solved = (flags, input) =>
  JSON.parse(tilelab(`drops solve --json ${NO_LIMIT} ${flags}`.trim(), { input }).stdout);

describe('drops solve', () => {
  test('shows each click, and what it assumed', () => {
    expect(tilelab('drops solve', { input: '03\n04\n' })).toMatchObject({
      status: 0,
      stderr: '',
      stdout: expect.stringMatching(
        /^arcade rules, burst size 5, tank 10\n.*count from 0.*\[\d\].*1\. Click row \d, column 1: tank 9\n.*\[4\].*2\. Click row \d, column 1: tank 9\n.*optimal: 2 clicks.*Proved: no clearing takes fewer clicks\.\n$/s,
      ),
    });
  });

  test('clicks an empty cell, unless told not to, and then says so in the status line', () => {
    const input = '0430 1202 2444 4044';
    expect(tilelab('drops solve', { input }).stdout).toMatch(/\[\.\].*optimal: 2 clicks/s);
    const { stdout } = tilelab('drops solve --blob-clicks-only', { input });
    expect(stdout).toMatch(/^optimal: 3 clicks.*only among clicks on blobs/m);
  });

  test('prints JSON', () => {
    expect(solved('--rules judge --objective tank', '00\n30')).toEqual({
      status: 'optimal',
      board: [
        [0, 0],
        [3, 0],
      ],
      clicks: [
        [1, 0],
        [1, 0],
      ],
      tank: 998,
      bound: 998,
      rules: 'judge',
      burst: 5,
      startTank: 1000,
      objective: 'tank',
      blobClicksOnly: false,
      dependsOnTies: false,
    });
    expect(solved('--tank 0', '0')).toMatchObject({ status: 'optimal', clicks: [], tank: 0, bound: 0 });
  });

  test("lets flags override a board's settings", () => {
    const input = '# rules judge, burst 7, tank 3\n6';
    expect(solved('', input)).toMatchObject({ rules: 'judge', burst: 7, startTank: 3, tank: 2 });
    expect(solved('--rules arcade --burst 8 --tank 5', input)).toMatchObject({ rules: 'arcade', burst: 8, tank: 4 });
  });

  test('answers no with exit code 1', () => {
    expect(tilelab('drops solve', { input: 'tank 3\n1' })).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/impossible: a tank of 3 .*A tank of 4 would do, and no smaller one\.\n$/),
    });
    expect(solved('--tank 3', '1')).toMatchObject({ status: 'impossible', clicks: [], bound: null, enoughTank: 4 });
  });

  test('gives the best so far at its time limit', () => {
    // However late the first step ends, it has found a clearing, and no machine proves this one best.
    const { status, stdout } = tilelab('drops solve --rules judge --max-seconds 0.1', { input: HARD });
    expect(status).toBe(0);
    expect(stdout).toMatch(/best-found: \d+ clicks.*fewer than \d+ clicks/);
  });

  test('gives the best so far on Ctrl-C', () => {
    const { status, stdout } = tilelab(`drops solve --rules judge ${NO_LIMIT} --json`, { ...INTERRUPTED, input: HARD });
    expect(status).toBe(130);
    expect(JSON.parse(stdout).status).toBe('best-found');
  });

  test.each([
    ['123\n12\n123', /^board.txt:2: the row "12" has 2 cells/],
    ['12\n\n15', /^board.txt:3: .*below the burst size 5, not 5/],
  ])('names the line and the cause in %j', (text, message) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'board.txt'), text);
    const stderr = expect.stringMatching(message);
    expect(tilelab('drops solve board.txt', { cwd })).toMatchObject({ status: 2, stdout: '', stderr });
  });
});

describe('drops level', () => {
  test.each(['', ' --json'])('prints%s what solve reads', (json) => {
    const { stdout, status } = tilelab(
      `drops level --clicks 4 --size 5 --burst 4 --tank 3 --seed 9 ${NO_LIMIT}${json}`,
    );
    expect(status).toBe(0);
    expect(solved('', stdout)).toMatchObject({ status: 'optimal', bound: 4, rules: 'arcade', burst: 4, startTank: 3 });
  });

  test('reports the seed that it drew', () => {
    const { stdout, stderr } = tilelab('drops level --clicks 2');
    expect(stdout).toMatch(/^# rules arcade, burst 5, tank 10\n(\d{6}\n){6}$/);
    expect(tilelab(`drops level --clicks 2 --seed ${/^seed (\d+)/.exec(stderr)[1]}`).stdout).toBe(stdout);
  });

  test.each([
    ['--clicks 30', /none takes more than 21/],
    ['--clicks 4 --size 2 --burst 2 --max-seconds 0.1', /no 2x2 level of 4 clicks was found in 0.1 seconds/],
  ])('says so when %s has no level', (flags, message) => {
    const stderr = expect.stringMatching(message);
    expect(tilelab(`drops level --seed 1 ${flags}`)).toMatchObject({ status: 1, stdout: '', stderr });
  });
});

test.each(['solve --burst 11', 'solve --objective score', 'solve --max-seconds 0', 'level --clicks 0'])(
  '%s is refused by name',
  (args) => {
    const stderr = expect.stringContaining(args.split(' ')[1]);
    expect(tilelab(`drops ${args}`)).toMatchObject({ status: 2, stderr });
  },
);
