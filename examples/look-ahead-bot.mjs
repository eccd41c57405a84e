// Looks two moves ahead, with a new 2 on every empty cell between them, and likes empty cells and even neighbours.
import { MutableField } from 'tilelab/2048';

// One field for each step of the search, made once.
const [now, afterMove, afterTile, afterReply] = Array.from({ length: 4 }, () => new MutableField());
const LOST = -1e9;

export default function lookAheadBot(position) {
  const keys = now.load(position).legalMoves();
  const values = keys.map((key) => {
    afterMove.copy(now).slide(key);
    let sum = 0;
    for (let row = 0; row < now.rows; row++) {
      for (let column = 0; column < now.columns; column++) {
        if (afterMove.tileAt(row, column) !== 0) continue;
        afterTile.copy(afterMove).place(row, column, 2);
        sum += bestReply(afterTile);
      }
    }
    return sum / afterMove.emptyCells;
  });
  return keys[values.indexOf(Math.max(...values))];
}

function bestReply(field) {
  let best = LOST;
  for (const key of field.legalMoves()) {
    afterReply.copy(field).slide(key);
    best = Math.max(best, 16 * afterReply.emptyCells - roughness(afterReply));
  }
  return best;
}

function roughness(field) {
  let sum = 0;
  for (let row = 0; row < field.rows; row++) {
    for (let column = 0; column < field.columns; column++) {
      const tile = field.tileAt(row, column);
      if (row > 0) sum += Math.abs(tile - field.tileAt(row - 1, column));
      if (column > 0) sum += Math.abs(tile - field.tileAt(row, column - 1));
    }
  }
  return sum;
}
