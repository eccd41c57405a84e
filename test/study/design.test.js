import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseHTML } from 'linkedom';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  createShardPlayer,
  design,
  legalMoves,
  makeCsvReport,
  makeHtmlReport,
  makeTextReport,
  parsePlayer,
  parseReport,
  study,
} from '../../src/entries/2048.js';
import { INTERRUPTED, refusal, scratchFolder, tilelab } from '../command.js';

const UNHURRIED = { seed: 5, maxSeconds: Infinity };
const TWO_BOTS = {
  want: ['random win=30%-60% moves=40-130', 'ordered win=80%-100%'],
  sizes: '3-5',
  goals: '32-512',
  newTiles: '1-2',
  ...UNHURRIED,
};
const nameOf = ({ rows, columns, newTiles, goal }) => `${rows}x${columns} ${newTiles} ${goal}`;
const gamesIn = (shards) => shards.reduce((sum, { count }) => sum + count, 0);
const oneLine = (text) => text.replace(/\s+/g, ' ');

/** A runner that notes every shard, and may act on it first. */
function watched(before = () => {}, capacity = 1, ownBots = []) {
  const [play, shards] = [createShardPlayer(ownBots), []];
  const runner = {
    capacity,
    async play(shard, options) {
      await before(shard, shards.push(shard));
      return play(shard, options);
    },
  };
  return { runner, shards };
}

test('the progress of a search that needs little work still rises steadily to its end', async () => {
  const shares = [];
  await design(TWO_BOTS, { onProgress: ({ share }) => shares.push(share) });
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeGreaterThan(0.9);
  expect(Math.max(...shares.slice(1).map((share, at) => share - shares[at]))).toBeLessThan(0.35);
});

test('rules that nobody wins do not pass for the nearest to a wanted length', async () => {
  const want = ['random win=90%-100% moves=130-140', 'greedy win=0-1%'];
  const { designs } = await design({ want, sizes: 4, goals: '128-4096', newTiles: 1, ...UNHURRIED });
  expect(designs[0].players[0].winRate.value).toBeGreaterThan(0);
});

test('rules that nobody wins come last, are never firm, and need a possible goal', async () => {
  const found = await design({ want: 'greedy win=0-10%', sizes: 4, goals: '512-8192', newTiles: 1, ...UNHURRIED });
  expect(found.designs[0]).toMatchObject({ goal: 512, match: 'yes' });
  expect(found.designs.at(-1)).toMatchObject({ match: 'borderline', players: [{ winRate: { value: 0 } }] });
  expect(makeTextReport({ ...found, designs: found.designs.slice(-1) })).toContain('Nobody won');
  await expect(design({ want: 'greedy win=0-10%', sizes: 3, goals: 2048 })).rejects.toThrow('possible on the field');
});

test("the other styles make the player's random moves too", async () => {
  const found = await design({ want: 'human:casual~1 win=30-70', sizes: 3, goals: 64, newTiles: 1, ...UNHURRIED });
  const [{ winRate, band }] = found.designs[0].players;
  expect(Math.abs(band.high - winRate.value)).toBeLessThan(0.1);
  expect(oneLine(makeTextReport(found))).toContain('8,000 points on the classic 4x4 game without those moves');
});

test('a fitted player has no band beyond the built-in skills, and its report says what it rests on', async () => {
  const stored = JSON.parse(readFileSync('test/stored/player-format-1.json', 'utf8'));
  const bot = parsePlayer(JSON.stringify({ ...stored, classicScore: 1100, finishedGames: 3 }));
  const found = await design({ want: { bot, win: '0-1' }, sizes: 2, goals: 8, newTiles: 1, ...UNHURRIED });
  expect(found.designs[0].players[0].band).toBeNull();
  expect(oneLine(makeTextReport(found))).toContain('rests on 3 finished games, too few');
});

test('a search that is stopped before any design leaves an earlier result alone', () => {
  const cwd = scratchFolder();
  const earlier = readFileSync('test/stored/design-format-1.json', 'utf8');
  writeFileSync(join(cwd, 'd.json'), earlier);
  const { status } = tilelab(['2048', 'design', '--want', 'human:expert win=35-60', '--out', 'd.json'], {
    cwd,
    ...INTERRUPTED,
  });
  expect([status, readFileSync(join(cwd, 'd.json'), 'utf8')]).toEqual([130, earlier]);
});

