// A chain that clears the field hides most mistakes made on the way, so shapes leave small blobs that count the
// drops which reach them. An input holds many cases, so one run of a solution tries many fields.
import type { Random } from '../../../core/random.js';
import type { Case } from '../../../drops/formats/cases.js';
import { type Board, type Cell, click, EMPTY, type Tick } from '../../../drops/rules.js';
import { anyCell, between, listOf, oneOf, shuffled, squareOf } from '../../draws.js';
import type { Shape } from '../../problem.js';
import { MAX_BURST, MAX_SIDE, MAX_TANK, MIN_BURST, type Test } from './test.js';

type MakeCase = (random: Random, side: number) => Case;

// Figures in which two drops reach a blob in one tick. The later flies on, so a blob of size 1 tells which that was.
// `@` is clicked and bursts, `*` bursts at its first drop, and `o` at its second.
const CROSSING_TIE = ['@*.', '**1', '.1.'];
const HEAD_ON_TIE = ['.1', '**', '@o', '**'];
/** The most fields that `convoy` draws. */
const ATTEMPTS = 40;

export const SHAPES: readonly Shape<Test>[] = [
  { name: 'smallest', description: 'fields of side 1 and 2', mostSide: 2, make: /* @__PURE__ */ several(smallest) },
  { name: 'one-case', description: 'a single case', make: /* @__PURE__ */ several(anyCase, 1) },
  { name: 'no-clicks', description: 'cases without a click', make: /* @__PURE__ */ several(noClicks) },
  { name: 'empty-cells', description: 'clicks on empty cells and fields', make: /* @__PURE__ */ several(emptyCells) },
  { name: 'empty-tank', description: 'a tank that is empty or runs dry', make: /* @__PURE__ */ several(emptyTank) },
  { name: 'random', description: 'any density, burst size and clicks', make: /* @__PURE__ */ several(anyCase) },
  { name: 'full-field', description: 'a blob on every cell', make: /* @__PURE__ */ several(fullField) },
  {
    name: 'ties',
    description: 'simultaneous arrivals whose order matters',
    leastSide: 4,
    make: /* @__PURE__ */ several(tie),
  },
  {
    name: 'shared-cells',
    description: 'drops that share a cell and a heading',
    leastSide: 4,
    mostSide: 8,
    make: /* @__PURE__ */ several(convoy, 6),
  },
  {
    name: 'long-chain',
    description: 'chains of up to hundreds of ticks',
    leastSide: 13,
    make: /* @__PURE__ */ several(longChain),
  },
  {
    name: 'swarm',
    description: 'hundreds of drops in flight at once',
    leastSide: 13,
    make: /* @__PURE__ */ several(swarm, 6),
  },
  { name: 'many-cases', description: 'up to 1,140 cases of changing size', make: manyCases },
  {
    name: 'largest',
    description: 'the largest field and tank, and thousands of clicks',
    leastSide: MAX_SIDE,
    heavy: true,
    make: /* @__PURE__ */ several(largest, 4),
  },
  {
    name: 'slowest',
    description: 'many of the largest fields, on which nearly every blob bursts',
    leastSide: MAX_SIDE,
    heavy: true,
    make: /* @__PURE__ */ several(swarm, 100),
  },
];

function several(makeCase: MakeCase, count = 12): Shape<Test>['make'] {
  return (random, side) => ({ cases: listOf(count, () => makeCase(random, side)), spaced: false });
}

/** A small field after a larger one shows what a solution forgot to clear. */
function manyCases(random: Random, side: number): Test {
  const cases = listOf(60 * side, (at) => {
    const makeCase = oneOf(random, [anyCase, oneChain, oneChain, emptyTank]);
    return makeCase(random, at % 50 === 0 ? side : between(random, 1, Math.min(side, 6)));
  });
  return { cases, spaced: false };
}

function smallest(random: Random, side: number): Case {
  return anyCase(random, between(random, 1, side));
}

function noClicks(random: Random, side: number): Case {
  return { ...anyCase(random, side), clicks: [] };
}

/** Every cell is clicked twice, since the first click may have emptied it. */
function emptyCells(random: Random, side: number): Case {
  const burst = anyBurst(random);
  const board = scattered(random, side, burst, oneOf(random, [0, 0.2, 0.5]), 0.5);
  const clicks = anyClicks(random, side, between(random, 1, side)).flatMap((cell) => [cell, cell]);
  return { board, burst, tank: between(random, 1, clicks.length), clicks };
}

function emptyTank(random: Random, side: number): Case {
  const tank = random.below(4);
  return { ...fullField(random, side), tank, clicks: anyClicks(random, side, tank + between(random, 1, 4)) };
}

function anyCase(random: Random, side: number): Case {
  const burst = anyBurst(random);
  const board = scattered(random, side, burst, 0.3 + 0.7 * random(), random());
  const tank = oneOf(random, [between(random, 1, 20), between(random, 0, MAX_TANK), MAX_TANK]);
  return { board, burst, tank, clicks: anyClicks(random, side, between(random, 1, 3 * side)) };
}

function fullField(random: Random, side: number): Case {
  const base = anyCase(random, side);
  return { ...base, board: scattered(random, side, base.burst, 1, oneOf(random, [0, 0.3, 0.6, 1])) };
}

