import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { INTERRUPTED, scratchFolder, tilelab } from '../command.js';

test('a campaign prints levels that rate reads, and writes its files', () => {
  const cwd = scratchFolder();
  const { stdout } = tilelab('drops campaign --levels 2 --size 3 --seed 4 --json --out c.json --out c.HTML', { cwd });
  const lines = stdout.trim().split('\n');
  const levels = lines.map((line) => JSON.parse(line));
  expect(JSON.parse(readFileSync(join(cwd, 'c.json'), 'utf8'))).toMatchObject({ format: 1, levels });
  expect(readFileSync(join(cwd, 'c.HTML'), 'utf8')).toContain('--levels 2 --clear-rate 10%-95% --size 3');
  const { clearRate, clicks, tank } = levels[1];
  const rating = tilelab('drops rate --seed 4 --json', { input: lines[1] }).stdout;
  expect(JSON.parse(rating)).toMatchObject({ clearRate, clicks, tank });
});

test('Ctrl-C stops a campaign', () => {
  const stderr = 'interrupted before the campaign was made\n';
  expect(tilelab('drops campaign --seed 1', INTERRUPTED)).toMatchObject({ status: 130, stdout: '', stderr });
});

test('a file of another kind is refused before the work', () => {
  const stderr = expect.stringContaining('must end in .json or .html');
  expect(tilelab('drops campaign --out c.csv')).toMatchObject({ status: 2, stderr });
});
