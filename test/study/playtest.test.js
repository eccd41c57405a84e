import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readFileSync, renameSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { playtest } from '../../dist/lib/node.js';
import { makePlaytestFile } from '../../src/2048/formats/playtests/game.js';
import { playtestRulesOf } from '../../src/2048/formats/playtests/rules.js';
import { countLines } from '../../src/cli/2048/playtest-text.js';
import { printableName } from '../../src/core/wording.js';
import {
  createRandom,
  fit,
  makeHtmlReport,
  Playthrough,
  parseGames,
  parseReport,
  replayGames,
} from '../../src/entries/2048.js';
import { nextOffer, offersOf } from '../../src/study/playtest/offers.js';
import { rulesForTesters } from '../../src/study/playtest/wording.js';
import { refusal, scratchFolder, startTilelab, tilelab } from '../command.js';
import { needProgram } from '../skip.js';
import { ask, partOf, testerGame } from './testers.js';

const SMALL = { rules: playtestRulesOf({ size: 3, goal: 64 }) };
const DESIGN = parseReport(readFileSync('test/stored/a4cf66a/design.json'));
const range = (count) => [...Array(count).keys()];
const keysIn = (out) => [...parseGames(readFileSync(out))].map(({ moves }) => moves.map(({ key }) => key).join(''));

async function collect(settings = {}, out = join(scratchFolder(), 'games.jsonl')) {
  const notices = [];
  const running = await playtest(
    { size: 3, goal: 64, port: 0, out, ...settings },
    { onNotice: (text) => notices.push(text) },
  );
  let closed;
  const close = () => (closed ??= running.close());
  onTestFinished(close);
  return { ...running, close, out, notices };
}

async function collectByCommand(out, port = 0) {
  const running = startTilelab(['2048', 'playtest', '--size', '3', '--goal', '64', '--port', `${port}`, '--out', out]);
  await once(running.child.stdout, 'data');
  return { ...running, url: running.output.stdout };
}