describe('a design for two bots', async () => {
  const { runner, shards } = watched();
  const found = await design(TWO_BOTS, { runner });

  test('names just the rules that fit in a study of them all', async () => {
    const all = { sizes: '3,3x4,3x5,4,4x5,5', newTiles: '1-2', bots: ['random', 'ordered'], goal: 512, games: 3000 };
    const { results } = await study({ ...all, seed: 99 });
    const fitting = (margin) =>
      results.flatMap((result, at) =>
        result.tiles
          .filter(({ tile, rate, moves }) => {
            const other = results[at + 1]?.tiles.find((one) => one.tile === tile)?.rate.value;
            const wins = rate.value > 0.3 + margin && rate.value < 0.6 - margin && other > 0.8 + margin;
            return result.bot === 'random' && tile >= 32 && wins && moves.mean > 40 && moves.mean < 130;
          })
          .map(({ tile }) => nameOf({ ...result, goal: tile })),
      );
    const named = found.designs.filter(({ match }) => match !== 'nearest').map(nameOf);
    expect(fitting(0.03).length).toBeGreaterThan(0);
    expect(named).toEqual(expect.arrayContaining(fitting(0.03)));
    expect(fitting(-0.03)).toEqual(expect.arrayContaining(named));
    expect(found).toMatchObject({ partial: false, designs: { 0: { match: 'yes', confirmed: true } } });
  });

  test('reports fresh games, which a study of its seed plays again', async () => {
    const [{ rows, columns, players, ...rules }] = found.designs;
    for (const { bot, games, winRate, movesToGoal, minutes, band, score } of players) {
      const { results } = await study({ ...rules, sizes: `${rows}x${columns}`, bots: [bot], games, seed: found.seed });
      expect(results[0]).toMatchObject({ winRate, movesToGoal, score });
      expect([minutes.mean, band]).toEqual([movesToGoal.mean / 100, null]);
    }
    const firstFresh = shards.findIndex(({ seed }) => seed === found.seed);
    expect(firstFresh).toBeGreaterThan(0);
    expect(shards.slice(firstFresh).filter(({ seed }) => seed !== found.seed)).toEqual([]);
  });

  test('spends its games where the answer is open', () => {
    const searched = (name) =>
      shards
        .filter(({ seed, setup }) => seed !== found.seed && nameOf({ newTiles: 1, ...setup }).startsWith(name))
        .reduce((sum, { count }) => sum + count, 0);
    expect(searched(nameOf(found.designs[0]).slice(0, 5))).toBeGreaterThan(2 * searched('3x3 2'));
    // Even with the best of luck, these tiles take too long to make.
    expect(shards.filter(({ setup }) => setup.goal === 512 && !setup.newTiles)).toEqual([]);
  });

  test('is the same on any number of threads, in whatever order shards end', async () => {
    const late = (_, count) => new Promise((resume) => (count % 3 ? resume() : setImmediate(resume)));
    expect(await design(TWO_BOTS, { runner: watched(late, 5).runner })).toEqual(found);
  });

  test.each([
    ['while it searches', ({ seed }, count) => seed !== 5 && count === 40, false],
    [
      'while it confirms',
      ({ seed, setup }) => seed === 5 && nameOf({ newTiles: 1, ...setup }) !== firstConfirmed(),
      true,
    ],
  ])('gives the best so far when it is stopped %s', async (_, isTime, confirmed) => {
    const stop = new AbortController();
    const stopping = watched((shard, count) => isTime(shard, count) && stop.abort());
    const stopped = await design(TWO_BOTS, { runner: stopping.runner, signal: stop.signal });
    expect(stopped.partial).toBe(true);
    expect(stopped.designs.some((rules) => rules.confirmed)).toBe(confirmed);
    expect(stopped.designs.filter((rules) => !rules.confirmed).map(({ match }) => match)).not.toContain('yes');
    expect(oneLine(makeTextReport(stopped))).toMatch(/^PARTIAL.*flatters.*Unconfirmed/);
  });

  function firstConfirmed() {
    return nameOf({ newTiles: 1, ...shards.find(({ seed }) => seed === 5).setup });
  }
});

test('the time limit ends a design whose games never do', async () => {
  const runner = { capacity: 2, play: () => new Promise(() => {}) };
  const stopped = await design({ ...TWO_BOTS, maxSeconds: 0.01 }, { runner });
  expect(stopped).toMatchObject({ partial: true, designs: [] });
  expect(await makeHtmlReport(stopped)).toContain('No rules can be recommended');
});

