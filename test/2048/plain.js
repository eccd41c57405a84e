// The plain rules in the forms that tests hold the engines against.
import fc from 'fast-check';
import { plainBot } from '../../src/2048/bots/create-bot.js';
import { spawnAfterMove, startingPosition } from '../../src/2048/rules/chance.js';
import { endingOf, movesToUndo } from '../../src/2048/rules/ending.js';
import { parseMerge } from '../../src/2048/rules/merge.js';
import * as move from '../../src/2048/rules/move.js';
import { classicOn } from '../../src/2048/rules/rules.js';
import { streamRandom } from '../../src/core/random.js';

export const emptyBoard = (rows, columns) => move.emptyBoard(classicOn({ rows, columns }));
export const withTile = (position, tile) => ({ ...position, board: move.withTile(position.board, tile) });

/** One game of a study, with nothing but the plain rules and the bot's ratings. */
export function playPlainly({ rules, bot }, seed, number) {
  const random = streamRandom(seed, number);
  const choose = plainBot(bot, rules);
  const earlier = [];
  let [movesToRank, undosSpent, movesUndone] = [[], 0, 0];
  for (let position = startingPosition(rules, random); ; ) {
    const { board, score, moves } = position;
    const game = {
      moves,
      score: () => score,
      topTile: () => move.topTile(board),
      isStuck: () => move.isLost(board, rules),
    };
    const back = movesToUndo(game, undosSpent, rules);
    if (back > 0) {
      [position] = earlier.splice(-back);
      [undosSpent, movesUndone] = [undosSpent + 1, movesUndone + back];
      movesToRank = movesToRank.filter((taken) => taken <= position.moves);
      continue;
    }
    while (movesToRank.length < rules.merge.rankOf(move.topTile(board))) movesToRank.push(moves);
    const ending = endingOf(game, rules);
    if (ending !== undefined) return { ending, score, moves, movesToRank, movesUndone };
    earlier.push(position);
    const slid = move.slide(position, move.KEYS[choose(position, random)], rules);
    position = spawnAfterMove(slid.position, rules, random).position;
  }
}

/** Settings with a random mix of the five rules that the original game lacks. A side is one of `sides`. */
export function variants({ sides, caps = [1000] }) {
  const side = fc.constantFrom(...sides);
  const often = (...values) => fc.constantFrom(null, null, ...values);
  return fc
    .record({
      size: fc.oneof(
        fc.tuple(side, side),
        side.map((both) => [both, both]),
      ),
      blocked: fc.oneof(
        fc.constant([]),
        fc.array(fc.nat(), { minLength: 1, maxLength: 3 }),
        fc.array(fc.nat(), { maxLength: 12 }),
      ),
      merge: fc.constantFrom('doubling', 'fibonacci'),
      ranks: fc.constantFrom([1, 2], [1, 2], [1], [1, 2, 5], [14, 15]),
      newTiles: fc.constantFrom(1, 1, 1, 2, 3),
      startTiles: fc.constantFrom(1, 2, 2, 5),
      ranksToGoal: often(1, 3, 5),
      scoreInTiles: often(1, 7, 40, 700),
      moveLimit: often(1, 5, 20, 50, 300),
      undos: fc.constantFrom(0, 0, 1, 3, '2x3', '5x2', '3x40', 300),
      maxMoves: fc.constantFrom(...caps),
    })
    .map(({ size: [rows, columns], blocked, ranks, ranksToGoal, scoreInTiles, startTiles, ...settings }) => {
      const { tileOf } = parseMerge(settings.merge);
      const cells = [...new Set(blocked.map((cell) => cell % (rows * columns)))].slice(0, rows * columns - 2);
      const goalScore = scoreInTiles && scoreInTiles * tileOf(ranks.at(-1)) + 1;
      return {
        ...settings,
        size: `${rows}x${columns}`,
        walls: cells.map((cell) => `${Math.floor(cell / columns) + 1}:${(cell % columns) + 1}`).join(','),
        spawn: ranks.map((rank) => `${tileOf(rank)}:${1 / ranks.length}`).join(','),
        startTiles: Math.min(startTiles, rows * columns - cells.length),
        goal: goalScore || !ranksToGoal ? null : tileOf(ranks.at(-1) + ranksToGoal),
        goalScore,
      };
    });
}
