// What a program is asked and how its answers are read, with a function in the place of the process.
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { splitBots } from '../../src/2048/bots/table.ts';
import { keysIn } from '../../src/2048/engine/move-sets.ts';
import { programBot } from '../../src/2048/external/program-bot.ts';
import { createLineWriter } from '../../src/2048/external/turns-line.ts';
import { RANKS, WALL_RANK } from '../../src/2048/rules/offsets.ts';
import { rulesToCarry } from '../../src/2048/rules/stated.ts';
import { boardOfRanks } from '../../src/2048/rules/tiles.ts';
import { compare, createRandom, hint, legalMoves, parseBoard, record, study } from '../../src/entries/2048.ts';
import { checkRow } from '../../src/study/games/setup.ts';
import { variants } from '../2048/plain.js';
import { refusal } from '../command.js';

const anyLegal = ({ legal, random }) => legal[Math.floor((random * legal.length) / 2 ** 32)];
const keysFor = (turns) => turns.map(anyLegal);

function botOf(answer, { name = 'exec:bot', seconds = 30 } = {}) {
  return { name, play: programBot(name, { seconds, ask: (line) => `${answer(JSON.parse(line))}\n`, stop() {} }) };
}

async function gamesOf(settings) {
  const games = [];
  const { results } = await study(settings, { onGames: (_, some) => games.push(...some) });
  return { games, result: { ...results[0], bot: undefined } };
}

afterEach(() => vi.restoreAllMocks());

test('games side by side are those played one at a time', async () => {
  const rules = fc.record({
    rows: fc.integer({ min: 2, max: 4 }),
    columns: fc.integer({ min: 2, max: 5 }),
    spawn: fc.constantFrom('2:0.9,4:0.1', '2:0.5,16:0.5'),
    startTiles: fc.integer({ min: 1, max: 4 }),
    newTiles: fc.integer({ min: 1, max: 3 }),
    goal: fc.constantFrom(null, 32, 64),
    maxMoves: fc.constantFrom(1, 20, 60),
    games: fc.constantFrom(1, 9, 40),
    seed: fc.nat(),
  });
  const check = async (settings, mistakes) => {
    const bot = botOf((turns) => keysFor(turns).join(''), { name: `mine${mistakes}` });
    const plain = `random${mistakes}`;
    expect(await gamesOf({ ...settings, bot })).toEqual(await gamesOf({ ...settings, bot: plain }));
    expect(record({ ...settings, bot, game: 3 })).toEqual(record({ ...settings, bot: plain, game: 3 }));
  };
  await fc.assert(fc.asyncProperty(rules, fc.constantFrom('', '~0.3'), check), { numRuns: 15 });
  await check({ size: 2, games: 600, seed: 1 }, '~0.3'); // more games than a batch holds
});

test('a position says all that the plain rules do', async () => {
  const seen = [];
  const play = (position, random) => {
    seen.push({ ...position, legal: legalMoves(position), random: random.word() });
    return anyLegal(seen.at(-1));
  };
  const asked = [];
  const program = botOf((turns) => asked.push(...turns) && keysFor(turns).join(''));
  await study({ size: '2x3', bots: [{ name: 'plain', play }, program], games: 12, seed: 5 });
  const texts = (turns) => turns.map((turn) => JSON.stringify(turn)).sort();
  expect(texts(asked)).toEqual(texts(seen));
});

test('the line for many positions is what JSON.stringify makes of them', () => {
  const number = fc.oneof(fc.nat(11), fc.constantFrom(99, 100, 1e9, 2 ** 32 - 1, 2 ** 32), fc.maxSafeNat());
  const turn = fc.record({
    ranks: fc.uint8Array({ minLength: 25, maxLength: 25, max: RANKS }),
    score: number,
    moves: number,
    legal: fc.integer({ min: 1, max: 15 }),
    random: fc.nat(2 ** 32 - 1),
  });
  const batches = fc.array(fc.array(turn, { minLength: 1 }), { minLength: 1, maxLength: 3 });
  const property = fc.property(variants({ sides: [2, 3, 5], caps: [9] }), batches, (settings, drawn) => {
    const { rules } = checkRow(settings, 'random');
    const lineOf = createLineWriter(rules);
    const ranksIn = ({ ranks }) =>
      ranks.slice(0, rules.size.rows * rules.size.columns).map((rank) => (rank === RANKS ? WALL_RANK : rank));
    for (const turns of drawn.map((some) => some.map((one) => ({ ...one, ranks: ranksIn(one) })))) {
      const positions = turns.map(({ ranks, score, moves, legal, random }) => ({
        board: boardOfRanks(ranks, rules),
        score,
        moves,
        legal: keysIn(legal),
        random,
        ...rulesToCarry(rules),
      }));
      expect(lineOf(turns)).toBe(JSON.stringify(positions));
    }
  });
  fc.assert(property, { numRuns: 60 });
});