describe("a playtest's file", () => {
  test('gives the moves that stand with their times, under any rules', () => {
    const settings = fc.record({
      size: fc.constantFrom(3, '3x4'),
      merge: fc.constantFrom('doubling', 'fibonacci'),
      walls: fc.constantFrom(null, '1:2'),
      newTiles: fc.constantFrom(1, 2),
      undos: fc.constantFrom(0, 2, '2x3'),
      moveLimit: fc.constantFrom(null, 25),
      goalScore: fc.constantFrom(null, 100),
    });
    fc.assert(
      fc.property(settings, fc.nat(), (given, seed) => {
        const game = testerGame({ rules: playtestRulesOf(given) }, { seed, bot: 'random' });
        game.ms = range(game.keys.length);
        const [session] = parseGames(makePlaytestFile([game]));
        const [replay] = replayGames(makePlaytestFile([game]));
        const { position, won } = Playthrough.start({ ...given, seed }, game.keys);
        expect(replay).toMatchObject({ score: position.score, board: position.board, moves: position.moves });
        expect(replay).toMatchObject({ ending: won ? 'won' : 'lost', tester: 'Ann' });
        expect(replay.undos ?? 0).toBe(game.keys.split('Z').length - 1);
        const depth = given.undos === '2x3' ? 3 : 1;
        const isUndone = (at) => game.keys.slice(at, at + depth + 1).includes('Z');
        expect(session.moves.map(({ ms }) => ms)).toEqual(game.ms.filter((at) => !isUndone(at)));
      }),
      { numRuns: 40 },
    );
  });

  test.each(['Infinity', 'NaN', '"}{\\', '__proto__', '# rules merge=fibonacci', '=1+1 <b>'])(
    'keeps the name %s',
    (tester) => {
      expect([...replayGames(makePlaytestFile([testerGame(SMALL, { tester })]))]).toMatchObject([{ tester }]);
    },
  );

  test('evens out invisible marks in a name, but for the joiners of a script that needs them', () => {
    const names = [' Ann\u200b ', 'A\u200dnn', '\u0639\u0644\u06cc\u200c\u0631\u0636\u0627'];
    const file = makePlaytestFile(names.map((tester, seed) => testerGame(SMALL, { tester, seed })));
    expect([...replayGames(file)].map(({ tester }) => printableName(tester))).toEqual(['Ann', 'Ann', names[2]]);
  });

  test('counts a game once, if files are joined or several hold it', async () => {
    const games = range(3).map((seed) => testerGame(SMALL, { seed }));
    const [early, whole] = [[partOf(games[0], 0, 5)], games].map(makePlaytestFile);
    expect([...replayGames(early + whole + early)]).toEqual([...replayGames(whole)]);
    expect([...replayGames(`${early}{"game":"g0","fr${whole}`)]).toEqual([...replayGames(whole)]);
    const check = (files) => fit(files, { check: 'random', seed: 1 });
    expect(await check([early, whole, early])).toEqual(await check([whole]));
  });

  test('names the line of any damage, and only notes a line that is cut off', () => {
    const game = testerGame(SMALL);
    const lineOf = (part) => `${JSON.stringify(part)}\n`;
    const later = (from, end) =>
      lineOf({ game: game.game, from, keys: game.keys.slice(from, end), ms: game.ms.slice(from, end) });
    const first = lineOf(partOf(game, 0, 5));
    const read = (text) => refusal(() => [...replayGames(text)]);
    expect(read(first + later(10, 15))).toMatch(/^2: .*key 6 is missing/);
    expect(read(later(5, 10))).toMatch(/^1: .*first line, which has its rules, is missing/);
    expect(read(first + lineOf({ ...partOf(game), seed: 2 }))).toMatch(/^2: .*belongs to another game/);
    expect(read(lineOf({ ...partOf(game), score: 2 }))).toMatch(/^1: .*not the "score"/);
    expect(read(lineOf({ ...partOf(game), format: 2 }))).toMatch(/^1: .*format 2/);
    expect(read(lineOf({ ...partOf(game), rules: { ...game.rules, bombs: 1 } }))).toMatch(/no rule "bombs"/);
    expect(read(`${first}{"game":g}\n${later(5, 10)}`)).toMatch(/^2: .*not valid JSON/);
    const onNote = vi.fn();
    expect([...replayGames(first + later(5, 10).slice(0, -9), { onNote })]).toMatchObject([
      { moves: 5, ending: 'unfinished' },
    ]);
    expect(onNote.mock.calls).toEqual([[expect.stringContaining('cut off'), 2]]);
  });

  test("lets a check name a campaign's levels that are off", async () => {
    const levels = [{ goal: 64 }, { goalScore: 500 }, { goal: 64, moveLimit: 45 }].map((goal, at) => ({
      rules: playtestRulesOf({ size: 3, ...goal }),
      level: at + 1,
    }));
    const fileOf = (botOn, count) =>
      makePlaytestFile(
        levels.flatMap((offer) =>
          range(count).map((at) => testerGame(offer, { seed: 100 * offer.level + at, bot: botOn(offer.level) })),
        ),
      );
    const file = fileOf((level) => (level === 2 ? 'random' : 'human:casual'), 25);
    const { checks, holds } = await fit([file], { check: 'human:casual', seed: 1 });
    expect(checks).toMatchObject([
      { level: 1, goal: 64, games: 25, miss: null },
      { level: 2, goalScore: 500, miss: 'worse' },
      { level: 3, moveLimit: 45, miss: null },
    ]);
    const won = [...replayGames(file)].filter(({ level, ending }) => level === 1 && ending === 'won').length;
    expect([holds, checks[0].wins.observed.value]).toEqual([false, won / 25]);
    const { stdout, status } = tilelab('2048 fit - --check human:casual --seed 1 --threads 1', { input: file });
    expect([status, stdout]).toEqual([1, expect.stringMatching(/^ +2 +25 .* harder$.*Level 2 is off/ms)]);
  });

  test('shows by all levels together what their few games each cannot', async () => {
    const games = range(20).map((seed) => testerGame({ ...SMALL, level: seed + 1 }, { seed, bot: 'expectimax:1' }));
    const { checks, allLevels, holds } = await fit([makePlaytestFile(games)], { check: 'greedy', seed: 1 });
    expect([checks.every((check) => check.holds), allLevels.miss, holds]).toEqual([true, 'better', false]);
  });

  test('tells the skill from all levels together, where none has many games', async () => {
    const offers = ['1:1', '1:2', '2:2', '1:1,4:4', '1:2,4:3', '2:2,3:3', '1:1,1:4', '1:1,2:2'].map((walls, at) => ({
      rules: playtestRulesOf({ walls }),
      level: at + 1,
    }));
    const games = range(32).map((seed) => testerGame(offers[seed % 8], { seed, bot: 'human:4000' }));
    const { classicRange, notes } = await fit([makePlaytestFile(games)], { seed: 1 });
    expect(classicRange).toSatisfy(({ low, high }) => low < 4000 && 4000 < high && high < 2.5 * low);
    expect(notes.join()).not.toContain('with 4 finished games');
  });

  test('is checked only up to its win under a move limit, if the tester played on', async () => {
    const rules = playtestRulesOf({ size: 3, goal: 16, moveLimit: 30 });
    const playedOn = range(10).map((seed) => ({ ...testerGame({ rules: SMALL.rules }, { seed }), rules }));
    const cut = playedOn.map((game) => {
      const length = range(31).find(
        (end) => Playthrough.start({ ...rules, seed: game.seed }, game.keys.slice(0, end)).won,
      );
      return partOf(game, 0, length);
    });
    const check = (games) => fit([makePlaytestFile(games)], { check: 'human:novice', seed: 1 });
    expect(await check(playedOn)).toEqual(await check(cut));
  });
});

