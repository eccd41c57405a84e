import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { networkBot } from '../../src/2048/bots/network/bot.js';
import { createNetwork } from '../../src/2048/bots/network/network.js';
import { chooseLayout } from '../../src/2048/bots/network/tuples.js';
import { createField } from '../../src/2048/engine/field.js';
import { GeneralField } from '../../src/2048/engine/general/general-field.js';
import { fitsLanes, LanePlayout } from '../../src/2048/engine/lanes/lanes.js';
import { fitsMiddle, MiddlePlayout } from '../../src/2048/engine/middle/middle.js';
import { BATCH_GAMES } from '../../src/2048/engine/offsets.js';
import { PackedField } from '../../src/2048/engine/packed/packed-field.js';
import { programBot } from '../../src/2048/external/program-bot.js';
import { choosePlayout } from '../../src/2048/playout/choose.js';
import { Game } from '../../src/2048/playout/game.js';
import { fitsPeople, PeoplePlayout } from '../../src/2048/playout/people/people.js';
import { SinglePlayout } from '../../src/2048/playout/single.js';
import { ENDINGS, endingOf } from '../../src/2048/rules/ending.js';
import { FIBONACCI } from '../../src/2048/rules/merge.js';
import { parseOdds } from '../../src/2048/rules/odds.js';
import { CLASSIC } from '../../src/2048/rules/rules.js';
import { createRandom } from '../../src/core/random.js';
import { legalMoves } from '../../src/entries/2048.js';
import { checkRow } from '../../src/study/games/setup.js';
import { playPlainly, variants } from '../2048/plain.js';
import { refusal } from '../command.js';

const createLanes = ({ rules, bot }) => new LanePlayout(rules, bot);
const createMiddle = ({ rules, bot }) => new MiddlePlayout(rules, bot);
const createSingleGame = ({ rules, bot }) => new SinglePlayout(rules, bot, new PackedField(rules));
const createGeneral = ({ rules, bot }) => new SinglePlayout(rules, bot, new GeneralField(rules));

/** Each game's outcome, and for each rank the moves that games took to reach it, least first. */
function summaryOf(games, movesByRank) {
  return { games, movesByRank: movesByRank.map((moves) => moves.toSorted((a, b) => a - b)) };
}

function plainSummary(setup, { seed, first, count }) {
  const played = Array.from({ length: count }, (_, at) => playPlainly(setup, seed, first + at));
  return summaryOf(
    played.map(({ score, moves, movesToRank, ending, movesUndone }) => [
      score,
      moves,
      movesToRank.length,
      ending,
      movesUndone,
    ]),
    Array.from({ length: 64 }, (_, rank) => played.flatMap(({ movesToRank }) => movesToRank[rank - 1] ?? [])),
  );
}

function playOn(playout, range) {
  const games = [];
  const movesByRank = Array.from({ length: 64 }, () => []);
  for (const { games: ended, values, reached, movesToRank, movesUndone } of playout.play(range)) {
    for (let at = 0; at < 5 * ended; at += 5)
      games[values[at + 4] - range.first] = [...values.subarray(at, at + 4), movesUndone[at / 5]];
    for (const [rank, moves] of movesByRank.entries())
      moves.push(...movesToRank.subarray(rank * BATCH_GAMES).subarray(0, reached[rank]));
  }
  return summaryOf(games, movesByRank);
}

const SIMPLE_BOTS = ['random', 'greedy', 'ordered', 'greedy~0.3', 'ordered~0.1', 'random~1'];
// Large tiles overflow greedy's byte sums, and rare ones skip ranks.
const SPAWNS = [
  '2:0.9,4:0.1',
  '2:1',
  '2:0.5,8:0.45,64:0.05',
  '128:0.5,256:0.5',
  '32768:0.6,65536:0.4',
  '2:1,4:1e-12',
  '2:1e-12,4:1',
];

function setups({ sides, bots = SIMPLE_BOTS, spawns = SPAWNS, caps }) {
  const side = fc.constantFrom(...sides);
  return fc
    .record({
      rows: side,
      columns: side,
      isSquare: fc.boolean(),
      bot: fc.constantFrom(...bots),
      spawn: fc.constantFrom(...spawns),
      newTiles: fc.constantFrom(1, 1, 1, 2, 3, 4, 9, 100),
      fill: fc.constantFrom(0, 0, 0.3, 1),
      goalFactor: fc.constantFrom(null, null, 2, 8, 64),
      maxMoves: fc.constantFrom(...caps),
    })
    .map(({ rows, columns, isSquare, bot, spawn, newTiles, fill, goalFactor, maxMoves }) => {
      const size = { rows, columns: isSquare ? rows : columns };
      const goal = goalFactor && goalFactor * Number(/(\d+):[^:]*$/.exec(spawn)[1]);
      const startTiles = Math.max(1, Math.round(fill * size.rows * size.columns));
      return checkRow({ ...size, spawn, newTiles, goal, maxMoves, startTiles }, bot);
    });
}

