// The lane kernel's choice of a move. Sets of moves are bits: L 1, R 2, U 4, D 8.
import type { SimdWriter, Value } from '../../core/kernel/simd-writer.js';
import { directionsIn } from '../bots/move-sets.js';
import { scaledWords, type Words } from './lane-chance.js';
import { CELLS, type LaneSettings, SETTLED } from './lane-layout.js';

export interface Survey {
  legal: Value;
  /** The moves that the bot likes best. It picks among them at random. */
  favoured: Value;
  /** All ones where greedy's sums overflowed, so that the caller has to settle the choice. */
  undecided: Value;
}

/** All ones in the lanes where each holds. */
export interface Direction {
  vertical: Value;
  toFarWall: Value;
}

interface AxisSurvey {
  /** Two bits: toward the near wall, and toward the far one. */
  legal: Value;
  points: Value;
}

export function surveyMoves(code: SimdWriter, { rows, columns, bot }: LaneSettings): Survey {
  const cellAt = (row: number, column: number): number => CELLS + 16 * (row * columns + column);
  const across = surveyAxis(code, rows, columns, cellAt, 1, bot === 'greedy');
  const down = surveyAxis(code, columns, rows, (column, row) => cellAt(row, column), 4, bot === 'greedy');
  const legal = code.vector('or', across.legal, down.legal);
  const none = code.zeros();
  if (bot === 'random') return { legal, favoured: legal, undecided: none };
  if (bot === 'ordered') {
    const firstOfLURD = code.table((set) => [1, 4, 2, 8].find((move) => set & move) ?? 0);
    return { legal, favoured: code.vector('lookUp', firstOfLURD, legal), undecided: none };
  }

  // Opposite moves score alike, so greedy only compares the two axes.
  const most = code.vector('max', across.points, down.points);
  const [bestAcross, bestDown] = [across, down].map((axis) =>
    code.vector('and', axis.legal, code.vector('equal', axis.points, most)),
  );
  const settled = code.load(SETTLED);
  const isOpen = code.vector('equal', settled, none);
  const bothOverflowed = code.vector('equal', code.vector('min', across.points, down.points), code.bytes(255));
  return {
    legal,
    favoured: code.vector('select', code.vector('or', bestAcross, bestDown), settled, isOpen),
    undecided: code.vector('and', bothOverflowed, isOpen),
  };
}

/** Picks one of each lane's `moves`, all equally likely. */
export function pickDirection(code: SimdWriter, moves: Value, words: Words): Direction {
  const lookedUp = (index: Value, byteAt: (index: number) => number): Value =>
    code.vector('lookUp', code.table(byteAt), index);
  const choice = scaledWords(
    code,
    words,
    lookedUp(moves, (set) => directionsIn(set).length),
  );
  const packed = lookedUp(moves, (set) =>
    directionsIn(set).reduce((bits, direction, at) => bits | (direction << (2 * at)), 0),
  );
  const [toFarWall, vertical] = [1, 2].map((bit) => {
    const chosenBit = lookedUp(choice, (at) => bit << (2 * at));
    return code.vector('equal', code.vector('and', packed, chosenBit), chosenBit);
  });
  return { vertical, toFarWall };
}

function surveyAxis(
  code: SimdWriter,
  lines: number,
  length: number,
  addressOf: (line: number, place: number) => number,
  nearBit: number,
  wantsPoints: boolean,
): AxisSurvey {
  const zero = code.zeros();
  let [gapBefore, gapAfter, merges, points] = [zero, zero, zero, zero];
  for (let line = 0; line < lines; line++) {
    const cells = Array.from({ length }, (_, place) => code.load(addressOf(line, place)));
    const empty = cells.map((cell) => code.vector('equal', cell, zero));
    for (let place = 1; place < length; place++) {
      gapBefore = code.vector('or', gapBefore, code.vector('andNot', empty[place - 1], empty[place]));
      gapAfter = code.vector('or', gapAfter, code.vector('andNot', empty[place], empty[place - 1]));
      if (wantsPoints) continue;
      merges = code.vector(
        'or',
        merges,
        code.vector('andNot', code.vector('equal', cells[place - 1], cells[place]), empty[place]),
      );
    }
    if (wantsPoints) points = addLinePoints(code, cells, empty, points);
  }
  if (wantsPoints) merges = code.vector('xor', code.vector('equal', points, zero), code.bytes(255));
  const [near, far] = [gapBefore, gapAfter].map((gap, side) =>
    code.vector('and', code.vector('or', gap, merges), code.bytes(nearBit << side)),
  );
  return { legal: code.vector('or', near, far), points };
}

/** Adds a quarter of the points that sliding a line would score. The sum sticks at 255. */
function addLinePoints(code: SimdWriter, cells: Value[], empty: Value[], points: Value): Value {
  const worth = code.table((rank) => (rank === 0 ? 0 : Math.min(255, 2 ** (rank - 1))));
  const lastIndex = code.bytes(15);
  let mergeable = cells[0];
  let sum = points;
  for (let place = 1; place < cells.length; place++) {
    const merged = code.vector('and', cells[place], code.vector('equal', cells[place], mergeable));
    sum = code.vector('addUpTo255', sum, code.vector('lookUp', worth, code.vector('min', merged, lastIndex)));
    mergeable = code.vector(
      'or',
      code.vector('xor', cells[place], merged),
      code.vector('and', mergeable, empty[place]),
    );
  }
  return sum;
}
