import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RiskPlayer } from '../../src/2048/bots/risk.js';
import { DOUBLING } from '../../src/2048/rules/merge.js';
import { checkSettings } from '../../src/2048/rules/settings.js';
import { ranksOf } from '../../src/2048/rules/tiles.js';
import { createBot, createRandom, hint, legalMoves, record, slide, spawn, timeline } from '../../src/entries/2048.js';
import { refusal, tilelab } from '../command.js';

/** After L, only a 4 lets the game go on. */
const GAMBLE = [
  [512, 256, 32, 8],
  [16, 32, 64, 128],
  [8, 16, 32, 16],
  [0, 2, 8, 4],
];

function plainlyLoses(start, key, settings, random) {
  const bot = createBot('expectimax:2', settings);
  let position = spawn(slide(start, key).position, settings, random).position;
  for (let moves = 0; moves < 100 && legalMoves(position).length > 0; moves++)
    position = spawn(slide(position, bot(position, createRandom(0))).position, settings, random).position;
  return legalMoves(position).length === 0;
}

test('a playout is lost exactly when 100 moves by the plain rules are', () => {
  const rules = fc.record({
    size: fc.constantFrom('2x4', '3x3', '4x3', '4x4', '3x5'),
    spawn: fc.constantFrom('2:0.9,4:0.1', '2:0.5,4:0.3,16:0.2', '8:0.5,16:0.5'),
    newTiles: fc.constantFrom(1, 1, 2, 3),
  });
  const endings = new Set();
  const property = fc.property(rules, fc.nat(), fc.nat(30), (settings, seed, movesLeft) => {
    const game = timeline(record({ ...settings, bot: 'greedy', goal: null, seed, game: 0 }));
    const step = Math.max(1, game.moves - movesLeft);
    const [{ position }, { move }] = [game.stepAt(step - 1), game.stepAt(step)];
    const player = new RiskPlayer(checkSettings(settings));
    for (let stream = 0; stream < 3; stream++) {
      const isLost = player.losesAfter(
        { ranks: ranksOf(position.board, DOUBLING), direction: 'LRUD'.indexOf(move.key) },
        createRandom(stream),
      );
      expect(isLost).toBe(plainlyLoses(position, move.key, settings, createRandom(stream)));
      endings.add(isLost);
    }
  });
  fc.assert(property, { numRuns: 30 });
  expect(endings.size).toBe(2);
});

test('a hint gives the risk of each legal move, and repeats from its seed', () => {
  const { risks, seed, ...rest } = hint(GAMBLE, { risk: true, seed: 1 });
  expect(rest).toEqual(hint(GAMBLE));
  expect(risks).toEqual({ L: expect.closeTo(0.9, 1), R: null, U: null, D: expect.closeTo(0.02, 1) });
  const { stdout } = tilelab(`2048 hint --risk --seed ${seed} --json`, { input: JSON.stringify(GAMBLE) });
  expect(JSON.parse(stdout)).toMatchObject({ risks, seed: 1 });
});

test('risks follow the odds, even where the board has a tile below them', () => {
  expect(hint(GAMBLE, { risk: true, spawn: '64:1', seed: 1 }).risks.L).toBe(1);
});

test('a large field needs no playouts while it is roomy, and is refused when it is not', () => {
  const field = (tileAt) =>
    Array.from({ length: 40 }, (_, row) => Array.from({ length: 40 }, (_, at) => tileAt(row, at)));
  const lone = field((row, column) => (row + column === 0 ? 2 : 0));
  expect(hint(lone, { risk: true }).risks).toEqual({ L: null, R: 0, U: null, D: 0 });
  const crowded = field((row, column) => (row === 0 ? 0 : 2 << ((row + column) % 2)));
  expect(refusal(() => hint(crowded, { risk: true }))).toMatch(/40x40 field is too large .* one leaves 40$/);
});
