import { useState } from 'preact/hooks';
import type { Board, Cell } from '../../entries/2048.js';

interface CellButtonsProps {
  /** Names the group for a screen reader. */
  name: string;
  board: Board;
  /** What a screen reader says of a cell, after its row and column. */
  describe(value: number, cell: Cell): string;
  onCell(cell: Cell): void;
}

const ARROWS: Record<string, [down: number, right: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** Transparent buttons over the cells. They are one stop for Tab, and the arrow keys move among them. */
export function CellButtons({ name, board, describe, onCell }: CellButtonsProps) {
  const columns = board[0].length;
  const [lastFocused, setFocused] = useState(0);
  const focused = Math.min(lastFocused, board.length * columns - 1);
  const moveFocus = (event: KeyboardEvent, { row, column }: Cell): void => {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    // The same key would otherwise make a move in 2048.
    event.stopPropagation();
    const [down, right] = ARROWS[event.key];
    if (board[row + down]?.[column + right] === undefined) return;
    const buttons = (event.currentTarget as HTMLElement).parentElement?.children as HTMLCollectionOf<HTMLElement>;
    buttons[(row + down) * columns + column + right].focus();
  };
  return (
    <fieldset class="cell-buttons" aria-label={`${name}. The arrow keys move between its cells.`}>
      {board.flat().map((value, index) => {
        const cell = { row: Math.floor(index / columns), column: index % columns };
        return (
          <button
            key={index}
            type="button"
            tabIndex={index === focused ? 0 : -1}
            aria-label={`Row ${cell.row + 1}, column ${cell.column + 1}: ${describe(value, cell)}`}
            onClick={() => onCell(cell)}
            onFocus={() => setFocused(index)}
            onKeyDown={(event) => moveFocus(event, cell)}
          />
        );
      })}
    </fieldset>
  );
}
