// A solver's result for a player to follow.
import { counted } from '../../core/wording.js';
import { type Board, type Cell, click, type State } from '../../drops/rules.js';
import type { Solution } from '../../drops/solver/solve.js';

/** A larger field would not fit a screen, and takes so many clicks that only they are listed. */
const LARGEST_DRAWN = 40;

/** Yields the text piece by piece: the settings, each click with the field that it leaves, and the verdict. */
export function* describeSolution(start: State, solution: Solution): Generator<string, void> {
  const cells = solution.clicks.map(([row, column]) => ({ row, column }));
  const isDrawn = start.board.length <= LARGEST_DRAWN;
  const legend = isDrawn && cells.length > 0 ? '; [ ] marks the next click' : '';
  yield `${start.rules} rules, burst size ${start.burst}, tank ${start.tank}\n`;
  yield `Rows and columns count from 0${legend}.\n\n`;
  if (isDrawn) yield drawField(start.board, cells[0]);
  let state = start;
  for (const [at, { row, column }] of cells.entries()) {
    yield `${at + 1}. Click row ${row}, column ${column}`;
    if (isDrawn) state = click(state, row, column).state;
    yield isDrawn ? `: tank ${state.tank}\n${drawField(state.board, cells[at + 1])}` : '\n';
  }
  yield [verdict(solution), ...caveats(solution)].map((line) => `${line}\n`).join('');
}

function drawField(board: Board, next: Cell | undefined): string {
  const width = String(board.length - 1).length;
  const line = (label: string, marks: string[]): string => `  ${label.padStart(width)} ${marks.join('')}`.trimEnd();
  const heading = board.map((_, column) => `${String(column).padStart(2)} `);
  const rows = board.map((sizes, row) => {
    const isNext = (column: number): boolean => row === next?.row && column === next.column;
    const marks = sizes.map((size, column) => (isNext(column) ? `[${size}]` : ` ${size || '.'} `));
    return line(String(row), ['|', ...marks]);
  });
  return `${line('', [' ', ...heading])}\n${rows.join('\n')}\n\n`;
}

function verdict({ status, clicks, tank, bound, objective, startTank }: Solution): string {
  const result = `${counted(clicks.length, 'click')}, leaving ${counted(tank, 'drop')} in the tank`;
  const limit =
    objective === 'clicks'
      ? `takes fewer than ${counted(bound ?? 0, 'click')}`
      : `leaves more than ${counted(bound ?? 0, 'drop')}`;
  switch (status) {
    case 'optimal':
      return `optimal: ${result}. Proved: no clearing ${objective === 'clicks' ? 'takes fewer clicks' : 'leaves more'}.`;
    case 'best-found':
      return `best-found: ${result}. Not proved best; the bound is that no clearing ${limit}.`;
    case 'impossible':
      return `impossible: a tank of ${startTank} cannot clear this field.`;
    case 'unknown':
      return `unknown: the search stopped before it found a clearing; the bound is that none ${limit}.`;
  }
}

function* caveats({ status, blobClicksOnly, dependsOnTies }: Solution): Generator<string, void> {
  const claim = status === 'optimal' || status === 'impossible' ? `"${status}" means` : 'The bound holds';
  if (blobClicksOnly) yield `${claim} among clicks on blobs: clicks on empty cells were not tried.`;
  if (dependsOnTies)
    yield 'These clicks depend on ties: they may fail where simultaneous drops land in another order than from the\n' +
      'north, south, west, east.';
}