const anySeed = fc.nat(2 ** 32 - 1);
const anyFirst = fc.constantFrom(0, 5, 2 ** 32 - 1, 1e11);

function expectPlainGames(create, chosen, count, numRuns) {
  fc.assert(
    fc.property(chosen, anySeed, anyFirst, (setup, seed, first) => {
      const range = { seed, first, count };
      expect(playOn(create(setup), range)).toEqual(plainSummary(setup, range));
    }),
    { numRuns },
  );
}

test.each([
  ['packed', createSingleGame],
  ['general', createGeneral],
])('a game on the %s field equals the plain rules', (_, create) => {
  const spawns = [...SPAWNS, `${2 ** 29}:0.5,${2 ** 30}:0.5`];
  expectPlainGames(create, setups({ sides: [2, 3, 4, 5, 8, 15, 17], spawns, caps: [1, 30, 60] }), 2, 120);
});

test('a single game equals the plain rules for a searching bot', () => {
  expectPlainGames(
    createSingleGame,
    setups({ sides: [2, 3, 4, 5], bots: ['expectimax:1', 'expectimax:2~0.2'], caps: [40] }),
    2,
    20,
  );
});

test('a single game equals the plain rules for players like people', () => {
  const bots = ['human:novice', 'human:expert', 'human:30000:keeper~0.2', 'human:3000-40000~0.2'];
  expectPlainGames(createSingleGame, setups({ sides: [2, 3, 4, 5, 33], bots, caps: [25] }), 2, 20);
});

test("a user's bot plays the same games on the plain rules, even if it scribbles on its position", () => {
  const play = (position, random) => {
    const legal = legalMoves(position);
    position.board[0].fill(2 + 2 * (position.moves % 2));
    return legal[(position.score + random.below(3)) % legal.length];
  };
  const chosen = setups({ sides: [2, 3, 5], bots: [{ name: 'mine~0.2', play }], caps: [30] });
  expectPlainGames(createGeneral, chosen, 2, 10);
  expectPlainGames(createSingleGame, chosen, 2, 10);
});

test.each([
  ['won before it is lost', [2, 4, 4, 8], { goal: 8, maxMoves: 5 }, 'won'],
  ['lost before it is capped', [2, 4, 4, 8], { goal: 16, maxMoves: 5 }, 'lost'],
  ['capped with a move left', [2, 2, 4, 8], { goal: null, maxMoves: 5 }, 'capped'],
  ['not over while a full field can merge', [2, 2, 4, 8], { goal: 16, maxMoves: 6 }, undefined],
])('a game is %s', (_, [a, b, c, d], settings, ending) => {
  const board = [
    [a, b],
    [c, d],
  ];
  const game = new Game(createField({ ...CLASSIC, size: { rows: 2, columns: 2 } }));
  game.start(createRandom(1), board);
  game.moves = 5;
  expect(ENDINGS[endingOf(game, { ...CLASSIC, ...settings })]).toBe(ending);
});

test('lanes equal the plain rules', () => {
  expectPlainGames(createLanes, setups({ sides: [2, 3, 4, 5], caps: [1, 7, 100] }), 18, 40);
});

test('lanes equal the general engine, through long games and several shards', () => {
  const chosen = setups({ sides: [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 13, 15, 16], caps: [1, 50, 700, 5000] }).filter(
    ({ rules, bot }) => fitsLanes(rules, bot),
  );
  fc.assert(
    fc.property(chosen, anySeed, anyFirst, fc.constantFrom(1, 15, 16, 17, 40), (setup, seed, first, count) => {
      const [lanes, general] = [createLanes(setup), createGeneral(setup)];
      // The packed field plays dozens of the longest games far sooner, and it is tested against the general engine too.
      const forMany = setup.rules.maxMoves > 700 ? createSingleGame(setup) : general;
      for (const [other, range] of [
        [general, { seed, first: 0, count: 3 }],
        [forMany, { seed, first, count }],
      ])
        expect(playOn(lanes, range)).toEqual(playOn(other, range));
    }),
    { numRuns: 200 },
  );
});

