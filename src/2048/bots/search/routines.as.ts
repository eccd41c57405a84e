// AssemblyScript. The routines that routines.ts writes at run time.
import { linesEnd, linesStart } from './lines.as';
import { CELL_STEP, LINES_END, LINES_START, SENTINELS } from './offsets';
import { LANES } from './slides.as';

/** As `slideLanes`, but the lanes may differ freely. */
export declare function slideLines(source: i32, target: i32, direction: i32): i32;
/** The same, but in place of the fields it writes the sums from which `weighSums` makes their worths. */
export declare function slideAndSum(source: i32, direction: i32): i32;

/** Tells the routines of the lines that were last listed. */
export function prepareRoutines(rows: i32, columns: i32): void {
  for (let direction = 0; direction < 4; direction++) {
    const step = LANES * (direction & 2 ? columns : 1);
    store<i32>(4 * direction, linesStart(direction >> 1), LINES_START);
    store<i32>(4 * direction, linesEnd(direction >> 1), LINES_END);
    store<i32>(4 * direction, direction & 1 ? -step : step, CELL_STEP);
  }
  for (let cell = 0; cell < rows * columns; cell++)
    v128.store(LANES * cell, i8x16.splat((cell / columns + (cell % columns)) & 1 ? -128 : -64), SENTINELS);
}
