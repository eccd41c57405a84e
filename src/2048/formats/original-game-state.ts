// The `gameState` that Gabriele Cirulli's original game keeps in the browser's local storage:
//
//     {"grid": {"size": 4, "cells": [[null, {"position": {"x": 0, "y": 1}, "value": 2}, ...], ...]}, "score": 0, ...}
//
// `cells[x][y]` is column x and row y.
import { InputError } from '../../core/input-error.js';
import { secondBoard } from '../../core/text/board/second-board.js';
import { printable } from '../../core/wording.js';
import { DOUBLING } from '../rules/merge.js';
import type { Board } from '../rules/move.js';
import { MAX_SIDE, MIN_SIDE } from '../rules/size.js';
import { anyTile, EMPTY, isTile } from '../rules/tiles.js';

type GameState = { grid?: { size?: unknown; cells?: unknown } };
type StoredCell = null | { value?: unknown; position?: { x?: unknown; y?: unknown } };

const MAX_SHOWN_LENGTH = 60;

/** Undefined if the text holds no gameState. */
export function boardInGameState(text: string, merge = DOUBLING): Board | undefined {
  const bare = text.replace(/#[^\r\n]*/g, ''); // no text in a gameState holds a #
  const [gridKey, secondKey] = Array.from(bare.matchAll(/"grid\\?"+\s*:(?!\s*\[)/g), ({ index }) => index);
  if (gridKey === undefined) return undefined;
  const lineAt = (at: number): number => bare.slice(0, at).split(/\r\n?|\n/).length;
  if (secondKey) throw secondBoard(lineAt(secondKey));
  const start = enclosingBrace(bare, gridKey, -1);
  const refuse = (cause: string): never => {
    throw new InputError(cause, lineAt(start));
  };

  let state: GameState = {};
  try {
    state = JSON.parse(unquoted(bare.slice(start, enclosingBrace(bare, start, 1) + 1)));
  } catch {
    refuse('this gameState is not valid JSON; copy all of it, from its first { to its last }');
  }
  const { size, cells } = state.grid ?? {};
  if (!Array.isArray(cells)) return refuse('a gameState needs a list of columns under "grid" and "cells"');
  const side = cells.length;
  if (side < MIN_SIDE || side > MAX_SIDE)
    refuse(`a gameState must have ${MIN_SIDE} to ${MAX_SIDE} columns, not ${side}`);
  if ((size ?? side) !== side) refuse(`the gameState has ${side} columns, but its size is ${shown(size)}`);

  const columns = cells.map((column: StoredCell[], x) => {
    if (!Array.isArray(column) || column.length !== side) refuse(`cells[${x}] must be a list of ${side} cells`);
    return column.map((cell, y) => {
      if (cell === null) return EMPTY;
      const { value, position = { x, y } } = cell;
      const name = `cells[${x}][${y}]`;
      if (typeof value !== 'number' || !isTile(value, merge))
        return refuse(`${name} must be null or have ${anyTile(merge)} as its value, not ${shown(cell)}`);
      if (position?.x !== x || position.y !== y)
        refuse(`${name} gives its position as ${shown(position)}, but cells are stored by x and then by y`);
      return value;
    });
  });
  return columns.map((_, y) => columns.map((column) => column[y]));
}

/** Where the object around `inside` begins (step -1) or ends (1); titles or quotes may surround it. */
function enclosingBrace(text: string, inside: number, step: 1 | -1): number {
  let at = inside;
  for (let depth = 1; depth > 0 && text[at + step]; ) {
    at += step;
    if (text[at] === '{') depth += step;
    if (text[at] === '}') depth -= step;
  }
  return at;
}

/** A console shows the stored string with each quote escaped, and a spreadsheet saves it with each one doubled. */
function unquoted(json: string): string {
  return json.replace(/\\"|""(?=\w)|(?<=\w)""/g, '"').replace(/\p{Zs}/gu, ' ');
}

function shown(value: unknown): string {
  const json = printable(JSON.stringify(value));
  return json.length > MAX_SHOWN_LENGTH ? `${json.slice(0, MAX_SHOWN_LENGTH)}...` : json;
}
