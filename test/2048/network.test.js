import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { networkBot } from '../../src/2048/bots/network/bot.ts';
import { makeNetworkFile, parseNetworkFile } from '../../src/2048/bots/network/file.ts';
import { createNetwork } from '../../src/2048/bots/network/network.ts';
import { FIELDS, LANES, WEIGHTS } from '../../src/2048/bots/network/offsets.ts';
import { spawnsOn } from '../../src/2048/bots/network/spawns.ts';
import { checkLayout, chooseLayout, countWeights, featuresOf } from '../../src/2048/bots/network/tuples.ts';
import { learnOn, totalsOf } from '../../src/2048/learn/learner.ts';
import { emptyCells, KEYS } from '../../src/2048/rules/move.js';
import { checkSettings } from '../../src/2048/rules/settings.ts';
import { slide } from '../../src/entries/2048.js';
import { createRandom, exact, hint, parseNetwork, study } from '../../src/entries/2048.ts';
import { refusal } from '../command.js';
import { withTile } from './plain.js';

const STORED = readFileSync('test/stored/network-format-1.net');
const rulesOf = (given) => checkSettings(given, ['size', 'spawn', 'newTiles']);
const floatsOf = (network) =>
  new Float32Array(network.memory.buffer, WEIGHTS, (countWeights(network) * network.weightBytes) / 4);
/** A copy of a learning network's weights, without their sums. */
const weightsOf = (network) => floatsOf(network).filter((_, at) => at % 2 === 0);

function learned(given, moves) {
  const rules = rulesOf(given);
  const network = createNetwork(rules, chooseLayout(rules, 1024), 1);
  learnOn(network, 1, moves, 0.5, () => false);
  return network;
}

async function meanScore(given, bot, games) {
  return (await study({ ...given, bot, games, goal: null, seed: 1 })).results[0].score.mean;
}

/** The value of each move by the plain rules, with every new tile tried in every order. */
function plainValues(network, board, depth) {
  const { size, spawn, newTiles } = network.rules;
  const [weights, features] = [floatsOf(network), featuresOf(size, network)];
  const sumFor = ({ board: slid }) => {
    const ranks = slid.flat().map((tile) => tile && Math.max(1, Math.log2((2 * tile) / spawn[0].tile)));
    return features.reduce((sum, { cells, group, firstWeight }) => {
      const { levels, skipped } = network.groups[group];
      const levelOf = (rank) => rank && Math.min(Math.max(1, rank - skipped), levels - 1);
      const index = cells.reduceRight((high, cell) => high * levels + levelOf(ranks[cell]), 0);
      return sum + weights[firstWeight + index];
    }, 0);
  };
  const afterTiles = (position, tiles, moves) => {
    const cells = emptyCells(position.board);
    if (tiles === 0 || cells.length === 0) return Math.max(0, ...rate(position, moves));
    const ways = cells.flatMap((cell) =>
      spawn.map(
        ({ tile, probability }) =>
          probability * afterTiles(withTile(position, { ...cell, value: tile }), tiles - 1, moves),
      ),
    );
    return ways.reduce((sum, value) => sum + value) / cells.length;
  };
  const rate = (position, moves) =>
    KEYS.map((key) => {
      const { moved, points, position: slid } = slide(position, key);
      if (!moved) return null;
      return points + (moves === 1 ? Math.max(0, sumFor(slid)) : afterTiles(slid, newTiles, moves - 1));
    });
  return rate({ board, score: 0, moves: 0 }, depth);
}