/** One click, on a blob that it bursts. */
function oneChain(random: Random, side: number): Case {
  const burst = between(random, 4, MAX_BURST);
  const board = scattered(random, side, burst, 0.6 + 0.4 * random(), 0.4 + 0.35 * random());
  return setOff(random, board, burst, anyCell(random, side));
}

/** A figure, stretched by any amount and facing any way. */
function tie(random: Random, side: number): Case {
  const figure = oneOf(random, [CROSSING_TIE, HEAD_ON_TIE]);
  if (side < figure.length) return oneChain(random, side);
  const [rows, columns] = [figure.length, figure[0].length].map((count) => evenlySpread(random, count, side));
  const transposed = random() < 0.5;
  const burst = between(random, 5, MAX_BURST);
  const sizes: Record<string, number> = { '@': burst - 1, '*': burst - 1, o: burst - 2, 1: 1, '.': EMPTY };
  const board = squareOf(side, () => EMPTY);
  let clicked!: Cell;
  for (const [down, marks] of figure.entries()) {
    for (const [right, mark] of [...marks].entries()) {
      const [row, column] = transposed ? [columns[right], rows[down]] : [rows[down], columns[right]];
      board[row][column] = sizes[mark];
      if (mark === '@') clicked = { row, column };
    }
  }
  return setOff(random, board, burst, clicked);
}

/** `count` lines of a field at equal distances, from either end. */
function evenlySpread(random: Random, count: number, side: number): number[] {
  const gap = between(random, 1, Math.floor((side - 1) / (count - 1)));
  const first = random.below(side - gap * (count - 1));
  const lines = listOf(count, (at) => first + at * gap);
  return oneOf(random, [lines, lines.toReversed()]);
}

/** Two drops that land together on one heading: one that passed through a burst, and that burst's own drop. */
function convoy(random: Random, side: number): Case {
  const landsTogether = ({ drops }: Tick): boolean => {
    const landed = drops.filter(({ fate }) => fate === 'landed');
    return new Set(landed.map(({ row, column, heading }) => `${row} ${column} ${heading}`)).size < landed.length;
  };
  for (let attempt = 1; ; attempt++) {
    const found = oneChain(random, side);
    const [{ row, column }] = found.clicks;
    if (attempt === ATTEMPTS || click({ ...found, rules: 'judge' }, row, column).ticks.some(landsTogether))
      return found;
  }
}

/** A path with two blobs to a row and two to a column, so that each burst sets off just the next. */
function longChain(random: Random, side: number): Case {
  const burst = anyBurst(random);
  const zigzag = listOf(side, (at) => (at % 2 ? side - 1 - (at >> 1) : at >> 1));
  const [rows, columns] = listOf(2, () => oneOf(random, [zigzag, zigzag.toReversed(), shuffled(random, zigzag)]));
  const board = squareOf(side, () => EMPTY);
  for (let step = 0; step < 2 * side - 1; step++) board[rows[step >> 1]][columns[(step + 1) >> 1]] = burst - 1;
  board[rows[side - 1]][columns[side - 1]] = 1;
  return setOff(random, board, burst, { row: rows[0], column: columns[0] });
}

/** Nearly every blob is about to burst. The others lie along the edges, or here and there. */
function swarm(random: Random, side: number): Case {
  const burst = oneOf(random, [MAX_BURST, MAX_BURST, anyBurst(random)]);
  const [smallAtEdge, smallInside] = [oneOf(random, [0, 0.1, 0.3, 1]), oneOf(random, [0, 0, 0.03, 0.1])];
  const board = squareOf(side, (row, column) => {
    const isEdge = Math.min(row, column) === 0 || Math.max(row, column) === side - 1;
    return random() < (isEdge ? smallAtEdge : smallInside) ? 1 : burst - 1;
  });
  const middle = { row: side >> 1, column: side >> 1 };
  return setOff(random, board, burst, oneOf(random, [middle, middle, anyCell(random, side)]));
}

/** Blobs so small that the whole tank can go into them, with clicks to spare. */
function largest(random: Random, side: number): Case {
  const board = squareOf(side, () => between(random, 1, 3));
  const clicks = anyClicks(random, side, oneOf(random, [900, MAX_TANK + 1, 3000, 12_000]));
  return { board, burst: MAX_BURST, tank: MAX_TANK, clicks };
}

function setOff(random: Random, board: Board, burst: number, cell: Cell): Case {
  board[cell.row][cell.column] = burst - 1;
  return { board, burst, tank: between(random, 1, 10), clicks: [cell] };
}

/** `primed` is the share of the blobs that one more drop bursts, on top of those that are so by chance. */
function scattered(random: Random, side: number, burst: number, density: number, primed: number): Board {
  const blob = (): number => (random() < primed ? burst - 1 : between(random, 1, burst - 1));
  return squareOf(side, () => (random() < density ? blob() : EMPTY));
}

function anyBurst(random: Random): number {
  return between(random, MIN_BURST, MAX_BURST);
}

function anyClicks(random: Random, side: number, count: number): Cell[] {
  return listOf(count, () => anyCell(random, side));
}