describe('the rules that testers get', () => {
  const designOf = (...matches) => ({
    designs: matches.map((match, at) => ({ ...DESIGN.designs[0], rows: 3 + at, columns: 3, match })),
  });
  const sizesOf = (...args) => offersOf(...args).map(({ rules }) => rules.size);

  test('are up to three that do not miss, or else the nearest', () => {
    const onNotice = vi.fn();
    expect(sizesOf(designOf('yes', 'borderline', 'borderline', 'borderline'), {}, onNotice)).toEqual([
      '3x3',
      '4x3',
      '5x3',
    ]);
    expect(sizesOf(designOf('yes', 'nearest'), {}, onNotice)).toEqual(['3x3']);
    expect(onNotice).not.toHaveBeenCalled();
    expect(sizesOf(designOf('nearest', 'nearest'), {}, onNotice)).toEqual(['3x3']);
    expect(onNotice).toHaveBeenCalledOnce();
  });

  test("take the flags in place of a design's or a level's own", () => {
    expect(sizesOf(designOf('yes', 'yes'), { size: 5 })).toEqual(['5x5']);
    const campaign = { levels: [{ level: 1, settings: { size: '4x5', walls: '2:3', goal: 256, moveLimit: 140 } }] };
    expect(offersOf(campaign, { undos: 3, goalScore: 900 })).toMatchObject([
      { level: 1, rules: { size: '4x5', walls: '2:3', goal: null, goalScore: 900, moveLimit: 140, undos: 3 } },
    ]);
    expect(refusal(() => offersOf({ results: [] }, {}))).toMatch(/a design or a campaign/);
    expect(refusal(() => offersOf(undefined, { size: 25 }))).toMatch(/24 cells a side/);
  });

  test('come in shuffled rounds, and never twice in a row', () => {
    const offers = offersOf(designOf('yes', 'yes', 'yes'), {});
    const [played, random] = [[], createRandom(1)];
    while (played.length < 90) played.push(nextOffer(offers, played, random));
    const order = played.map((offer) => offers.indexOf(offer)).join('');
    expect([...new Set(order.match(/.../g))].sort()).toEqual(['012', '021', '102', '120', '201', '210']);
    expect(order).not.toMatch(/(.)\1/);
  });

  test('are told in two sentences', () => {
    const rules = playtestRulesOf({
      merge: 'fibonacci',
      walls: '2:2',
      newTiles: 2,
      goalScore: 1500,
      moveLimit: 90,
      undos: '3x2',
    });
    const [how, aim] = rulesForTesters(rules);
    expect(how).toMatch(/wall.*1, 1, 2, 3, 5.*2 new tiles appear\.$/);
    expect(aim).toBe('Score 1,500 points within 90 moves; you may take back 2 moves 3 times.');
  });
});