test('where nothing fits, it says which wish fails and by how much', async () => {
  const want = ['random win=90%-100% minutes=0.1-2', 'greedy win=0-100% moves=10-20'];
  const found = await design({ want, sizes: 4, goals: 128, newTiles: 1, pace: 50, ...UNHURRIED });
  const [{ match, players }] = found.designs;
  expect([match, ...players.map(({ met }) => met)]).toEqual(['nearest', false, false]);
  expect(players[0].minutes.mean).toBe(players[0].movesToGoal.mean / 50);
  const text = oneLine(makeTextReport(found));
  expect(text).toMatch(/^None of the rules tried meets every wish/);
  expect(text).toContain(`That is ${Math.round(90 - 100 * players[0].winRate.value)} percentage points below`);
  expect(text).toContain(`That is ${Math.round(players[1].movesToGoal.mean - 20)} moves longer than wanted`);
});

test("a person's band is that of all games of the other styles, though most of them stop early", async () => {
  const { runner, shards } = watched();
  const settings = { want: 'human:novice win=10%-90%', sizes: 3, goals: 64, newTiles: 2, ...UNHURRIED };
  const [{ players }] = (await design(settings, { runner })).designs;
  const others = [...new Set(shards.map(({ setup }) => setup.bot))].filter((bot) => bot !== 'human:novice');
  const played = others.map((bot) => gamesIn(shards.filter(({ setup }) => setup.bot === bot)));
  const games = Math.max(...played);
  const { results } = await study({ sizes: '3', goal: 64, newTiles: 2, bots: others, games, seed: 5 });
  const rates = results.map(({ winRate }) => winRate.value);
  expect(new Set(rates).size).toBeGreaterThanOrEqual(3);
  expect(players[0].band).toEqual({ low: Math.min(...rates), high: Math.max(...rates) });
  expect(played.filter((count) => count < games / 2).length).toBeGreaterThan(others.length / 2);
});

test('styles that win every game play on only while the wish is in doubt', async () => {
  const styleGames = async (win) => {
    const { runner, shards } = watched();
    const settings = { want: { bot: 'human:novice', win }, sizes: 5, goals: 32, newTiles: 1, ...UNHURRIED };
    expect((await design(settings, { runner })).designs[0].players[0].band).toEqual({ low: 1, high: 1 });
    return gamesIn(shards.filter(({ setup }) => setup.bot.endsWith(':planner')));
  };
  // A run of wins shows a rate above 99% only after 381 games.
  expect(await styleGames('80%-100%')).toBeLessThan(381);
  expect(await styleGames('99%-100%')).toBeGreaterThan(381);
});

describe('a design for a quick bot and a slow one', () => {
  const play = (position) => ['L', 'U', 'R', 'D'].find((key) => legalMoves(position).includes(key));
  const slow = { name: 'slow', play };
  const LEVERS = { sizes: '2-4', goals: '16-64', newTiles: '1-2', ...UNHURRIED };
  const wishing = (quickWin, slowWin) => ({ want: [`random win=${quickWin}`, { bot: slow, win: slowWin }], ...LEVERS });

  test('spares the slow one the rules that the quick one rules out, on any number of threads', async () => {
    const { runner, shards } = watched(undefined, 1, [slow]);
    const settings = wishing('55%-70%', '1%-100%');
    const found = await design(settings, { runner });
    const fieldsOf = (bot) =>
      new Set(shards.filter(({ setup }) => setup.bot === bot).map(({ setup }) => nameOf({ ...setup, goal: 0 }))).size;
    expect(found.designs[0].match).not.toBe('nearest');
    expect(fieldsOf('slow')).toBeLessThan(fieldsOf('random') / 2);
    const late = (_, count) => new Promise((resume) => (count % 3 ? resume() : setImmediate(resume)));
    expect(await design(settings, { runner: watched(late, 5, [slow]).runner })).toEqual(found);
  });

  test("comes as near as a study of all rules, where the slow one's wish decides and where the two conflict", async () => {
    const all = { sizes: '2,2x3,2x4,3,3x4,4', newTiles: '1-2', goal: 64, games: 400, seed: 99 };
    const { results } = await study({ ...all, bots: ['random', slow] });
    const rateOf = (bot, rules) =>
      results
        .find((result) => result.bot === bot && nameOf({ ...result, goal: rules.goal }) === nameOf(rules))
        .tiles.find(({ tile }) => tile === rules.goal)?.rate.value ?? 0;
    const allRules = results.flatMap((result) => [16, 32, 64].map((goal) => ({ ...result, goal })));
    const gap = (rate, [low, high]) => Math.max(0, low - rate, rate - high);
    for (const quickLow of [0, 0.99]) {
      const wins = { random: [quickLow, 1], slow: [0.55, 0.7] };
      // The slow bot's wish is given twice, so that it outweighs the other.
      const want = [slow, slow, 'random'].map((bot) => ({ bot, win: wins[bot.name ?? bot] }));
      const missOf = (rules) => gap(rateOf('random', rules), wins.random) + 2 * gap(rateOf('slow', rules), wins.slow);
      const [best] = (await design({ ...LEVERS, want })).designs;
      expect(missOf(best)).toBeLessThan(Math.min(...allRules.map(missOf)) + 0.05);
    }
  });

  test('has a best so far before the quick one is done, which is what a stop gives', async () => {
    const stop = new AbortController();
    const { runner, shards } = watched(undefined, 1, [slow]);
    let best;
    const onBest = (now) => {
      best = now;
      stop.abort();
    };
    const stopped = await design(wishing('55%-70%', '1%-100%'), { runner, onBest, signal: stop.signal });
    expect(new Set(shards.map(({ seed }) => seed)).size).toBe(1);
    expect(best).toEqual({ rules: { ...stopped.designs[0], confirmed: false }, wanted: stopped.wanted });
  });

  test('confirms the best for the quick one if the search runs out of time before the slow one has played', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] });
    onTestFinished(() => vi.useRealTimers());
    const { runner } = watched((_, count) => count === 5 && void vi.advanceTimersByTime(60_000), 1, [slow]);
    const found = await design({ ...wishing('55%-70%', '1%-100%'), maxSeconds: 100 }, { runner });
    expect(found).toMatchObject({ partial: true, designs: { 0: { confirmed: true } } });
  });
});