describe('the kernel against the plain rules', () => {
  test.each([
    [{ size: 2 }, 3],
    [{ size: '2x3', spawn: '2:0.5,4:0.3,8:0.2', newTiles: 2 }, 2],
    [{ size: '3x2', spawn: '4:1', newTiles: 3 }, 2],
    [{ size: 3 }, 2],
    [{ size: 4 }, 2],
    [{ size: '5x3', spawn: '8:0.5,64:0.5' }, 1],
    [{ size: 8 }, 1],
    [{ size: '2x32' }, 1],
  ])('%o at depth %i', (given, depth) => {
    const rules = rulesOf(given);
    const network = createNetwork(rules, chooseLayout(rules, 4));
    const [weights, random] = [floatsOf(network), createRandom(1)];
    for (let index = 0; index < weights.length; index++) weights[index] = 1000 * random() - 400;
    const bot = { name: `n:${depth}`, play: networkBot(network, 'n') };
    const rank = fc.oneof(fc.nat(3), fc.nat(12), fc.constantFrom(0, 17, 40));
    const listOf = (item, length) => fc.array(item, { minLength: length, maxLength: length });
    const boards = listOf(
      listOf(
        rank.map((one) => one && 2 ** one),
        rules.size.columns,
      ),
      rules.size.rows,
    );
    const property = fc.property(boards, (board) => {
      const { values } = hint(board, { bot });
      for (const [at, value] of plainValues(network, board, depth).entries()) {
        if (value === null) expect(values[KEYS[at]]).toBeNull();
        else expect(Math.abs(values[KEYS[at]] - value)).toBeLessThan(0.1 + 1e-6 * value);
      }
    });
    fc.assert(property, { numRuns: 15 });
  });

  test('a sample of spawns has distinct places, and keeps the odds', () => {
    const spawns = spawnsOn(20, rulesOf({ newTiles: 3, spawn: '2:0.75,4:0.25' }), 64);
    expect(spawns).toHaveLength(64);
    for (const { tiles } of spawns) expect(new Set(tiles.map(({ place }) => place)).size).toBe(3);
    const tiles = spawns.flatMap((spawn) => spawn.tiles);
    expect(new Set(tiles.map(({ place }) => place))).toEqual(new Set(Array(20).keys()));
    expect(tiles.filter(({ rank }) => rank === 2)).toHaveLength(48);
  });
});

test('every field of up to 64 cells gets tuples that cover it, within any budget', () => {
  for (let rows = 2; rows <= 32; rows++) {
    for (let columns = 2; rows * columns <= 64; columns++) {
      const rules = rulesOf({ rows, columns, spawn: '2:0.5,1024:0.5' });
      for (const megabytes of [1, 1024]) {
        const layout = checkLayout(rules.size, chooseLayout(rules, megabytes));
        expect(8 * countWeights(layout)).toBeLessThanOrEqual(megabytes * 2 ** 20);
        expect(new Set(featuresOf(rules.size, layout).flatMap(({ cells }) => cells)).size).toBe(rows * columns);
      }
    }
  }
});

describe('learning', () => {
  test.each([{ size: 2 }, { size: 2, spawn: '4:0.5,8:0.3,16:0.2' }, { size: '2x3', newTiles: 2 }])(
    '%o comes near perfect play, in its own games and in a study',
    async (given) => {
      const { expectedScore } = await exact(given);
      const network = learned(given, 200_000);
      const before = totalsOf(network, 1);
      learnOn(network, 1, 300_000, 0.8, () => false);
      const after = totalsOf(network, 1);
      const own = (after.scores - before.scores) / (after.games - before.games);
      for (const mean of [own, await meanScore(given, parseNetwork(makeNetworkFile(network), 'n:2'), 1000)]) {
        expect(mean / expectedScore).toBeGreaterThan(0.9);
        expect(mean / expectedScore).toBeLessThan(1.05);
      }
    },
  );

  test('it expects the points that perfect play scores, though it skips most small errors', () => {
    const network = learned({ size: 2 }, 100_000);
    learnOn(network, 1, 200_000, 0.9, () => false);
    const board = [
      [2, 0],
      [0, 2],
    ];
    const { values } = hint(board, { bot: parseNetwork(makeNetworkFile(network)) });
    expect(Math.abs(values.L / 68 - 1)).toBeLessThan(0.03);
  });

  test('its steps shrink toward the end of a run', () => {
    const [middle, late] = [0.5, 0.96].map((share) => {
      const network = learned({ size: 2 }, 2000);
      const before = weightsOf(network);
      learnOn(network, 1, 2500, share, () => false);
      return weightsOf(network).reduce((sum, weight, at) => sum + Math.abs(weight - before[at]), 0);
    });
    expect(late).toSatisfy((change) => change > 0 && change < middle / 4);
  });

  test('only a new network is steered to keep its largest tile in a corner, and only early in its run', () => {
    const rules = rulesOf({ size: '3x4' });
    function shareInCorner(share, movesLearned) {
      const network = { ...createNetwork(rules, chooseLayout(rules, 1), 1), movesLearned };
      const fields = new Uint8Array(network.memory.buffer, network.workspaces.first + FIELDS);
      const seen = [];
      learnOn(network, 1, 20_000, share, () => {
        for (let lane = 0; lane < LANES; lane++) {
          const ranks = Array.from({ length: 12 }, (_, cell) => fields[LANES * cell + lane]);
          seen.push([0, 3, 8, 11].some((corner) => ranks[corner] === Math.max(...ranks)));
        }
        return false;
      });
      return seen.filter(Boolean).length / seen.length;
    }
    expect(shareInCorner(0, 0)).toBeGreaterThan(0.8);
    expect(Math.max(shareInCorner(0.5, 0), shareInCorner(0, 1))).toBeLessThan(0.7);
  });

  test('a file keeps the weights to 16 bits, and all that it holds when it is read and written again', () => {
    const network = learned({ size: '3x2' }, 20_000);
    const file = makeNetworkFile(network);
    const read = parseNetworkFile(file, 1).network;
    const copy = weightsOf(read);
    expect(weightsOf(network).findIndex((weight, at) => Math.abs(copy[at] - weight) > Math.abs(weight) / 2 ** 16)).toBe(
      -1,
    );
    expect(Buffer.compare(makeNetworkFile(read), file)).toBe(0);
  });
});

