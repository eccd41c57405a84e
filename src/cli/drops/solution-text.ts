// A solver's result for a player to follow.
import { counted } from '../../core/wording.js';
import { type Board, type Cell, click, type State } from '../../drops/rules.js';
import { bonusText } from '../../drops/settings.js';
import type { Solution } from '../../drops/solver/solve.js';

/** A larger field would not fit a screen, and takes so many clicks that only they are listed. */
const LARGEST_DRAWN = 40;

/** Yields the text piece by piece: the settings, each click with the field that it leaves, and the verdict. */
export function* describeSolution(start: State, solution: Solution): Generator<string, void> {
  const cells = solution.clicks.map(([row, column]) => ({ row, column }));
  const isDrawn = start.board.length <= LARGEST_DRAWN;
  const legend = isDrawn && cells.length > 0 ? '; [ ] marks the next click' : '';
  yield `${start.rules} rules, burst size ${start.burst}, tank ${start.tank}${bonusText(start)}\n`;
  yield `Rows and columns count from 0${legend}.\n\n`;
  if (isDrawn) yield drawField(start.board, cells[0]);
  let state = start;
  for (const [at, { row, column }] of cells.entries()) {
    yield `${at + 1}. Click row ${row}, column ${column}`;
    if (isDrawn) state = click(state, row, column).state;
    yield isDrawn ? `: tank ${state.tank}\n${drawField(state.board, cells[at + 1])}` : '\n';
  }
  yield `${verdict(solution)}\n`;
  if (solution.dependsOnTies)
    yield 'These clicks depend on ties: they may fail where simultaneous drops land in another order than from the\n' +
      'north, south, west, east.\n';
}

function drawField(board: Board, next: Cell | undefined): string {
  const width = String(board.length - 1).length;
  const line = (label: string, marks: string[]): string => `  ${label.padStart(width)} ${marks.join('')}`.trimEnd();
  const heading = board.map((_, column) => `${String(column).padStart(2)} `);
  const rows = board.map((sizes, row) => {
    const isNext = (column: number): boolean => row === next?.row && column === next.column;
    const marks = sizes.map((size, column) => (isNext(column) ? `[${size || '.'}]` : ` ${size || '.'} `));
    return line(String(row), ['|', ...marks]);
  });
  return `${line('', [' ', ...heading])}\n${rows.join('\n')}\n\n`;
}

/** One line for a player who need not wait for the rest of the search. */
export function describeAmongBlobs({ clicks, tank, startTank }: Solution): string {
  if (clicks.length === 0) return `so far: a tank of ${startTank} cannot clear this field by clicks on blobs`;
  const cells = clicks.map(([row, column]) => `(${row},${column})`).join(' ');
  return `so far: the best clicks on blobs are ${cells}, leaving ${counted(tank, 'drop')}`;
}

/** The status, and just what was proved. */
function verdict(solution: Solution): string {
  const { status, clicks, tank, bound, objective, startTank, blobClicksOnly } = solution;
  const result = `${counted(clicks.length, 'click')}, leaving ${counted(tank, 'drop')} in the tank`;
  const scope = blobClicksOnly ? ' among clicks on blobs' : '';
  const better = objective === 'clicks' ? 'takes fewer clicks' : 'leaves more';
  const limit =
    objective === 'clicks'
      ? `takes fewer than ${counted(bound ?? 0, 'click')}`
      : `leaves more than ${counted(bound ?? 0, 'drop')}`;
  switch (status) {
    case 'optimal':
      return blobClicksOnly
        ? `optimal: ${result}. Proved only${scope}: a click on an empty cell may do better.`
        : `optimal: ${result}. Proved: no clearing ${better}.`;
    case 'best-found':
      return `best-found: ${result}. Not proved best; the bound${scope} is that no clearing ${limit}.`;
    case 'impossible': {
      const doubt = blobClicksOnly ? ` Proved only${scope}: a click on an empty cell may help.` : '';
      return `impossible: a tank of ${startTank} cannot clear this field.${enoughTank(solution)}${doubt}`;
    }
    case 'unknown':
      return `unknown: the search stopped before it found a clearing; the bound${scope} is that none ${limit}.`;
  }
}

function enoughTank({ enoughTank, enoughTankIsLeast }: Solution): string {
  if (enoughTank === undefined) return '';
  return ` A tank of ${enoughTank} would do, and ${enoughTankIsLeast ? 'no' : 'perhaps a'} smaller one.`;
}