test.each([
  [{ want: [] }, /needs 1 to 8 wishes/],
  [{ want: 'win=10%-20%' }, /must begin with a player/],
  [{ want: 'human:casual win 10%-20%' }, /each range follows its name and =/],
  [{ want: 'human:casual wins=10%-20%' }, /win, minutes or moves, not "wins"/],
  [{ want: 'human:casual win=40%' }, /the wish "human:casual win=40%": a range of win rates is written like/],
  [{ want: 'human:casual win=45%-35%' }, /low end first/],
  [{ want: 'human:casual win=0-1 win=0-1' }, /win twice/],
  [{ want: 'human:casual minutes=5-10 moves=1-2' }, /not both/],
  [{ want: 'human:casual minutes=five' }, /a range of minutes/],
  [{ want: 'casual win=0-1' }, /unknown bot "casual"/],
  [{ want: { win: [0, 1] } }, /an object with a bot/],
  [{ goals: '100-200' }, /a power of two/],
  [{ goals: 4 }, /larger than every new tile/],
  [{ sizes: '2-1000' }, /too many fields/],
  [{ sizes: '2-50' }, /at most 2,000 combinations/],
  [{ newTiles: 0 }, /new tiles/],
  [{ pace: 0 }, /the pace must be/],
  [{ maxSeconds: -1 }, /maxSeconds must be/],
])('%j is refused before any game', async (settings, cause) => {
  const refused = design({ ...TWO_BOTS, ...settings }, { runner: { capacity: 1, play: expect.unreachable } });
  await expect(refused).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(cause) });
});

test('a wish may be typed loosely, or be an object', async () => {
  const wantedBy = async (want) => (await design({ want }, { signal: AbortSignal.abort() })).wanted;
  const clean = await wantedBy('greedy win=35%-45% minutes=5-10');
  expect(clean).toMatchObject([{ bot: 'greedy', win: [0.35, 0.45], minutes: [5, 10] }]);
  expect(await wantedBy(' greedy, Minutes = 5 – 10,  win=35-45% ')).toEqual(clean);
  expect(await wantedBy({ bot: 'greedy', win: [0.35, 0.45], minutes: '5-10' })).toEqual(clean);
});

