import type { ComponentChildren } from 'preact';
import { listNewTiles } from '../../2048/rules/chance.js';
import { WALL } from '../../2048/rules/tiles.js';
import type { Board, Cell, Key, Move, Movement, Tile } from '../../entries/2048.js';
import { colourOf, isPale, type MergeName } from '../../study/review/report/field.js';
import { isDrawn } from './drawn-size.js';
import { Mosaic } from './mosaic.js';
import { SpokenField } from './spoken-field.js';

/** The move that led to a field, for its animation. */
export interface Motion {
  movements: Movement[];
  move: Move;
}

export const DIRECTIONS = { L: 'left', U: 'up', D: 'down', R: 'right' } as const satisfies Record<Key, string>;

interface FieldProps {
  board: Board;
  merge?: MergeName;
  motion?: Motion;
  /** Buttons that lie over the cells. They replace the table that a screen reader is given. */
  children?: ComponentChildren;
}

export function Field2048({ board, merge, motion, children }: FieldProps) {
  if (!isDrawn(board)) return <Mosaic board={board} colourOf={(tile) => colourOf(tile, merge)} emptyColour="#2e3340" />;
  const cells = board.flatMap((values, row) => values.map((value, column) => ({ row, column, value })));
  return (
    <div class="field" style={{ '--rows': board.length, '--columns': board[0].length }}>
      <div class="cells" aria-hidden="true">
        {cells.map(({ value }, at) => (
          <div key={at} class={value === WALL ? 'cell wall' : 'cell'} />
        ))}
        {/* A new key makes new elements, whose animations start from the beginning. */}
        <div key={motion?.move} class="tiles">
          {motion
            ? movingTiles(board, motion, merge)
            : cells.map((tile) => tile.value > 0 && drawTile(tile, 'resting', merge))}
        </div>
      </div>
      {children ?? <SpokenField board={board} />}
    </div>
  );
}

/** Every tile slides with its old value. Then the merged tiles cover their halves, and the new ones appear. */
function movingTiles(board: Board, { movements, move }: Motion, merge?: MergeName) {
  const merges = new Set(movements.filter(({ merged }) => merged).map(({ to }) => to));
  return [
    ...movements.map(({ from, to, value, merged }) =>
      drawTile({ ...to, value }, merged ? 'merging' : 'sliding', merge, from),
    ),
    ...[...merges].map((cell) => drawTile({ ...cell, value: board[cell.row][cell.column] }, 'merged', merge)),
    ...listNewTiles(move).map((tile) => drawTile(tile, 'appearing', merge)),
  ];
}

function drawTile(tile: Tile, manner: string, merge?: MergeName, from: Cell = tile) {
  const style = {
    '--row': tile.row,
    '--column': tile.column,
    '--from-row': from.row,
    '--from-column': from.column,
    '--digits': String(tile.value).length,
    '--colour': colourOf(tile.value, merge),
  };
  return (
    <div class={`tile ${manner} ${isPale(tile.value, merge) ? 'pale' : ''}`} style={style}>
      <span>{tile.value}</span>
    </div>
  );
}
