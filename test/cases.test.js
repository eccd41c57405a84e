// The case files through the library. cli/replay.test.js gives them to the command, many to a run.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import * as game2048 from '../src/entries/2048.js';
import * as drops from '../src/entries/drops.js';
import { CASES } from './cases.js';
import { refusal } from './command.js';

const ANSWERS = {
  2048: (bytes) => `${game2048.replay(bytes).score}\n`,
  drops: (bytes) => Array.from(drops.replay(bytes), drops.makeAnswer).join('\n'),
};

test.each(CASES.map((one) => [one.path, one]))('%s', (path, { game, answer, line, cause }) => {
  const replay = () => ANSWERS[game](readFileSync(path));
  if (cause) expect(refusal(replay)).toBe(`${line}: ${cause}`);
  else expect(replay()).toBe(answer);
});