describe('a stored network', () => {
  const bot = parseNetwork(STORED);

  test('format 1 opens, and plays the games that it did', async () => {
    expect(await meanScore({ size: 2 }, bot, 200)).toBe(68.52);
  });

  test('format 2 opens, and plays the games that it did', async () => {
    const stored = parseNetwork(readFileSync('test/stored/network-format-2.net'));
    expect(await meanScore({ size: '2x3' }, stored, 200)).toBe(238.38);
  });

  test('format 1 learns on with its own tuples, and is written as format 2', async () => {
    const { network } = parseNetworkFile(STORED, 1);
    expect(await meanScore({ size: 2 }, parseNetwork(makeNetworkFile(network)), 200)).toBe(68.52);
    const before = weightsOf(network);
    learnOn(network, 1, 20_000, 0, () => false);
    expect(weightsOf(network)).not.toEqual(before);
    expect(await meanScore({ size: 2 }, parseNetwork(makeNetworkFile(network)), 200)).toBeGreaterThan(64);
  });

  test('a hint is in expected points', () => {
    const { values, inPoints } = hint(
      [
        [2, 0],
        [0, 2],
      ],
      { bot },
    );
    expect(inPoints).toBe(true);
    expect(Math.abs(values.L / 68 - 1)).toBeLessThan(0.05);
  });

  test('its depth goes by its name, and stays under a name that gives none', () => {
    const valuesOf = (one) =>
      hint(
        [
          [2, 4],
          [0, 8],
        ],
        { bot: one },
      ).values;
    const deep = parseNetwork(STORED, 'a.net:3');
    expect(valuesOf(deep)).not.toEqual(valuesOf(bot));
    expect(valuesOf({ ...bot, name: 'b.net:3~0.1' })).toEqual(valuesOf(deep));
    expect(valuesOf({ ...deep, name: 'deep' })).toEqual(valuesOf(deep));
    expect(valuesOf({ ...deep, name: 'a.net' })).toEqual(valuesOf(bot));
    for (const name of ['a.net:0', 'a.net:7', 'a.net:x', 'a.net:'])
      expect(refusal(() => parseNetwork(STORED, name))).toContain(
        'the D in NAME.net:D must be a whole number from 1 to 6',
      );
  });

  test('a change to any byte is refused, and so is any cut', () => {
    for (let at = 0; at < STORED.length; at += 7) {
      expect(refusal(() => parseNetwork(STORED.with(at, STORED[at] ^ 16)))).toMatch(/damaged|not a network|has format/);
      expect(refusal(() => parseNetwork(STORED.subarray(0, at + 1)))).toContain('cut short');
    }
    expect(refusal(() => parseNetwork(STORED.with(16, 3)))).toContain(
      'has format 3, but this version of tilelab reads formats 1 to 2',
    );
    expect(refusal(() => parseNetwork(new Uint8Array()))).toContain('the file is empty');
  });

  test('another field is refused, and so are tiles that it cannot know', async () => {
    const message = 'the network network is meant for a 2x2 field, not for 2x3';
    await expect(study({ sizes: '2,2x3', bot })).rejects.toThrow(message);
    expect(
      refusal(() =>
        bot.play({
          board: [
            [2, 0, 0],
            [0, 0, 0],
          ],
        }),
      ),
    ).toContain(message);
    const fours = parseNetwork(makeNetworkFile(learned({ size: 2, spawn: '4:1' }, 1000)), 'fours');
    await expect(study({ size: 2, bot: fours })).rejects.toThrow('knows no tile below 4, but the odds give 2s');
    expect(
      hint(
        [
          [4, 4],
          [8, 16],
        ],
        { bot: fours },
      ).move,
    ).toMatch(/[LR]/);
  });
});
