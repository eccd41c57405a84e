import { counted } from '../../core/wording.js';
import type { Step } from '../../drops/replay/replay.js';
import type { Board, State, Tick } from '../../drops/rules.js';

const ARROWS = { south: 'v', north: '^', east: '>', west: '<' } as const;

/** Returns a function that draws each step of a trace in turn. It counts the cases, clicks and ticks that it has seen. */
export function createStepDrawer(): (step: Step) => string {
  let cases = 0;
  let clicks = 0;
  let ticks = 0;
  let before: State;
  return (step) => {
    if (step.kind === 'tick') {
      const heading = `click ${clicks + 1}, tick ${ticks++}: ${counted(step.tick.bursts.length, 'burst')}`;
      return `${heading}\n${drawRows(tickMarks(step.tick))}\n`;
    }
    const { state } = step;
    const didNothing = state === before;
    before = state;
    ticks = 0;
    if (step.kind !== 'click') {
      clicks = 0;
      return `case ${++cases}: tank ${state.tank}, burst size ${state.burst}, ${state.rules} rules\n${drawRows(blobMarks(state.board))}\n`;
    }
    const effect = didNothing ? `nothing happens (${state.tank === 0 ? 'empty tank' : 'empty cell'}), ` : '';
    const heading = `click ${++clicks} on row ${step.cell.row}, column ${step.cell.column}: ${effect}tank ${state.tank}`;
    return `${heading}\n${drawRows(blobMarks(state.board))}\n`;
  };
}

function blobMarks(board: Board): string[][] {
  return board.map((row) => row.map((size) => String(size || '.')));
}

/** An arrow for a flying drop, `+` for several in one cell, and `*` for a burst. */
function tickMarks({ board, drops, bursts }: Tick): string[][] {
  const marks = blobMarks(board);
  for (const { row, column, heading, fate } of drops) {
    if (fate === 'flying') marks[row][column] = marks[row][column] === '.' ? ARROWS[heading] : '+';
  }
  for (const { row, column } of bursts) marks[row][column] = '*';
  return marks;
}

function drawRows(marks: string[][]): string {
  return marks.map((row) => `  ${row.join(' ')}\n`).join('');
}
