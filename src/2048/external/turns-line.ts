// The line that asks a program for many moves. It equals `JSON.stringify` of their positions, but is written byte by
// byte, since building and stringifying the boards would take about as long as Python takes to read them.
import type { Turn } from '../bots/strategy.js';
import { keysIn } from '../engine/move-sets.js';
import { RANKS, WALL_RANK } from '../rules/offsets.js';
import type { Rules } from '../rules/rules.js';
import { rulesToCarry } from '../rules/stated.js';
import { WALL } from '../rules/tiles.js';

/** More than a cell takes, and than all else in a position but its rules. */
const MOST_BYTES = { cell: 24, rest: 128 };

export function createLineWriter(rules: Rules): (turns: readonly Turn[]) => string {
  const { rows, columns } = rules.size;
  const encoder = new TextEncoder();
  const decoder = new TextDecoder();
  const bytesOf = (text: string): Uint8Array => encoder.encode(text);
  const tiles = Array.from({ length: WALL_RANK + 1 }, (_, rank) =>
    bytesOf(`${rank < RANKS ? rules.merge.tileOf(rank) : WALL},`),
  );
  const legalMoves = Array.from({ length: 16 }, (_, set) =>
    bytesOf(`,"legal":${JSON.stringify(keysIn(set))},"random":`),
  );
  const carried = rulesToCarry(rules).rules;
  const [start, nextRow, scoreKey, movesKey, end] = [
    '{"board":[[',
    '],[',
    ']],"score":',
    ',"moves":',
    carried ? `,"rules":${JSON.stringify(carried)}},` : '},',
  ].map(bytesOf);
  const mostForTurn = rows * columns * MOST_BYTES.cell + MOST_BYTES.rest + end.length;
  let line = new Uint8Array(0);

  return (turns) => {
    if (line.length < turns.length * mostForTurn) line = new Uint8Array(2 * turns.length * mostForTurn);
    let at = 0;
    for (const { ranks, score, moves, legal, random } of turns) {
      for (let row = 0, cell = 0; row < rows; row++) {
        // Every value is followed by a comma, and the last one of a list is written over.
        at = row === 0 ? put(line, at, start) : put(line, at - 1, nextRow);
        for (let column = 0; column < columns; column++) at = put(line, at, tiles[ranks[cell++]]);
      }
      at = putNumber(line, put(line, at - 1, scoreKey), score);
      at = putNumber(line, put(line, at, movesKey), moves);
      at = putNumber(line, put(line, at, legalMoves[legal]), random);
      at = put(line, at, end);
    }
    return `[${decoder.decode(line.subarray(0, at - 1))}]`;
  };
}

/** Returns the index after the bytes. A loop is quicker than `set` for so few. */
function put(line: Uint8Array, at: number, bytes: Uint8Array): number {
  for (let index = 0; index < bytes.length; index++) line[at + index] = bytes[index];
  return at + bytes.length;
}

/** The same for a whole number from 0 up. */
function putNumber(line: Uint8Array, at: number, value: number): number {
  if (value >= 2 ** 32) return put(line, at, new TextEncoder().encode(String(value)));
  let end = at + 1;
  for (let power = 10; power <= value; power *= 10) end++;
  for (let index = end - 1, rest = value >>> 0; index >= at; index--) {
    const tens = (rest / 10) >>> 0;
    line[index] = 48 + rest - 10 * tens; // 48 is the code of "0"
    rest = tens;
  }
  return end;
}
