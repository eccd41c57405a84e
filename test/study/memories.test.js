import { expect, onTestFinished, test, vi } from 'vitest';
import { GeneralField } from '../../src/2048/engine/general/general-field.js';
import { choosePlayout } from '../../src/2048/playout/choose.js';
import { SinglePlayout } from '../../src/2048/playout/single.js';
import { withMemories } from '../../src/core/kernel.js';
import { createShardPlayer, study } from '../../src/entries/2048.js';
import { checkRow } from '../../src/study/games/setup.js';

const BOTS = ['random', 'greedy~0.1', 'expectimax:1', 'expectimax:3', 'human:expert', 'human:9000-50000'];

test('studies of any number of rows take three WebAssembly memories at most', async () => {
  const memories = new Set();
  const { Instance } = WebAssembly;
  const watching = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function start(module, imports) {
    const instance = new Instance(module, imports);
    memories.add(imports?.env?.memory ?? instance.exports.memory);
    return instance;
  });
  onTestFinished(() => watching.mockRestore());
  for (const bot of BOTS) await study({ sizes: [3, 4, 5, 6, 20, 70], bots: [bot], games: 6, maxMoves: 3, seed: 1 });
  expect(watching.mock.calls.length).toBeGreaterThanOrEqual(6 * BOTS.length);
  expect(memories.size).toBeLessThanOrEqual(3);
});

test.each(BOTS)('%s plays the same games on memories that hold what others left', (bot) => {
  const outcomesOf = (playout) => {
    const values = [];
    for (const outcomes of playout.play({ seed: 5, first: 0, count: 2 }))
      values.push(...outcomes.values.subarray(0, 5 * outcomes.games));
    return values;
  };
  const memories = [0, 1].map(() => new WebAssembly.Memory({ initial: 200 }));
  for (const given of [{ size: 4 }, { size: 4, spawn: '2:0.5,8:0.5' }, { size: 7, newTiles: 3 }, { size: 300 }]) {
    const row = checkRow({ ...given, maxMoves: given.size > 7 ? 3 : 40 }, bot);
    const expected = outcomesOf(new SinglePlayout(row.rules, row.bot, new GeneralField(row.rules)));
    for (const { buffer } of memories) new Uint8Array(buffer).fill(0xa7);
    expect(outcomesOf(withMemories(memories, () => new SinglePlayout(row.rules, row.bot)))).toEqual(expected);
    if (!row.bot.people) continue;
    for (const { buffer } of memories) new Uint8Array(buffer).fill(0xa7);
    const chosen = withMemories(memories, () => new (choosePlayout(row.rules, row.bot, 16))(row.rules, row.bot));
    expect(outcomesOf(chosen)).toEqual(expected);
  }
});

test('shards that one thread plays at once do not share memories', async () => {
  const settings = { sizes: [4, 5], bots: ['expectimax:2', 'greedy'], games: 12, goal: 1024, seed: 2 };
  const { results } = await study(settings, { runner: { capacity: 4, play: createShardPlayer() } });
  expect(results).toEqual((await study(settings)).results);
});
