// The `gameState` that Gabriele Cirulli's original game keeps in the browser's local storage:
//
//     {"grid": {"size": 4, "cells": [[null, {"position": {"x": 0, "y": 1}, "value": 2}, ...], ...]}, "score": 0, ...}
//
// `cells[x][y]` is column x and row y.
import { InputError } from '../../core/input-error.js';
import { printable } from '../../core/wording.js';
import { type Board, EMPTY } from '../rules.js';
import { MAX_SIDE, MIN_SIDE } from '../size.js';
import { isTile } from '../tiles.js';

interface GameState {
  grid?: { size?: unknown; cells?: unknown };
}

type StoredCell = null | { value?: unknown; position?: { x?: unknown; y?: unknown } };

const GRID_KEY = /"grid\\?"+\s*:/;
const LONGEST_SHOWN = 60;

export function isGameState(text: string): boolean {
  return GRID_KEY.test(withoutComments(text));
}

export function parseGameState(text: string): Board {
  const bare = withoutComments(text);
  const start = braceAround(bare, bare.search(GRID_KEY));
  const line = bare.slice(0, start).split(/\r\n?|\n/).length;
  const refuse = (cause: string): never => {
    throw new InputError(cause, line);
  };

  let state: GameState = {};
  try {
    state = JSON.parse(unquoted(objectAt(bare, start)));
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
      if (typeof value !== 'number' || !isTile(value)) {
        return refuse(
          `cells[${x}][${y}] must be null or have a power of two from 2 up as its value, not ${shown(cell)}`,
        );
      }
      if (position?.x !== x || position.y !== y) {
        refuse(`cells[${x}][${y}] gives its position as ${shown(position)}, but cells are stored by x and then by y`);
      }
      return value;
    });
  });
  return columns.map((_, y) => columns.map((column) => column[y]));
}

/** Keeps the line ends. No text in a gameState holds a `#`. */
function withoutComments(text: string): string {
  return text.replace(/#[^\r\n]*/g, '');
}

/** Where the object that holds the text at `inside` begins. */
function braceAround(text: string, inside: number): number {
  let start = inside;
  for (let closed = 1; closed > 0 && start > 0; ) {
    const character = text[--start];
    if (character === '}') closed++;
    if (character === '{') closed--;
  }
  return start;
}

/** From the brace at `start` to its partner, without the titles, fences or quotes around them. */
function objectAt(text: string, start: number): string {
  let end = start;
  for (let open = 0; end < text.length; ) {
    const character = text[end++];
    if (character === '{') open++;
    if (character === '}' && --open === 0) break;
  }
  return text.slice(start, end);
}

/** A console shows the stored string with each quote escaped, and a spreadsheet saves it with each one doubled. */
function unquoted(json: string): string {
  return json.replace(/\\"|""(?=\w)|(?<=\w)""/g, '"').replace(/\p{Zs}/gu, ' ');
}

function shown(value: unknown): string {
  const json = printable(JSON.stringify(value));
  return json.length > LONGEST_SHOWN ? `${json.slice(0, LONGEST_SHOWN)}...` : json;
}
