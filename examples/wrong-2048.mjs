// A solution to "Advanced 2048" with one mistake. docs/contest.md finds it and mends it.
import { readFileSync } from 'node:fs';

const words = readFileSync(0, 'utf8').trim().split(/\s+/).reverse();
const number = () => Number(words.pop());
const n = number();
const cells = new Int32Array(n * n);
let score = 0;

function placeTile() {
  const [value, row, column] = [number(), number(), number()];
  cells[(row - 1) * n + column - 1] = value;
}

function slideLine(wall, step) {
  let free = wall;
  let mergeable = 0;
  for (let count = 0, at = wall; count < n; count++, at += step) {
    const tile = cells[at];
    if (tile === 0) continue;
    cells[at] = 0;
    if (tile === mergeable) {
      cells[free - step] = 2 * tile;
      score += 2 * tile;
      mergeable = 2 * tile;
    } else {
      cells[free] = tile;
      mergeable = tile;
      free += step;
    }
  }
}

for (let tiles = number(); tiles > 0; tiles--) placeTile();
for (let moves = number(); moves > 0; moves--) {
  const [wall, step, nextLine] = { L: [0, 1, n], R: [n - 1, -1, n], U: [0, n, 1], D: [n * n - n, -n, 1] }[words.pop()];
  for (let line = 0; line < n; line++) slideLine(wall + line * nextLine, step);
  placeTile();
}
console.log(score);
