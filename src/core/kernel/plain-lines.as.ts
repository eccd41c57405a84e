// AssemblyScript. Scans lines that are written as the judges write them: values with one space between.
//
//     columns   | kind, min, max | ...     what each value of a line must be
//     values    | i32 ... |                what was read, line after line
//     text      | bytes ... |              the chunk being read, which ends with a separator

const POWER_OF_TWO = 1;
const LETTER = 2;
const COLUMN_BYTES = 12;
const LF = 0x0a;
const CR = 0x0d;
const SPACE = 0x20;
const ZERO = 0x30;
const LETTER_A = 0x41;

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
  let at = from;
  let lines = 0;
  for (stop = from; lines < most; lines++, stop = at) {
    if (load<u8>(at) === CR) at++;
    if (at + 1 >= end || load<u8>(at) !== LF) break;
    for (let column = columns; column <= lastColumn; column += COLUMN_BYTES, values += 4) {
      const kind = load<i32>(column);
      const first = <u32>load<u8>(at + 1);
      let value: u32;
      if (kind === LETTER) {
        // For letters, `min` is the set of those allowed: a bit for each from A on.
        if (first - LETTER_A > 25 || !((load<u32>(column, 4) >> (first - LETTER_A)) & 1)) return lines;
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