test('lanes equal single games when thousands of short games fill many batches', () => {
  fc.assert(
    fc.property(setups({ sides: [2, 3], caps: [1, 3, 20, 1000] }), anySeed, (setup, seed) => {
      const range = { seed, first: 0, count: 1500 };
      expect(playOn(createLanes(setup), range)).toEqual(playOn(createSingleGame(setup), range));
    }),
    { numRuns: 40 },
  );
});

const forMiddle = (choices) => setups(choices).filter(({ rules, bot }) => fitsMiddle(rules, bot));

test('the middle kernel equals the plain rules', () => {
  expectPlainGames(createMiddle, forMiddle({ sides: [2, 3, 4, 5, 9, 17], caps: [1, 7, 60] }), 2, 60);
  expectPlainGames(createMiddle, forMiddle({ sides: [2, 3, 4, 5], caps: [1, 7, 40] }), 11, 15);
});

test('the middle kernel equals single games, through long games, crowded fields and several shards', () => {
  const sides = [2, 3, 4, 7, 15, 16, 17, 18, 31, 32, 33, 47, 48, 49, 63, 64];
  fc.assert(
    fc.property(forMiddle({ sides, caps: [1, 50, 400, 1200] }), anySeed, anyFirst, (setup, seed, first) => {
      const [middle, single] = [createMiddle(setup), createSingleGame(setup)];
      for (const range of [
        { seed, first: 0, count: 1 },
        { seed, first, count: 2 },
      ])
        expect(playOn(middle, range)).toEqual(playOn(single, range));
    }),
    { numRuns: 300 },
  );
});

test('the middle kernel equals single games when games start in lanes beside others that are under way', () => {
  // Low goals and crowded fields end games at different moves.
  const chosen = forMiddle({ sides: [2, 3, 5, 13, 16, 17, 33, 64], caps: [30, 150] }).filter(
    ({ rules }) => rules.newTiles < 100 || rules.size.rows * rules.size.columns < 300,
  );
  fc.assert(
    fc.property(chosen, anySeed, anyFirst, fc.constantFrom(7, 8, 9, 20), (setup, seed, first, count) => {
      const range = { seed, first, count };
      expect(playOn(createMiddle(setup), range)).toEqual(playOn(createSingleGame(setup), range));
    }),
    { numRuns: 80 },
  );
});

test('the middle kernel forgets the games of a range that was given up', () => {
  const [setup, range] = [checkRow({ size: '18x40' }, 'random'), { seed: 3, first: 0, count: 9 }];
  const middle = createMiddle(setup);
  middle.play({ seed: 4, first: 0, count: 100 }).next();
  expect(playOn(middle, range)).toEqual(playOn(createSingleGame(setup), range));
});

test.each([
  ['short games fill many batches', { size: 2 }, 700],
  [
    'the largest field fills up',
    { size: 64, newTiles: 100, spawn: '2:0.3,8:0.3,32:0.2,128:0.2', goal: null, maxMoves: 150 },
    9,
  ],
  ['a game outlasts a slice', { size: 20, goal: null, maxMoves: 45_000 }, 2],
])('the middle kernel equals single games when %s', (_, settings, count) => {
  const [setup, range] = [checkRow(settings, 'random'), { seed: 3, first: 0, count }];
  expect(playOn(createMiddle(setup), range)).toEqual(playOn(createSingleGame(setup), range));
});

test.each([
  ['the packed field', createSingleGame, setups],
  ['the middle kernel', createMiddle, forMiddle],
])('%s equals the general engine', (_, create, choose) => {
  fc.assert(
    fc.property(choose({ sides: [2, 3, 4, 6, 9, 16, 17, 33], caps: [1, 50, 400] }), anySeed, (setup, seed) => {
      const range = { seed, first: 0, count: 2 };
      expect(playOn(create(setup), range)).toEqual(playOn(createGeneral(setup), range));
    }),
    { numRuns: 100 },
  );
});

