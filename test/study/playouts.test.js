import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fitsLanes, LanePlayout } from '../../src/2048/playout/lanes/lanes.js';
import { fitsMiddle, MiddlePlayout } from '../../src/2048/playout/middle/middle.js';
import { BATCH_GAMES } from '../../src/2048/playout/offsets.js';
import { ENDINGS } from '../../src/2048/playout/outcomes.js';
import { endingOf, isLost, plainGame } from '../../src/2048/playout/plain.js';
import { SinglePlayout } from '../../src/2048/playout/single.js';
import { streamRandom } from '../../src/core/random.js';
import { legalMoves } from '../../src/entries/2048.js';
import { checkRow } from '../../src/study/setup.js';

const createLanes = ({ settings, bot }) => new LanePlayout(settings, bot);
const createMiddle = ({ settings, bot }) => new MiddlePlayout(settings, bot);
const createSingleGame = ({ settings, bot }) => new SinglePlayout(settings, bot);

function playPlainly({ settings, bot }, seed, number) {
  const random = streamRandom(seed, number);
  const game = plainGame(settings);
  const player = game.playerFor(bot);
  const movesToTile = [];
  for (game.start(random); ; game.play(player(random, game.moves), random)) {
    while (2 ** (movesToTile.length + 1) <= game.topTile()) movesToTile.push(game.moves);
    const ending = endingOf(game, settings);
    if (ending !== undefined) return { ending, score: game.score(), moves: game.moves, movesToTile };
  }
}

/** Each game's outcome, and for each rank the moves that games took to reach it, least first. */
function summaryOf(games, movesByRank) {
  return { games, movesByRank: movesByRank.map((moves) => moves.toSorted((a, b) => a - b)) };
}

function plainSummary(setup, { seed, first, count }) {
  const played = Array.from({ length: count }, (_, at) => playPlainly(setup, seed, first + at));
  return summaryOf(
    played.map(({ score, moves, movesToTile, ending }) => [score, moves, movesToTile.length, ending]),
    Array.from({ length: 64 }, (_, rank) => played.flatMap(({ movesToTile }) => movesToTile[rank - 1] ?? [])),
  );
}

function playOn(playout, range) {
  const games = [];
  const movesByRank = Array.from({ length: 64 }, () => []);
  for (const { games: ended, values, reached, movesToRank } of playout.play(range)) {
    for (let at = 0; at < 5 * ended; at += 5) games[values[at + 4] - range.first] = [...values.subarray(at, at + 4)];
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

test('a single game equals the plain rules', () => {
  const spawns = [...SPAWNS, `${2 ** 29}:0.5,${2 ** 30}:0.5`];
  expectPlainGames(createSingleGame, setups({ sides: [2, 3, 4, 5, 8, 15, 17], spawns, caps: [1, 30, 60] }), 2, 120);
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
  const bots = ['human:novice', 'human:expert', 'human:30000:keeper~0.2'];
  expectPlainGames(createSingleGame, setups({ sides: [2, 3, 4, 5, 33], bots, caps: [25] }), 2, 20);
});

test("a user's bot plays the same games on the plain rules, even if it scribbles on its position", () => {
  const play = (position, random) => {
    const legal = legalMoves(position);
    position.board[0].fill(2 + 2 * (position.moves % 2));
    return legal[(position.score + random.below(3)) % legal.length];
  };
  const chosen = setups({ sides: [2, 3, 5], bots: [{ name: 'mine~0.2', play }], caps: [30] });
  expectPlainGames(({ settings, bot }) => new SinglePlayout(settings, bot, plainGame(settings)), chosen, 2, 10);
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
  const game = { moves: 5, topTile: () => d, isLost: () => isLost(board) };
  expect(ENDINGS[endingOf(game, settings)]).toBe(ending);
});

test('lanes equal the plain rules', () => {
  expectPlainGames(createLanes, setups({ sides: [2, 3, 4, 5], caps: [1, 7, 100] }), 18, 40);
});

test('lanes equal single games, through long games and several shards', () => {
  const chosen = setups({ sides: [2, 3, 4, 5, 6, 7, 8, 9, 11, 15, 16], caps: [1, 50, 700, 5000] }).filter(
    ({ settings, bot }) => fitsLanes(settings, bot),
  );
  fc.assert(
    fc.property(chosen, anySeed, anyFirst, fc.constantFrom(1, 15, 16, 17, 40), (setup, seed, first, count) => {
      const [lanes, single] = [createLanes(setup), createSingleGame(setup)];
      for (const range of [
        { seed, first: 0, count: 3 },
        { seed, first, count },
      ])
        expect(playOn(lanes, range)).toEqual(playOn(single, range));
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

const forMiddle = (choices) => setups(choices).filter(({ settings, bot }) => fitsMiddle(settings, bot));

test('the middle kernel equals the plain rules', () => {
  expectPlainGames(createMiddle, forMiddle({ sides: [2, 3, 4, 5, 9, 17], caps: [1, 7, 60] }), 2, 60);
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

test.each([
  ['short games fill many batches', { size: 2 }, 700],
  ['a game outlasts a slice', { size: 20, goal: null, maxMoves: 45_000 }, 2],
])('the middle kernel equals single games when %s', (_, settings, count) => {
  const [setup, range] = [checkRow(settings, 'random'), { seed: 3, first: 0, count }];
  expect(playOn(createMiddle(setup), range)).toEqual(playOn(createSingleGame(setup), range));
});
