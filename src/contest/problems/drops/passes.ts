// The ways to shrink a file of cases.
import { sum } from '../../../core/lists.js';
import type { Random } from '../../../core/random.js';
import type { Case } from '../../../drops/formats/cases.js';
import { type Cell, EMPTY } from '../../../drops/rules.js';
import { anyCell, between, oneOf, squareOf } from '../../draws.js';
import type { Edit, Pass } from '../../problem.js';
import { afterCut, cutsOf, halvings, isCutOut, isWithin, spansOf, without } from '../../spans.js';
import { MIN_BURST, MIN_SIDE, skippedAhead, type Test } from './test.js';

export const PASSES: readonly Pass<Test>[] = [
  dropCases,
  blankCases,
  (test) => inEachCase(test, dropClicks),
  (test) => inEachCase(test, skipAhead),
  (test) => inEachCase(test, cutField),
  (test) => inEachCase(test, dropBlobs),
  (test) => inEachCase(test, lowerBurst),
  (test) => inEachCase(test, lowerTank),
];

/** While a test has more cases than this, editing one of them is not worth a run. */
const MAX_EDITED_CASES = 16;
const VARIED_CELLS = 10_000;
const MAX_VARIATIONS = 400;

export function weigh({ cases }: Test): number[] {
  const total = (measure: (one: Case) => number): number => sum(cases.map(measure));
  return [
    total(({ clicks }) => clicks.length),
    total((one) => blobsOf(one).length),
    total(({ burst }) => burst),
    total(({ tank }) => tank),
  ];
}

/** Puts hundreds of variations into one input. Each is a part of a case, with some of its blobs drawn again. */
export function vary(test: Test, random: Random): Test {
  const cases: Case[] = [];
  for (let cells = 0; cells < VARIED_CELLS && cases.length < MAX_VARIATIONS; ) {
    const one = oneOf(random, test.cases);
    const largest = Math.max(MIN_SIDE, one.board.length - 1);
    const side = between(random, Math.min(4, largest), largest);
    const { row: top, column: left } = anyCell(random, one.board.length - side + 1);
    const primed = one.burst - 1;
    const board = squareOf(side, (row, column) =>
      random() < 0.5 ? one.board[top + row][left + column] : oneOf(random, [primed, primed, random.below(one.burst)]),
    );
    const clicks = one.clicks.map(() => anyCell(random, side));
    for (const { row, column } of clicks.slice(0, 1)) board[row][column] = primed;
    cases.push({ ...one, board, clicks });
    cells += side * side;
  }
  return { ...test, cases };
}

/** One case always stays: an empty input would show the user nothing. */
function dropCases(test: Test): Edit<Test>[] {
  const parts = spansOf(test.cases.length).slice(1);
  return parts.map((span) => () => ({ ...test, cases: without(test.cases, span) }));
}

/** A solution may fail on any case that follows another, whatever that other one holds. */
function blankCases(test: Test): Edit<Test>[] {
  const blank: Case = { board: [[EMPTY]], tank: 0, burst: MIN_BURST, clicks: [] };
  return spansOf(test.cases.length).map((span) => () => ({
    ...test,
    cases: test.cases.map((one, at) => (isWithin(at, span) ? blank : one)),
  }));
}

/** The cases take turns, so that the largest edits of all come first. */
function inEachCase(test: Test, pass: Pass<Case>): Edit<Test>[] {
  if (test.cases.length > MAX_EDITED_CASES) return [];
  const ranked = test.cases.flatMap((one, at) =>
    pass(one).map((edit, rank) => ({ rank, edit: () => ({ ...test, cases: test.cases.with(at, edit()) }) })),
  );
  return ranked.sort((a, b) => a.rank - b.rank).map(({ edit }) => edit);
}

function dropClicks(one: Case): Edit<Case>[] {
  return spansOf(one.clicks.length).map((span) => () => ({ ...one, clicks: without(one.clicks, span) }));
}

function skipAhead(one: Case): Edit<Case>[] {
  return halvings(one.clicks.length - 1).map((count) => () => skippedAhead(one, count));
}

function cutField(one: Case): Edit<Case>[] {
  const side = one.board.length;
  return cutsOf(side, side, side - MIN_SIDE).map((cut) => () => {
    const board = without(one.board, cut.rows).map((sizes) => without(sizes, cut.columns));
    const clicks = one.clicks.map((cell) => afterCut(cell, cut, { rows: board.length, columns: board.length }));
    // If a click's cell is cut, its blob moves with the click, or there would be no chain.
    for (const [at, cell] of one.clicks.entries()) {
      if (isCutOut(cell, cut)) board[clicks[at].row][clicks[at].column] = one.board[cell.row][cell.column];
    }
    return { ...one, board, clicks };
  });
}

function dropBlobs(one: Case): Edit<Case>[] {
  const blobs = blobsOf(one);
  return spansOf(blobs.length).map(({ start, end }) => () => {
    const board = one.board.map((sizes) => [...sizes]);
    for (const { row, column } of blobs.slice(start, end)) board[row][column] = EMPTY;
    return { ...one, board };
  });
}

/** Each blob stays as far from bursting as it was, where it can. */
function lowerBurst(one: Case): Edit<Case>[] {
  return halvings(one.burst - MIN_BURST).map((less) => () => {
    const board = one.board.map((sizes) => sizes.map((size) => (size === EMPTY ? EMPTY : Math.max(1, size - less))));
    return { ...one, board, burst: one.burst - less };
  });
}

function lowerTank(one: Case): Edit<Case>[] {
  const tanks = [one.clicks.length, ...halvings(one.tank).map((less) => one.tank - less)];
  return tanks.filter((tank) => tank < one.tank).map((tank) => () => ({ ...one, tank }));
}

function blobsOf({ board }: Case): Cell[] {
  return board.flatMap((sizes, row) => sizes.flatMap((size, column) => (size === EMPTY ? [] : [{ row, column }])));
}