describe('under any mix of walls, Fibonacci tiles, limits, score goals and undos', () => {
  const rows = (bots, choices) =>
    fc.tuple(variants(choices), fc.constantFrom(...bots)).map(([settings, bot]) => checkRow(settings, bot));
  const forLanes = (choices) => rows(SIMPLE_BOTS, choices).filter(({ rules, bot }) => fitsLanes(rules, bot));

  test('the general field equals the plain rules', () => {
    expectPlainGames(createGeneral, rows(SIMPLE_BOTS, { sides: [2, 3, 4, 5], caps: [5, 20, 120] }), 2, 150);
  });

  test('lanes equal the plain rules', () => {
    expectPlainGames(createLanes, forLanes({ sides: [2, 3, 4], caps: [5, 20, 50] }), 18, 25);
  });

  test('lanes equal the general field, through long games and several shards', () => {
    const chosen = forLanes({ sides: [2, 3, 3, 4, 4, 5, 6, 8, 9, 11, 16], caps: [5, 20, 50, 600] });
    const property = fc.property(chosen, anySeed, (row, seed) => {
      const [lanes, general] = [createLanes(row), createGeneral(row)];
      const many = row.rules.size.rows * row.rules.size.columns <= 9 ? 300 : 35;
      for (const range of [
        { seed, first: 0, count: 3 },
        { seed, first: 3, count: many },
      ])
        expect(playOn(lanes, range)).toEqual(playOn(general, range));
    });
    fc.assert(property, { numRuns: 250 });
  });

  test('the packed field and the middle kernel equal the general field', () => {
    const doubling = rows(SIMPLE_BOTS, { sides: [2, 3, 4, 17], caps: [20, 400] }).filter(
      ({ rules }) => rules.merge !== FIBONACCI && rules.walls.length === 0,
    );
    const property = fc.property(doubling, anySeed, (row, seed) => {
      const range = { seed, first: 0, count: 3 };
      for (const create of fitsMiddle(row.rules, row.bot) ? [createSingleGame, createMiddle] : [createSingleGame])
        expect(playOn(create(row), range)).toEqual(playOn(createGeneral(row), range));
    });
    fc.assert(property, { numRuns: 150 });
  });

  test("people, the search and users' bots play as their plain forms do", () => {
    const play = (position, random) => {
      const legal = legalMoves(position);
      return legal[(position.score + position.moves + random.below(2)) % legal.length];
    };
    const ask = (line) =>
      JSON.parse(line)
        .map((turn) => play(turn, createRandom(turn.random)))
        .join('');
    const own = [
      { name: 'module', play },
      { name: 'program', play: programBot('program', { seconds: 10, ask }) },
    ];
    const create = ({ rules, bot }) => new (choosePlayout(rules, bot, 1000))(rules, bot);
    expectPlainGames(create, rows(own, { sides: [2, 3, 4], caps: [40] }), 4, 60);
    const thinkers = ['expectimax:2', 'human:casual', 'human:expert', 'human:2000-20000'];
    expectPlainGames(create, rows(thinkers, { sides: [2, 3], caps: [20] }), 2, 30);
  });
});

describe('sixteen people at once', () => {
  const createPeople = ({ rules, bot }) => new PeoplePlayout(rules, bot);
  const NAMED = ['human:novice', 'human:regular~0.1', 'human:20000', 'human:expert', 'human:3000-40000:keeper~0.2'];
  // Any weight may decide a move here, and one of 1,000 leaves many close calls to the judge.
  const weights = fc.array(fc.constantFrom(0, 0.3, -0.3, 1, -1, 2.5, -4), { minLength: 15, maxLength: 15 });
  const model = fc
    .tuple(fc.constantFrom(0, 0.5, 3, 8, 8.3, 10, 20), weights, fc.constantFrom(1, 1, 1, 250))
    .map(([skill, style, factor]) => [skill, ...style.map((weight) => factor * weight)].join(':'));
  const member = fc.tuple(fc.constantFrom(0.1, 1, 3), fc.constantFrom(0, 0, 0.2, 1), model);
  const bots = fc.oneof(
    fc.constantFrom(...NAMED),
    model.map((spelled) => `human:model=${spelled}`),
    fc
      .array(member, { minLength: 1, maxLength: 3 })
      .map((members) => `human:audience=${members.map((one) => one.join(':')).join(';')}`),
  );
  const rows = (choices) =>
    fc
      .tuple(variants(choices), bots)
      .map(([settings, bot]) => checkRow(settings, bot))
      .filter(({ rules, bot }) => fitsPeople(rules, bot));

  function expectSingleGames(row, ...ranges) {
    const [people, single] = [createPeople(row), createGeneral(row)];
    for (const range of ranges) expect(playOn(people, range)).toEqual(playOn(single, range));
  }

  test('play as the plain rules say', () => {
    expectPlainGames(createPeople, rows({ sides: [2, 3, 4], caps: [5, 20] }), 5, 25);
  });

  test('play as they do one at a time, under any rules and through several shards', () => {
    const chosen = rows({ sides: [2, 3, 3, 4, 4, 5, 6, 16], caps: [5, 50, 150] });
    const property = fc.property(chosen, anySeed, anyFirst, (row, seed, first) =>
      expectSingleGames(row, { seed, first: 0, count: 2 }, { seed, first, count: 19 }),
    );
    fc.assert(property, { numRuns: 100 });
  });

  test.each([
    ['games are long', { size: 4 }, 'human:expert', 17],
    ['short games fill many batches', { size: 2 }, 'human:3000-40000', 700],
    ['a hurry ends in a winning move', { size: 4, goal: 256, moveLimit: 140 }, 'human:30000', 40],
    ['a hurry ends in winning points', { size: 4, goalScore: 1500, moveLimit: 150 }, 'human:casual', 40],
    ['a large field is crowded', { size: 9, newTiles: 12, maxMoves: 60 }, 'human:expert', 5],
    [
      'the mass passes what 16 bits hold',
      { size: 8, spawn: '2:0.5,65536:0.5', newTiles: 3, maxMoves: 200 },
      'human:expert',
      5,
    ],
    [
      'tiles pass what the kernel can add up',
      { size: 7, spawn: '2:0.01,65536:0.99', maxMoves: 1500 },
      'human:regular',
      4,
    ],
  ])('play as they do one at a time when %s', (_, settings, bot, count) => {
    const row = checkRow({ goal: null, ...settings }, bot);
    expect(choosePlayout(row.rules, row.bot, count)).toBe(PeoplePlayout);
    expectSingleGames(row, { seed: 3, first: 0, count });
  });
});

