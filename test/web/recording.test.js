import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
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