describe('the collector', () => {
  test('keeps each move once, in whatever order and however often the uploads come', async () => {
    const { url, out, counts } = await collect();
    const games = range(12).map((seed) => testerGame(SMALL, { seed, tester: `t${seed}` }));
    const random = createRandom(1);
    await Promise.all(
      games.map(async (game) => {
        const starts = range(5).map(() => random.below(game.keys.length));
        await Promise.all([0, ...starts, ...starts].map((from) => ask(url, partOf(game, from, from + 20))));
        expect(await ask(url, partOf(game))).toEqual({ status: 200, kept: game.keys.length });
      }),
    );
    expect(keysIn(out).sort()).toEqual(games.map(({ keys }) => keys).sort());
    const lines = readFileSync(out, 'utf8').trim().split('\n').map(JSON.parse);
    expect(lines.flatMap(({ ms }) => ms)).toHaveLength(games.flatMap(({ ms }) => ms).length);
    expect(counts().find(({ tester }) => tester === 't3')).toMatchObject({
      games: 1,
      unfinished: 0,
      moves: games[3].keys.length,
    });
  });

  test('takes nothing without the secret, or that is wrong, and gives out no game', async () => {
    const { url, out } = await collect();
    const game = testerGame(SMALL);
    await ask(url, partOf(game, 0, 10));
    const before = readFileSync(out, 'utf8');
    for (const secret of ['', '0'.repeat(32)])
      for (const body of [undefined, partOf(game)]) expect((await ask(url, body, secret)).status).toBe(403);
    expect(await ask(url)).toEqual({ status: 200, offers: [SMALL] });
    for (const path of ['games.jsonl', 'games.jsonl.secret', 'playtest/g1'])
      expect((await fetch(new URL(path, url))).status).toBe(404);
    const wrong = [
      [{ keys: 'L'.repeat(30), ms: Array(30).fill(1), from: 10 }, 'not a legal move'],
      [{ keys: 'Z', ms: [1], from: 10 }, 'not a legal move'],
      [{ keys: game.keys[0] === 'L' ? 'R' : 'L', ms: [1] }, 'differ from those that came before'],
      [{ seed: 2 }, 'another game'],
      [{ game: 'other', rules: { size: '25x25' } }, '24 cells a side'],
      [{ game: 'other', tester: 'x'.repeat(41) }, '1 to 40 characters'],
      [{ ms: [] }, 'a time for each key'],
      [{ keys: 'L', ms: [-1] }, 'a time in "ms"'],
      [{ from: 50_000 }, '50000 keys'],
    ];
    for (const [change, cause] of wrong)
      expect(await ask(url, { ...partOf(game), ...change })).toEqual({
        status: 422,
        error: expect.stringContaining(cause),
      });
    for (const text of ['{', 'null', '[]']) expect((await ask(url, text)).status).toBe(422);
    expect((await ask(url, ' '.repeat(16_385))).status).toBe(413);
    expect(readFileSync(out, 'utf8')).toBe(before);
    expect(before).not.toContain(url.split('secret=')[1]);
    expect(statSync(`${out}.secret`).mode & 0o77).toBe(0);
  });

  test("refuses a tester's 21st upload in a second, and no other tester's", async () => {
    const { url } = await collect();
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => vi.useRealTimers());
    const [ann, bob] = ['Ann', 'Bob'].map((tester, seed) => partOf(testerGame(SMALL, { tester, seed })));
    for (const _ of range(20)) expect((await ask(url, ann)).status).toBe(200);
    expect([(await ask(url, ann)).status, (await ask(url, bob)).status]).toEqual([429, 200]);
    vi.setSystemTime(Date.now() + 1000);
    expect((await ask(url, ann)).status).toBe(200);
  });

  test('adds to its file in a later run, under the same link, and drops only a line that was cut off', async () => {
    const game = testerGame(SMALL);
    const first = await collect();
    await ask(first.url, partOf(game, 0, 10));
    await first.close();
    appendFileSync(first.out, '{"game":"g1","from":10,"ke');
    const { url, out } = await collect({ size: 4 }, first.out);
    expect(new URL(url).hash).toBe(new URL(first.url).hash);
    expect(await ask(url, partOf(game, 15))).toMatchObject({ kept: 10 });
    await ask(url, partOf(game, 10));
    expect(keysIn(out)).toEqual([game.keys]);
  });

  test('follows a file that is moved, added to or too large while it runs', async () => {
    const { url, out, notices } = await collect();
    const [game, other] = [1, 2].map((seed) => testerGame(SMALL, { seed }));
    await ask(url, partOf(game, 0, 10));
    renameSync(out, `${out}.old`);
    expect(await ask(url, partOf(game, 10, 15))).toMatchObject({ kept: 0 });
    await ask(url, partOf(game, 0, 15));
    appendFileSync(out, makePlaytestFile([other]).trim());
    await ask(url, partOf(game, 15));
    expect(keysIn(out)).toEqual([game.keys, other.keys]);
    truncateSync(out, 100 * 2 ** 20 + 1);
    expect(await ask(url, partOf(testerGame(SMALL, { seed: 3 })))).toEqual({
      status: 507,
      error: expect.not.stringContaining('games.jsonl'),
    });
    expect(notices).toEqual([expect.stringContaining('full at 100 MB')]);
  });

  test("puts back the moves that an editor's save drops, and keeps the name that it corrected", async () => {
    const { url, out, notices, close } = await collect();
    const [game, other] = [1, 2].map((seed) => testerGame(SMALL, { seed }));
    await ask(url, partOf(game, 0, 5));
    const edited = readFileSync(out, 'utf8').replace('Ann', 'Anna');
    await ask(url, partOf(game, 5));
    await ask(url, partOf(other));
    writeFileSync(out, edited);
    await close();
    expect(keysIn(out)).toEqual([game.keys, other.keys]);
    expect([...parseGames(readFileSync(out))].map(({ tester }) => tester)).toEqual(['Anna', 'Ann']);
    expect(notices).toEqual([expect.stringContaining('moves of 2 games out of the file')]);
  });

  test.each([
    ['notes\n', "is not a playtest's file"],
    ['{"format":1,"engine":1,"seed', "is not a playtest's file"],
    [readFileSync('examples/2048.in'), "is not a playtest's file"],
    [Buffer.from(`\ufeff${makePlaytestFile([testerGame(SMALL)])}`, 'utf16le'), 'UTF-16'],
    [`${makePlaytestFile([testerGame(SMALL)])}{"game":"x","from":3,"keys":"L","ms":[1]}\n`, 'games.jsonl:2: '],
  ])('leaves a file alone that it cannot add to: %#', async (content, cause) => {
    const out = join(scratchFolder(), 'games.jsonl');
    writeFileSync(out, content);
    await expect(playtest({ out, port: 0 })).rejects.toThrow(cause);
    expect(readFileSync(out).equals(Buffer.from(content))).toBe(true);
  });
});