describe('rules that no tuned path names', () => {
  const firstLegal = {
    seconds: 10,
    ask: (line) =>
      JSON.parse(line)
        .map(({ legal }) => legal[0])
        .join(''),
  };
  const program = { name: 'first', play: programBot('first', firstLegal) };
  const BOTS = [...SIMPLE_BOTS, 'expectimax:2', 'human:casual', 'human:expert', program];
  const fibonacci = { merge: FIBONACCI, spawn: parseOdds('1:0.9,2:0.1', FIBONACCI), goal: 34 };
  const walls = {
    walls: [
      { row: 1, column: 1 },
      { row: 0, column: 2 },
    ],
  };
  const rowUnder = (other, bot, size = 4) => {
    const row = checkRow({ size, maxMoves: 25, goal: 32 }, bot);
    return { ...row, rules: { ...row.rules, ...other } };
  };
  const chosen = ({ rules, bot }) => new (choosePlayout(rules, bot, 1000))(rules, bot);

  test.each([
    ['Fibonacci tiles', fibonacci],
    ['walls', walls],
    ['both, with two new tiles', { ...fibonacci, ...walls, newTiles: 2 }],
  ])('are played as the plain rules say: %s', (_, other) => {
    const rows = fc
      .tuple(fc.constantFrom(...BOTS), fc.constantFrom(3, 4, '3x5'))
      .map(([bot, size]) => rowUnder(other, bot, size));
    expectPlainGames(chosen, rows, 2, 20);
  });

  test("start no kernel but the general field's, if they are yet to be invented", () => {
    const other = { gravity: true };
    // People draw every move with the exponential in their kernel, which they start once for all games.
    playOn(chosen(rowUnder({}, 'human:casual')), { seed: 1, first: 0, count: 1 });
    const { Instance } = WebAssembly;
    const watching = vi.spyOn(WebAssembly, 'Instance').mockImplementation(function start(module, imports) {
      return new Instance(module, imports);
    });
    onTestFinished(() => watching.mockRestore());
    for (const size of [4, 20, 70]) for (const bot of BOTS) chosen(rowUnder(other, bot, size));
    const started = watching.mock.results.map(({ value }) => 'addLine' in value.exports);
    expect(new Set(started)).toEqual(new Set([true]));
  });

  test('change how people and the search rate a move', () => {
    // Under the classic rules no move is legal here, whichever way these ranks are read.
    const board = [
      [1, 2],
      [5, 13],
    ];
    for (const name of ['human:casual', 'human:expert', 'expectimax:2']) {
      const { rules, bot } = rowUnder(fibonacci, name, 2);
      expect(bot.createRater(rules)({ board }).map(Number.isFinite)).toEqual([true, true, false, false]);
    }
  });

  test('are refused by a network, by name', () => {
    const layout = chooseLayout(CLASSIC, 1);
    const network = { name: 'a.net', play: networkBot(createNetwork(CLASSIC, layout), 'a.net') };
    expect(refusal(() => chosen(rowUnder(walls, network)))).toMatch('the network a.net cannot follow the rule --walls');
    expect(refusal(() => createNetwork({ ...CLASSIC, ...fibonacci }, layout))).toMatch(/the rule --merge/);
  });
});
