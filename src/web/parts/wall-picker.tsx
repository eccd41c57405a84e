import { emptyBoard } from '../../2048/rules/move.js';
import { classicOn } from '../../2048/rules/rules.js';
import { parseSetting } from '../../2048/rules/settings.js';
import { makeSize, type Size } from '../../2048/rules/size.js';
import { WALL } from '../../2048/rules/tiles.js';
import { inRowOrder, liesOn, makeWalls, parseWalls, type Walls } from '../../2048/rules/walls.js';
import type { Board, Cell } from '../../entries/2048.js';
import { parseSizes } from '../../study/games/ranges.js';
import { CellButtons } from '../fields/cell-buttons.js';
import { LONGEST_DRAWN_SIDE } from '../fields/drawn-size.js';
import { Field2048 } from '../fields/tiles.js';

interface WallPickerProps {
  /** Both as they are typed in the form. Of several sizes, the cells that all of them have are drawn. */
  sizes: string;
  walls: string;
  onChange(walls: string): void;
}

export const WALLS_HELP = 'Tap cells below, or type them as 2:2,3:4';

/** An empty field, on which a tap builds or removes a wall. */
export function WallPicker({ onChange, ...typed }: WallPickerProps) {
  const parsed = parse(typed);
  if (!parsed) {
    return (
      <p class="aside wall-picker">
        To draw walls here, give a size of up to {LONGEST_DRAWN_SIDE} a side, and mend or empty the list above.
      </p>
    );
  }
  const { size, isShared, walls } = parsed;
  const board = walledBoard(size, walls);
  const toggle = (cell: Cell): void => {
    const others = walls.filter(({ row, column }) => row !== cell.row || column !== cell.column);
    const next = others.length < walls.length ? others : [...walls, cell];
    onChange(makeWalls(next.toSorted(inRowOrder)));
  };
  return (
    <div class="arena wall-picker" style={{ '--rows': size.rows }}>
      <Field2048 board={board}>
        <CellButtons
          name="Cells to block"
          board={board}
          describe={(value) => (value === WALL ? 'wall' : 'open')}
          onCell={toggle}
        />
      </Field2048>
      {isShared && <small>The top left {makeSize(size)}, which every size has</small>}
    </div>
  );
}

/** An empty field with those of the walls that lie on it. */
export function walledBoard(size: Size, walls: Walls): Board {
  return emptyBoard({ ...classicOn(size), walls: walls.filter((wall) => liesOn(wall, size)) });
}

/** Undefined if either text is bad, or the field is too large to draw. */
function parse(typed: { sizes: string; walls: string }) {
  try {
    const sizes = parseSizes(typed.sizes);
    const [rows, columns] = (['rows', 'columns'] as const).map((side) => Math.min(...sizes.map((size) => size[side])));
    if (Math.max(rows, columns) > LONGEST_DRAWN_SIDE) return undefined;
    const walls = parseWalls(parseSetting('walls', typed.walls.trim()) ?? '');
    return { size: { rows, columns }, isShared: sizes.length > 1, walls };
  } catch {
    return undefined;
  }
}
