import { counted } from '../../core/wording.js';
import { makeAnswer } from '../../drops/formats/cases.js';
import type { Step } from '../../drops/replay/replay.js';
import type { Board, State, Tick } from '../../drops/rules.js';
import { bonusText } from '../../drops/settings.js';

const ARROWS = { south: 'v', north: '^', east: '>', west: '<' } as const;

/** Yields the text of each step. `onCase` is called before the first of each case. */
export function* describeTrace(steps: Iterable<Step>, onCase: () => void): Generator<string, void> {
  let cases = 0;
  let clicks = 0;
  let ticks = 0;
  let before: State | undefined;
  for (const step of steps) {
    if (step.kind === 'tick') {
      const heading = `click ${clicks + 1}, tick ${ticks++}: ${counted(step.tick.bursts.length, 'burst')}`;
      yield drawn(heading, tickMarks(step.tick));
      continue;
    }
    const { tank, burst, rules, board } = step.state;
    if (step.kind === 'click') {
      const { row, column } = step.cell;
      const effect = step.state === before ? `nothing happens (${tank === 0 ? 'empty tank' : 'empty cell'}), ` : '';
      yield drawn(`click ${++clicks} on row ${row}, column ${column}: ${effect}tank ${tank}`, blobMarks(board));
    } else if (step.kind === 'start') {
      onCase();
      clicks = 0;
      yield drawn(
        `case ${++cases}: tank ${tank}, burst size ${burst}, ${rules} rules${bonusText(step.state)}`,
        blobMarks(board),
      );
    } else yield makeAnswer(step.state);
    before = step.state;
    ticks = 0;
  }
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

function drawn(heading: string, marks: string[][]): string {
  return `${heading}\n${marks.map((row) => `  ${row.join(' ')}\n`).join('')}\n`;
}
