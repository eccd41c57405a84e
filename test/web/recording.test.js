import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { InputError, parseCases } from '../../src/entries/drops.js';
import { readRecording } from '../../src/web/jobs/recording.js';
import { refusal } from '../command.js';

function filesOf(game, kinds) {
  const paths = readdirSync(`test/cases/${game}`, { recursive: true }).filter((path) => kinds.test(path));
  return paths.map((path) => [game, path, readFileSync(`test/cases/${game}/${path}`)]);
}

const both = (kinds) => ['2048', 'drops'].flatMap((game) => filesOf(game, kinds));

test.each(both(/^(judge|typed|beyond).*\.in$/))('%s is told from the other game in %s', (game, _path, bytes) => {
  expect(readRecording(bytes).game).toBe(game);
});

test.each(both(/^bad.(?!nothing-but).*\.in$/))('%s gets its own error for %s', (game, _path, bytes) => {
  const error = refusal(() => readRecording(bytes));
  expect(error).toMatch(/^\d+: /);
  expect(error).toBe(refusal(() => readRecording(bytes, game)));
});

test('a file with no data, or with too much, is refused', () => {
  expect(refusal(() => readRecording(new Uint8Array(0)))).toMatch(/no data/);
  expect(refusal(() => readRecording(new Uint8Array(5_000_001)))).toMatch(/up to 5 MB/);
});

const GOOD = {
  unspaced: '4 9 5 1\n1000\n0000\n0000\n0004\n3 3\n',
  spaced: '4 9 5 1\n4 1 0 0\n4 0 0 0\n1 0 0 0\n0 0 0 4\n3 3\n',
};
const MISTAKES = {
  'a blob too large': (text) => text.replace('4\n3 3', '7\n3 3'),
  'a click outside': (text) => text.replace('3 3', '4 4'),
  'a missing click': (text) => text.replace('3 3\n', ''),
  'a missing row': (text) => text.replace(/\n.*/, ''),
  'a bad first line': (text) => text.replace('9 5', '9 x'),
};

test.each(Object.keys(MISTAKES))('the cases around ones with %s are read as they would be alone', (mistake) => {
  for (const good of Object.values(GOOD)) {
    const bad = MISTAKES[mistake](good);
    const text = `${good}${bad}# rules arcade\n\n${good}Fourth\n${bad}${bad}${good}`.replaceAll('\n', '\r\n');
    const { cases } = readRecording(new TextEncoder().encode(text));
    const [alone] = parseCases(good);
    const [error, arcade] = [expect.any(InputError), { ...alone, rules: 'arcade' }];
    expect(cases).toEqual([alone, error, arcade, error, error, arcade]);
    expect(`${cases[1].line}: ${cases[1].message}`).toBe(refusal(() => parseCases(text)));
  }
});