describe('the command', () => {
  test('prints the link alone, refuses a second collector, and ends with the counts', async () => {
    const out = join(scratchFolder(), 'games.jsonl');
    const { url, child, ended } = await collectByCommand(out);
    await ask(url, partOf(testerGame(SMALL, { tester: '\x1b[2JAnn' }), 0, 7));
    const second = await startTilelab(['2048', 'playtest', '--port', '0', '--out', out]).ended;
    expect(second).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining('another playtest is collecting'),
    });
    child.kill('SIGINT');
    const { status, stdout, stderr } = await ended;
    expect([status, stdout]).toEqual([
      130,
      expect.stringMatching(/^http:\/\/127\.0\.0\.1:\d+\/#\/playtest\?secret=\w{32}\n$/),
    ]);
    expect(stderr).toMatch(/^\\u\{1b\}\[2JAnn +1 +0 +0 +1 +7 {2}3x3, goal 64$/m);
    expect(stderr).not.toContain('\x1b');
  });

  test('acknowledges nothing that a full disk cut short, and goes on once there is room', async (context) => {
    needProgram('prlimit', context);
    const out = join(scratchFolder(), 'games.jsonl');
    const { url, child, output } = await collectByCommand(out);
    const limit = (bytes) => execFileSync('prlimit', ['--pid', `${child.pid}`, `--fsize=${bytes}:`]);
    const game = testerGame(SMALL);
    await ask(url, partOf(game, 0, 10));
    const before = readFileSync(out, 'utf8');
    limit(before.length + 20);
    expect((await ask(url, partOf(game, 10))).status).toBe(507);
    expect(readFileSync(out, 'utf8')).toBe(before);
    limit('unlimited');
    expect(await ask(url, partOf(game, 10))).toMatchObject({ kept: game.keys.length });
    expect(keysIn(out)).toEqual([game.keys]);
    await expect.poll(() => output.stderr).toMatch(/cannot write.*stored again/s);
  });

  test('lists the latest counts if a terminal has no room for all', () => {
    const counts = ['c', 'b', 'a'].map((tester) => ({
      ...SMALL,
      tester,
      games: 2,
      won: 1,
      lost: 1,
      unfinished: 0,
      moves: 600,
    }));
    expect(countLines(counts, 2).map((line) => line.split(/ {2,}/, 6).join())).toEqual([
      'tester,games,won,lost,unfinished,moves',
      'a,2,1,1,0,600',
      'b,2,1,1,0,600',
      '(3 testers),6,3,3,0,1,800',
    ]);
  });
});

test('a saved report has links only to a page that others can open', async () => {
  for (const page of [undefined, 'http://127.0.0.1:2048/', 'http://localhost:8080/#/design', 'http://[::1]/']) {
    const html = await makeHtmlReport(DESIGN, undefined, { page });
    expect(html).not.toContain('<a');
    expect(html).toContain('tilelab 2048 playtest --size');
  }
  expect(await makeHtmlReport(DESIGN, undefined, { page: 'https://example.com/lab/' })).toContain(
    'href="https://example.com/lab/#/2048?size=',
  );
});
