// AssemblyScript. Scans lines that are written as the judges write them: values with one space between.
//
//     columns   | kind, min, max | ...     what each value of a line must be
//     values    | i32 ... |                what was read, line after line
//     text      | bytes ... |              the chunk being read, which ends with a separator
import { CHARACTER, COLUMN_BYTES, NUMBER, POWER_OF_TWO, SPACE } from './plain-lines-offsets';

const LF = 0x0a;
const CR = 0x0d;
const ZERO = 0x30;

/** Where the latest scan stopped: at the line end after its last line. */
let stop: usize = 0;

export function allocate(bytes: usize): usize {
  return heap.alloc(bytes);
}

export function stoppedAt(): usize {
  return stop;
}

/** From the line end at `from`, reads up to `most` lines into `values`. Returns how many came before anything unusual. */
export function scan(from: usize, end: usize, most: i32, columns: usize, width: i32, values: usize): i32 {
  const lastColumn = columns + (width - 1) * COLUMN_BYTES;
  let lines = 0;
  stop = from;
  if (width === 2 && isAnyNumber(columns) && isAnyNumber(lastColumn)) {
    lines = scanShortPairs(end, most, min(load<u32>(columns, 8), load<u32>(lastColumn, 8)), values);
    values += 8 * lines;
  }
  let at = stop;
  for (; lines < most; lines++, stop = at) {
    if (load<u8>(at) === CR) at++;
    if (at + 1 >= end || load<u8>(at) !== LF) break;
    for (let column = columns; column <= lastColumn; column += COLUMN_BYTES, values += 4) {
      const kind = load<i32>(column);
      const first = <u32>load<u8>(at + 1);
      let value: u32;
      if (kind === CHARACTER) {
        if (first - SPACE > 63 || !((load<u64>(column, 4) >> (first - SPACE)) & 1)) return lines;
        value = first;
        at += 2;
      } else {
        value = first - ZERO;
        if (value > 9) return lines;
        // Whether a second digit follows is a coin toss, so no branch depends on it.
        const second = <u32>load<u8>(at + 2) - ZERO;
        value = select<u32>(value * 10 + second, value, second <= 9);
        at += 2 + <usize>(second <= 9);
        for (; <u32>load<u8>(at) - ZERO <= 9 && value < 200000000; at++) value = value * 10 + load<u8>(at) - ZERO;
        if (value < load<u32>(column, 4) || value > load<u32>(column, 8)) return lines;
        if (kind === POWER_OF_TWO && popcnt(value) !== 1) return lines;
      }
      const after = load<u8>(at);
      if (column < lastColumn ? after !== SPACE || at + 1 >= end : after !== LF && after !== CR) return lines;
      store<u32>(values, value);
    }
  }
  return lines;
}

function isAnyNumber(column: usize): bool {
  return load<i32>(column) === NUMBER && load<i32>(column, 4) === 0;
}

/** The same for lines such as `7 12`, of which a long Ten Drops file is made, in half the instructions. */
function scanShortPairs(end: usize, most: i32, largest: u32, values: usize): i32 {
  const beforeLf = <usize>(load<u8>(stop) === CR);
  const lineEnd = beforeLf ? CR : LF;
  let at = stop;
  let lines = 0;
  for (; lines < most && at + 8 < end; lines++, values += 8) {
    const start = at + beforeLf;
    const a = <u32>load<u8>(start, 1) - ZERO;
    const b = <u32>load<u8>(start, 2) - ZERO;
    const gap = start + 2 + <usize>(b <= 9);
    const c = <u32>load<u8>(gap, 1) - ZERO;
    const d = <u32>load<u8>(gap, 2) - ZERO;
    const next = gap + 2 + <usize>(d <= 9);
    const left = select<u32>(10 * a + b, a, b <= 9);
    const right = select<u32>(10 * c + d, c, d <= 9);
    if (a > 9 || c > 9 || left > largest || right > largest) break;
    if (load<u8>(start) !== LF || load<u8>(gap) !== SPACE || <i32>load<u8>(next) !== lineEnd) break;
    store<u32>(values, left);
    store<u32>(values, right, 4);
    at = next;
  }
  stop = at;
  return lines;
}
