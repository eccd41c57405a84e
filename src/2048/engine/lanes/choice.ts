// The lane kernel's choice of a move. Sets of moves are bits: L 1, R 2, U 4, D 8.

import type { Rules } from '../../rules/rules.js';
import { directionsIn } from '../move-sets.js';
import type { SimpleBot } from '../simple-bot.js';
import { scaledWords, type Words, widened } from './draws.js';
import { EXACT_BEST } from './offsets.js';
import type { SimdWriter, Value } from './simd-writer.js';
import { findLegalMoves, pointsByAxis } from './survey.js';

interface Survey {
  legal: Value;
  /** The moves that the bot likes best. It picks among them at random. */
  favoured: Value;
  /** All ones where the sums of points overflowed, so that the driver has to find the best moves. */
  undecided: Value;
}

/** Two masks, each all ones in the lanes where it holds. */
export interface Direction {
  vertical: Value;
  toFarWall: Value;
}

export function surveyMoves(code: SimdWriter, rules: Rules, bot: SimpleBot): Survey {
  const points = bot.byPoints ? pointsByAxis(code, rules) : undefined;
  const legal = findLegalMoves(code, rules, points);
  const none = code.zeros();
  const favoursAll = Array.from({ length: 16 }).every((_, moves) => bot.favoured(moves) === moves);
  const favouredOf = (moves: Value): Value => (favoursAll ? moves : code.lookUp(code.table(bot.favoured), moves));
  if (!points) return { legal, favoured: favouredOf(legal), undecided: none };

  // Opposite moves score alike, so only the two axes are compared.
  const most = code.max(...points);
  const [across, down] = points.map((sum, axis) => code.and(code.equal(sum, most), code.bytes(axis ? 0b1100 : 0b0011)));
  const best = code.and(legal, code.or(across, down));
  const exactBest = code.load(EXACT_BEST);
  const lacksExact = code.equal(exactBest, none);
  const bothOverflowed = code.equal(code.min(...points), code.bytes(255));
  return {
    legal,
    favoured: favouredOf(code.select(best, exactBest, lacksExact)),
    undecided: code.and(bothOverflowed, lacksExact),
  };
}

/** Picks one of each lane's `moves`, all equally likely. */
export function pickDirection(code: SimdWriter, moves: Value, words: Words): Direction {
  const lookedUp = (index: Value, byteAt: (index: number) => number): Value => code.lookUp(code.table(byteAt), index);
  const counts = lookedUp(moves, (set) => directionsIn(set).length);
  const choice = scaledWords(code, words, widened(code, counts));
  const packed = lookedUp(moves, (set) =>
    directionsIn(set).reduce((bits, direction, at) => bits | (direction << (2 * at)), 0),
  );
  const [toFarWall, vertical] = [1, 2].map((bit) => {
    const chosenBit = lookedUp(choice, (at) => bit << (2 * at));
    return code.equal(code.and(packed, chosenBit), chosenBit);
  });
  return { vertical, toFarWall };
}