describe('an answer', () => {
  const SETTINGS = { size: 2, games: 8, seed: 1 };

  test.each([
    ['in lower case, with CRLF', (keys) => `${keys.join('').toLowerCase()}\r`],
    ['with spaces and tabs', (keys) => ` ${keys.join(' ')}\t`],
    ['as JSON', (keys) => JSON.stringify(keys)],
    ["as Python's list", (keys) => `['${keys.join("', '")}']`],
    ['after a byte order mark and an empty line', (keys) => `\ufeff\n${keys.join('')}`],
  ])('may be written %s', async (_, write) => {
    const bot = botOf((turns) => write(keysFor(turns)));
    expect(await gamesOf({ ...SETTINGS, bot })).toEqual(await gamesOf({ ...SETTINGS, bot: 'random' }));
  });

  const inBatch = 'on move 2 of game 0 (2x2, seed 1), asked along with 1 other game, the bot exec:bot';
  test.each([
    [(keys) => keys[0], `${inBatch} answered 1 key for 2 positions`],
    [(keys) => `${keys.join('')}L`, `${inBatch} answered 3 keys for 2 positions`],
    [(keys) => keys.join('\n'), `${inBatch} printed 2 lines for one answer`],
    [(keys) => `thinking\x1b\n${keys.join('')}`, `${inBatch} printed "thinking\\u{1b}", but an answer holds only`],
  ])('is refused with its cause and its game: %#', async (write, cause) => {
    const bot = botOf((turns) => (turns.length > 1 ? write(keysFor(turns)) : anyLegal(turns[0])));
    await expect(study({ ...SETTINGS, bot })).rejects.toThrow(cause);
  });

  test('that is illegal names the one game that it belongs to', async () => {
    const illegal = (turn) => [...'LRUD'].find((key) => !turn.legal.includes(key));
    const isFatal = ({ random, legal }) => random % 16 === 0 && legal.length < 4;
    const bot = botOf((turns) => turns.map((turn) => (isFatal(turn) ? illegal(turn) : anyLegal(turn))).join(''));
    const { message } = await study({ ...SETTINGS, bot }).catch((error) => error);
    const [, game] = /^on move \d+ of game ([1-9]) .* where the legal moves were .*\n.* --game \1$/.exec(message);
    expect(() => record({ ...SETTINGS, bot, game: Number(game) })).toThrow(message);
  });
});

describe('batches', () => {
  /** The sizes of the batches, where the clock moves only by the seconds that `cost` gives for each. */
  async function sizesUnder(cost, run, options) {
    const sizes = [];
    let now = 0;
    vi.spyOn(performance, 'now').mockImplementation(() => now);
    const answer = (turns) => {
      sizes.push(turns.length);
      now += 1000 * cost(turns.length);
      return keysFor(turns).join('');
    };
    await run(botOf(answer, options));
    return sizes;
  }
  const SETTINGS = { size: 2, games: 600, seed: 1 };

  test.each([
    ['study', (bot) => study({ ...SETTINGS, bot })],
    ['compare', (b) => compare({ ...SETTINGS, a: 'greedy', b })],
  ])('fill up in a %s for a program that is slow for each line', async (_, run) => {
    const sizes = await sizesUnder(() => 0.5, run);
    expect(Math.max(...sizes)).toBeGreaterThan(240);
    expect(sizes.length).toBeLessThan(80);
  });

  test('are mostly full for a quick program, even if its time for a line varies', async () => {
    let lines = 0;
    const sizes = await sizesUnder(
      (positions) => (lines++ % 50 === 1 ? 5e-5 : 3e-4) + 4e-6 * positions,
      (bot) => study({ size: 4, games: 1500, seed: 1, bot }),
    );
    // Every shard thins out to a single game, and the next begins with one.
    expect(sizes.filter((size, at) => size === 1 && sizes[at + 1] === 2).length).toBeLessThanOrEqual(3);
  });

  test('stay small for one that is slow for each position, so that its results come soon', async () => {
    const sizes = await sizesUnder(
      (positions) => 0.2 * positions,
      (bot) => study({ ...SETTINGS, games: 100, bot }),
    );
    expect(Math.max(...sizes)).toBeLessThanOrEqual(8);
  });

  test('shrink before they run into the time limit, and the games stay the same', async () => {
    const seconds = [];
    const cost = (positions) => {
      seconds.push(0.05 + positions * Math.min(0.4, 0.001 * 1.2 ** seconds.length));
      return seconds.at(-1);
    };
    let played;
    const run = async (bot) => {
      played = await gamesOf({ ...SETTINGS, games: 100, bot });
    };
    await sizesUnder(cost, run, { seconds: 2 });
    expect(Math.max(...seconds)).toBeLessThan(2);
    expect(played).toEqual(await gamesOf({ ...SETTINGS, games: 100, bot: 'random' }));
  });
});

test('a program takes the rest of its argument', () => {
  expect(splitBots('exec:a b,c~0.1, exec:d')).toEqual(['exec:a b,c~0.1, exec:d']);
  expect(splitBots('greedy,human:8,000, exec:a 1,2')).toEqual(['greedy', 'human:8,000', 'exec:a 1,2']);
  expect(splitBots('./exec:a.js,greedy')).toEqual(['./exec:a.js', 'greedy']);
});

test('the calls that a page has run no program', async () => {
  const cause = 'only the command line and tilelab/node can run';
  await expect(study({ bot: 'exec:true' })).rejects.toThrow(cause);
  await expect(compare({ a: 'greedy', b: 'exec:true' })).rejects.toThrow(cause);
  expect(refusal(() => hint(parseBoard('2 2\n0 0'), { bot: 'exec:true' }))).toContain(cause);
});

test('a program can be called as any bot can', () => {
  const { play } = botOf((turns) => (turns[0].score === 0 ? turns[0].legal.at(-1) : 'U'));
  const board = parseBoard('2 2\n0 0');
  expect(play({ board }, createRandom(1))).toBe('D');
  expect(refusal(() => play({ board, score: 4 }, createRandom(1)))).toContain('the bot exec:bot played "U" where');
});
