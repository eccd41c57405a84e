import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseNetworkFile } from '../../src/2048/bots/network/file.ts';
import { resolveBots } from '../../src/2048/external/node/modules.ts';
import { hint, makeSession, parseNetwork, record, study as studyHere, trace } from '../../src/entries/2048.ts';
import { makeJob, parseJob } from '../../src/study/games/node/redis/jobs.ts';
import { checkRow, rowOf } from '../../src/study/games/setup.ts';
import { heldTimers, scratchFolder, startTilelab, tilelab } from '../command.js';

// Threads run the built library.
const { learn, loadBot, study } = await import('../../dist/lib/node.js');

const STORED = 'test/stored/network-format-1.net';
const SAVE_MILLISECONDS = 10_000;
const movesIn = (path) => parseNetworkFile(readFileSync(path)).network.movesLearned;

test('on one thread a seed gives the same file, and another run carries on from it', async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((name) => join(scratchFolder(), `${name}.net`));
  const settings = { size: '2x3', spawn: '4:1', newTiles: 2, moves: 100_000, seed: 5 };
  const first = await learn({ ...settings, out: a }, { threads: 1 });
  await learn({ ...settings, out: b }, { threads: 1 });
  await learn({ ...settings, out: c, seed: 6 }, { threads: 1 });
  expect([b, c].map((path) => readFileSync(path).equals(readFileSync(a)))).toEqual([true, false]);
  expect(first.moves - settings.moves).toSatisfy((extra) => extra >= 0 && extra < 16);
  expect(first.curve).toHaveLength(20);
  expect(first.curve.at(-1).scoreMean).toBeGreaterThan(first.curve[0].scoreMean);

  const second = await learn({ from: a, out: a, moves: 100_000, seed: 5 }, { threads: 2 });
  expect(second).toMatchObject({ rows: 2, columns: 3, spawn: '4:1', newTiles: 2, partial: false });
  expect(second.curve[0].scoreMean).toBeGreaterThan(first.curve[0].scoreMean);
  expect(movesIn(a)).toBe(first.moves + second.moves);
});

test.each([
  [{ size: '5x13' }, 'at most 64 cells, but 5x13 has 65'],
  [{ out: 'a.json' }, 'must end in .net'],
  [{ out: 'no/such/folder/a.net' }, 'cannot write no/such/folder/a.net'],
  [{ seconds: 1, moves: 1 }, 'give seconds or moves, not both'],
  [{ seconds: 0 }, 'above 0'],
  [{ from: 'package.json' }, 'cannot carry on from package.json: this is not a network'],
  [{ from: STORED, size: 3 }, 'is meant for a 2x2 field, not for 3x3'],
  [{ from: STORED, spawn: '2:1' }, 'learned with 1 new tile a move at odds 2:0.9,4:0.1, not with'],
])('%o is refused before the work', async (settings, message) => {
  const folder = scratchFolder();
  await expect(learn({ out: join(folder, 'a.net'), ...settings })).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});

test('the command saves as it runs, and again at Ctrl-C', async () => {
  const out = join(scratchFolder(), 'a.net');
  const flags = ['--size', '2x3', '--moves', '100,000,000', '--threads', '1', '--out', out];
  const { child, output, ended } = startTilelab(['2048', 'learn', ...flags], heldTimers(SAVE_MILLISECONDS));
  await expect.poll(() => output.stderr).toContain('moves: mean score');
  expect(existsSync(out)).toBe(false);
  child.kill('SIGUSR2');
  await expect.poll(() => existsSync(out)).toBe(true);
  expect(movesIn(out)).toBeGreaterThanOrEqual(5_000_000);
  child.kill('SIGINT');
  const { status, stdout, stderr } = await ended;
  expect(status).toBe(130);
  expect(stderr).toContain(`interrupted; carry on with --from ${out}\n`);
  expect(stdout).toContain(`Learned 2x3 from ${movesIn(out).toLocaleString('en-US')} moves`);
});

test('threads play a network as this thread does, at each depth, from one copy of its weights', async () => {
  const names = [STORED, `${STORED}:2`, `${STORED}:3~0.2`];
  const settings = { size: 2, goal: null, games: 600, seed: 3 };
  const scoresOf = ({ results }) => results.map(({ bot, score }) => [bot, score.mean]);
  const bots = names.map((name) => parseNetwork(readFileSync(STORED), name));
  expect(scoresOf(await study({ ...settings, bots: names }, { threads: 2 }))).toEqual(
    scoresOf(await studyHere({ ...settings, bots })),
  );
  const [one, other] = await resolveBots(names);
  expect(one.network.memory).toBe(other.network.memory);
  await expect(loadBot('missing.net:2')).rejects.toThrow('cannot load the bot missing.net: ');
});

test("a worker with a copy of the file plays the job's depth, not its own", async () => {
  const copy = join(scratchFolder(), 'copy.net');
  writeFileSync(copy, readFileSync(STORED));
  const [asked, held] = await resolveBots([STORED, `${copy}:3`]);
  const row = checkRow({ size: 2 }, asked);
  const { setup } = parseJob(makeJob('a', { setup: row.setup, seed: 1, first: 0, count: 1, listGames: false }), [held]);
  const rate = ({ bot, rules }) =>
    bot.createRater(rules)({
      board: [
        [2, 4],
        [0, 8],
      ],
    });
  expect(rate(rowOf(setup, [held]))).toEqual(rate(row));
});

test('hint and review speak in expected points', async () => {
  const out = join(scratchFolder(), 'a.net');
  await learn({ size: 3, moves: 300_000, seed: 1, out }, { threads: 1 });
  const bot = parseNetwork(readFileSync(out));
  const game = record({ size: 3, bot: 'greedy', goal: null, seed: 2, game: 0 });
  const { board: before } = [...trace(makeSession(game))].at(-4).position;
  const input = makeSession({ board: before, moves: game.moves.slice(-3) });
  const { mistakes } = JSON.parse(
    tilelab(['2048', 'review', '--bot', out, '--seed', '1', '--threads', '1', '--json'], { input }).stdout,
  );
  expect(mistakes.some(({ points }) => points > 0)).toBe(true);
  for (const { board, played, points } of mistakes) {
    const { move, values } = hint(board, { bot });
    expect(points).toBe(Math.round(values[move] - values[played]));
  }
  expect(tilelab(`2048 hint --bot ${STORED}:2`, { input: '2 4\n. 8' }).stdout).toContain(
    `Points that ${STORED}:2 expects`,
  );
});

test('a network that is replaced is kept as a copy, from which learning carries on', async () => {
  const out = join(scratchFolder(), 'a.net');
  const run = (settings) => learn({ out, moves: 1000, ...settings }, { threads: 1 });
  await run({ size: '2x3' });
  const old = readFileSync(out);
  await run({ size: 2 });
  expect(await run({ from: `${out}.bak` })).toMatchObject({ rows: 2, columns: 3 });
  expect(old.equals(readFileSync(`${out}.bak`))).toBe(true);
  expect(await run({ from: `${out}.bak2` })).toMatchObject({ rows: 2, columns: 2 });
  const both = await Promise.allSettled([run({ from: out }), run({ from: out })]);
  expect(both[1].reason.message).toContain('another run is learning into');
});

test('a file that is put in its place while it learns is left alone, and the network goes beside it', async () => {
  const out = join(scratchFolder(), 'a.net');
  await learn({ out, size: 2, moves: 1000 }, { threads: 1, onPoint: () => writeFileSync(out, 'notes') });
  expect([readFileSync(out, 'utf8'), movesIn(`${out}.bak`) >= 1000]).toEqual(['notes', true]);
});
