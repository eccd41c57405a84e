import { readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { describe, expect, test } from 'vitest';
import {
  createRandom,
  createShardPlayer,
  legalMoves,
  makeCsvReport,
  makeHtmlReport,
  makeSession,
  makeTextReport,
  record,
  replay,
  study,
} from '../../src/entries/2048.js';

const only = async (settings) => (await study({ seed: 1, goal: null, ...settings })).results[0];

/** `otherGames` is the size of the sample behind a published figure. */
function expectMean({ mean, sd }, games, known, otherGames = Infinity) {
  expect(Math.abs(mean - known)).toBeLessThan(4 * sd * Math.sqrt(1 / games + 1 / otherGames));
}

describe('agrees with known figures', () => {
  test('the exact means of random play on 2x2', async () => {
    const { score, moves, games } = await only({ sizes: '2', bots: ['random'], games: 2_000_000 });
    expectMean(score, games, 19.65654);
    expectMean(moves, games, 5.600723);
  });

  // From 500,000 games each, at github.com/qpwoeirut/2048-solver.
  test.each([
    ['random', 1094.67, 118.37, [277_281, 39_266, 92]],
    ['ordered', 2292.51, 206.9, [431_056, 237_730, 12_834]],
  ])('%s play on 4x4', async (bot, meanScore, meanMoves, reached) => {
    const { score, moves, games, tiles } = await only({ sizes: '4', bots: [bot], games: 200_000 });
    expectMean(score, games, meanScore, 500_000);
    expectMean(moves, games, meanMoves, 500_000);
    for (const [at, count] of reached.entries()) {
      const share = count / 500_000;
      const mean = tiles.find(({ tile }) => tile === 128 << at).rate.value;
      expectMean({ mean, sd: Math.sqrt(share * (1 - share)) }, games, share, 500_000);
    }
  });
});

test("a seed's games are those of the stored study", async () => {
  // If this fails, users' seeds have changed their meaning: that needs a new ENGINE.
  const stored = JSON.parse(readFileSync('test/stored/study-format-1.json', 'utf8'));
  const bots = ['random', 'greedy', 'ordered~0.1', 'expectimax:2'];
  const fresh = await study({
    sizes: '3,4x5,17',
    bots,
    games: 6,
    seed: 7,
    goal: 256,
    maxMoves: 200,
    wantWin: '50%-100%',
  });
  const results = stored.results.map((result) => ({ ...result, newTiles: 1 }));
  // The stored study calls fits of 6 games firm, and does not mark those with capped games.
  const fits = stored.fits.map((fit) => {
    const { capped } = stored.results.find(({ rows, bot }) => rows === fit.rows && bot === fit.bot);
    return { ...fit, match: 'borderline', newTiles: 1, lowerBound: (capped > 0 && fit.winRate.value < 1) || undefined };
  });
  expect(JSON.stringify({ ...fresh, timing: stored.timing })).toBe(JSON.stringify({ ...stored, results, fits }));
  expect(makeTextReport(stored)).toContain('17x17  expectimax:2');
  for (const make of [makeTextReport, makeCsvReport]) expect(make({ ...stored, fits })).toBe(make(fresh));
});

test('every listed game can be recorded and replayed', async () => {
  const settings = {
    sizes: '2x3,5,20',
    bots: ['greedy~0.2', 'expectimax:1'],
    spawns: ['2:0.5,16:0.5'],
    startTiles: 3,
    goal: 512,
    maxMoves: 90,
  };
  const listed = [];
  const { results } = await study(
    { ...settings, games: 25, seed: 3 },
    { onGames: (row, games) => listed.push(...games.map((game) => [row, game])) },
  );
  expect(listed).toHaveLength(150);
  expect(new Set(listed.map(([, { ending }]) => ending))).toEqual(new Set(['won', 'lost', 'capped']));
  for (const [row, { game, score, moves, topTile }] of listed) {
    expect(replay(makeSession(record({ ...results[row], seed: 3, game })))).toMatchObject({ score, moves, topTile });
  }
});

test('results do not depend on the order in which shards end', async () => {
  const settings = { sizes: '3,4', games: 3000, seed: 5, goal: 128 };
  const random = createRandom(1);
  const play = createShardPlayer();
  const shuffling = async (shard) => {
    const result = await play(shard);
    await new Promise((resume) => setTimeout(resume, random.below(15)));
    return { ...result, seconds: random() / 2 };
  };
  expect((await study(settings, { runner: { capacity: 7, play: shuffling } })).results).toEqual(
    (await study(settings)).results,
  );
});

test('while game 0 is out nothing counts, and only a few shards run ahead', async () => {
  const play = createShardPlayer();
  let shards = 0;
  let playing = 0;
  const stuck = (shard) => {
    if (shards++ === 0) return new Promise(() => {});
    playing++;
    return play(shard).finally(() => playing--);
  };
  // Two reports in a row with nothing played between them show that the study has come to rest.
  const controller = new AbortController();
  let restingAt;
  const onProgress = () => {
    if (restingAt === shards || shards > 12) controller.abort();
    restingAt = playing === 0 ? shards : undefined;
  };
  const stopped = await study(
    { sizes: '2', bots: ['random'], games: 1e9 },
    { runner: { capacity: 2, play: stuck }, signal: controller.signal, onProgress },
  );
  expect(stopped).toMatchObject({ partial: true, results: [{ games: 0, winRate: null, score: null, tiles: [] }] });
  expect(shards).toBeLessThanOrEqual(12);
  expect(await makeHtmlReport(stopped, parseHTML('<html></html>').document)).toContain('PARTIAL');
});

test('a few long games are spread over the threads', async () => {
  const play = createShardPlayer();
  const counts = [];
  const slow = async (shard) => {
    counts.push(shard.count);
    return { ...(await play(shard)), seconds: 0.1 * shard.count };
  };
  await study({ sizes: '4', bots: ['random'], games: 20 }, { runner: { capacity: 4, play: slow } });
  expect(Math.max(...counts)).toBeLessThanOrEqual(5);
});

test('capped games are counted apart, and make the means lower bounds', async () => {
  const capped = await study({ sizes: '8', bots: ['random'], games: 10, maxMoves: 50 });
  expect(capped.results[0]).toMatchObject({
    won: 0,
    lost: 0,
    capped: 10,
    lowerBound: true,
    moves: { mean: 50 },
    movesToGoal: null,
  });
  expect(makeTextReport(capped)).toMatch(/≥ 50 .*≥ \d+/);
});

describe('fits', () => {
  const fitsFor = async (wishes, games = 4000) =>
    (await study({ sizes: '3,4', bots: ['random'], games, seed: 1, ...wishes })).fits;

  test('try each tile as the goal, and agree with a study of that goal', async () => {
    const fits = await fitsFor({ wantWin: '40%-70%', wantMoves: [50, 200] });
    const { winRate, movesToGoal } = await only({ sizes: '4', bots: ['random'], games: 4000, goal: 128 });
    const { mean, low, high } = movesToGoal;
    expect(fits).toEqual([
      {
        newTiles: 1,
        rows: 4,
        columns: 4,
        bot: 'random',
        spawn: '2:0.9,4:0.1',
        goal: 128,
        winRate,
        movesToGoal: { mean, low, high },
        match: 'yes',
      },
    ]);
  });

  test('are borderline where only the estimate fits', async () => {
    expect(await fitsFor({ wantWin: [0.3, 0.8], wantMoves: '50-200' }, 12)).toMatchObject([
      { goal: 128, match: 'borderline' },
    ]);
  });

  test('name the nearest where nothing fits', async () => {
    expect(await fitsFor({ wantWin: '60-70%', wantMoves: '100-110' })).toMatchObject([
      { rows: 4, goal: 128, match: 'nearest' },
    ]);
  });
});

test("a bot's name stays text in HTML, in a spreadsheet and in the command", async () => {
  const name = `=1+1,"<img src=x>'$(id)`;
  const named = await study({
    sizes: '3',
    bots: [{ name, play: (position) => legalMoves(position)[0] }],
    games: 9,
    goal: 32,
    wantWin: '0-1',
  });
  const { document } = parseHTML(await makeHtmlReport(named, parseHTML('<html></html>').document));
  expect(document.querySelectorAll('img, script')).toHaveLength(0);
  for (const layout of ['usual', 'narrow']) expect(document.querySelectorAll(`.${layout} svg`)).toHaveLength(4);
  expect(document.querySelector('li').textContent).toBe(name);
  expect(makeCsvReport(named)).toContain(`\n3,3,"'=1+1,""<img src=x>'$(id)",`);
  expect(named.command).toContain(`--bots '=1+1,"<img src=x>'\\''$(id)'`);
});

test('a study that fails hands over the games that it had finished, and then rejects', async () => {
  const play = createShardPlayer();
  const runner = { capacity: 1, play: (shard) => (shard.first > 0 ? Promise.reject(new Error('gone')) : play(shard)) };
  const settings = { sizes: '3', bots: ['random'], seed: 1 };
  let partial;
  const onFailure = (soFar) => (partial = soFar);
  await expect(study({ ...settings, games: 1e9 }, { runner, onFailure })).rejects.toThrow('gone');
  const { results } = await study({ ...settings, games: partial.results[0].games });
  expect(partial).toMatchObject({ partial: true, results });
});
