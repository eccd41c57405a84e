import { emptyBoard } from '../../2048/rules/move.js';
import { classicOn } from '../../2048/rules/rules.js';
import { parseSetting } from '../../2048/rules/settings.js';
import { parseSize } from '../../2048/rules/size.js';
import { EMPTY, WALL } from '../../2048/rules/tiles.js';
import { makeWalls, parseWalls, wallsOn } from '../../2048/rules/walls.js';
import type { Board, Cell } from '../../entries/2048.js';
import { CellButtons } from '../fields/cell-buttons.js';
import { LONGEST_DRAWN_SIDE } from '../fields/drawn-size.js';
import { Field2048 } from '../fields/tiles.js';

interface WallPickerProps {
  /** Both as they are typed in the form. */
  size: string;
  walls: string;
  onChange(walls: string): void;
}

/** An empty field, on which a tap builds or removes a wall. */
export function WallPicker({ size, walls, onChange }: WallPickerProps) {
  const board = boardOf(size, walls);
  if (!board) {
    return (
      <p class="aside wall-picker">
        To draw walls here, give a size of up to {LONGEST_DRAWN_SIDE} a side, and mend or empty the list above.
      </p>
    );
  }
  const toggle = ({ row, column }: Cell): void => {
    const cells = board[row].with(column, board[row][column] === WALL ? EMPTY : WALL);
    onChange(makeWalls(wallsOn(board.with(row, cells))));
  };
  return (
    <div class="arena wall-picker" style={{ '--rows': board.length }}>
      <Field2048 board={board}>
        <CellButtons
          name="Cells to block"
          board={board}
          describe={(value) => (value === WALL ? 'wall' : 'open')}
          onCell={toggle}
        />
      </Field2048>
    </div>
  );
}

/** Undefined if either text is bad, or the field is too large to draw. It leaves out any wall that is off the field. */
function boardOf(sizeText: string, wallsText: string): Board | undefined {
  try {
    const size = parseSize(sizeText);
    if (Math.max(size.rows, size.columns) > LONGEST_DRAWN_SIDE) return undefined;
    const board = emptyBoard(classicOn(size));
    for (const { row, column } of parseWalls(parseSetting('walls', wallsText.trim()) ?? ''))
      if (board[row]?.[column] === EMPTY) board[row][column] = WALL;
    return board;
  } catch {
    return undefined;
  }
}