describe('the report of a stored design', () => {
  const text = readFileSync('test/stored/design-format-1.json', 'utf8');
  const stored = parseReport(text);

  test('opens with the recommendation, and has one chart and a link for each design', async () => {
    const { document } = parseHTML(await makeHtmlReport(stored, undefined, { page: 'https://example.org/play/' }));
    const [{ rows, columns, goal, newTiles }] = stored.designs;
    expect(document.querySelector('h1').textContent).toContain(`Use a ${rows}x${columns} field with the goal ${goal}`);
    expect(document.querySelectorAll('svg')).toHaveLength(1);
    expect(document.querySelectorAll('svg circle')).toHaveLength(stored.designs.length * stored.wanted.length);
    expect(document.querySelectorAll('svg rect')).toHaveLength(stored.wanted.length);
    expect(document.querySelectorAll('a')).toHaveLength(stored.designs.length);
    expect(document.querySelector('a').getAttribute('href')).toBe(
      `https://example.org/play/#/2048?size=${rows}x${columns}&spawn=2:0.9,4:0.1&new-tiles=${newTiles}&goal=${goal}`,
    );
    for (const commands of document.querySelectorAll('details')) commands.remove();
    expect(document.body.textContent).not.toMatch(/human:|expectimax|~|2:0\.9|NaN|undefined/);
  });

  test.each([
    ['', /not valid JSON/],
    [text.slice(0, -20), /not valid JSON/],
    ['[]', /neither a study nor a design/],
    [text.replace('"format":1', '"format":2'), /format 2, but this tilelab reads format 1/],
    [text.replace(/"value":[\d.]+/, '"value":"high"'), /designs\[0\].players\[0\].winRate.value must be a number/],
    [JSON.stringify({ ...stored, wanted: stored.wanted.slice(1) }), /a player for each wish/],
  ])('is refused when damaged, %#', (damaged, cause) => {
    expect(refusal(() => parseReport(damaged))).toMatch(cause);
  });

  test('is read as people save it, and so is a released study', () => {
    const saved = Buffer.from(`\ufeff${JSON.stringify(stored, null, 2).replaceAll('\n', '\r\n')}`, 'utf16le');
    expect(parseReport(saved)).toEqual(stored);
    expect(makeTextReport(parseReport(readFileSync('test/stored/study-format-1.json')))).toContain('17x17');
  });
});

test("a bot's name stays text in HTML and in a spreadsheet", async () => {
  const name = '=1+1,"<img src=x>';
  const bot = { name, play: (position) => legalMoves(position)[0] };
  const found = await design({ want: { bot, win: '0-1' }, sizes: 2, goals: 8, newTiles: 1, ...UNHURRIED });
  const { document } = parseHTML(await makeHtmlReport(found));
  expect(document.querySelectorAll('img, script')).toHaveLength(0);
  expect(document.querySelector('h2').textContent).toContain(name);
  expect(makeCsvReport(found)).toContain(`,"'=1+1,""<img src=x>",`);
});

describe('tilelab 2048 design', () => {
  const SMALL = ['--sizes', '3-4', '--goals', '64-128', '--new-tiles', '1', '--seed', '5'];

  test('writes reports that `report` gives again, and a command that repeats it', () => {
    const cwd = scratchFolder();
    const read = (name) => readFileSync(join(cwd, name), 'utf8');
    const outs = (stem, ...kinds) => kinds.flatMap((kind) => ['--out', `${stem}.${kind}`]);
    const first = tilelab(
      ['2048', 'design', '--want', 'random win=40%-70%', ...SMALL, ...outs('a', 'json', 'csv', 'html')],
      { cwd },
    );
    expect(first).toMatchObject({ status: 0, stderr: '', stdout: expect.stringMatching(/^Use a /) });
    expect(tilelab(['2048', 'report', 'a.json', ...outs('b', 'csv', 'html')], { cwd }).stdout).toBe(first.stdout);
    expect([read('b.csv'), read('b.html')]).toEqual([read('a.csv'), read('a.html')]);
    const words = JSON.parse(read('a.json'))
      .command.match(/'[^']*'|\S+/g)
      .map((word) => word.replaceAll("'", ''));
    expect(tilelab([...words.slice(1), '--json', '--threads', '1']).stdout).toBe(read('a.json'));
  });

  test('exits with 1 if nothing fits', () => {
    expect(tilelab(['2048', 'design', '--want', 'random moves=1-2', ...SMALL])).toMatchObject({
      status: 1,
      stderr: '',
    });
  });

  test.each([
    ['human:casual win=most', /the wish "human:casual win=most"/],
    ['my player.json win=0-1', /my player.json.*format/],
  ])('refuses the wish %j', (wish, cause) => {
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'my player.json'), '{"tilelab":"player","format":99}');
    const run = tilelab(['2048', 'design', '--want', wish], { cwd });
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(cause) });
  });
});
