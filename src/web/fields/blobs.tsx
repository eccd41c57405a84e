import type { Board, Cell, Drop } from '../../entries/drops.js';
import { CellButtons } from './cell-buttons.js';
import { isDrawn } from './drawn-size.js';
import { Mosaic } from './mosaic.js';
import { SpokenField } from './spoken-field.js';

/** One moment of a chain. */
export interface Scene {
  board: Board;
  bursts?: Cell[];
  /** Each is drawn flying into its cell. */
  drops?: Drop[];
}

interface FieldProps extends Scene {
  burst: number;
  /** The cell to point at. */
  marked?: Cell;
  /** The clicks to number. The first `played` of them are left out. */
  plan?: { clicks: Cell[]; played: number };
  /** Without this handler, the field is only a picture. */
  onCell?(cell: Cell): void;
}

const TURNS = { south: 'none', west: '90deg', north: '180deg', east: '-90deg' };
/** From the smallest blob to one that is about to burst. */
const MOSAIC_COLOURS = '#bfe6f7 #9ad6f2 #72c4ec #4ab0e3 #1c9ad6 #1583c2 #176bad #1b5496 #1d3d7c'.split(' ');

export function FieldOfDrops({ board, bursts = [], drops = [], burst, marked, plan, onCell }: FieldProps) {
  const side = board.length;
  const ripeness = (size: number): number => size / Math.max(1, burst - 1);
  if (!isDrawn(board)) {
    return (
      <Mosaic board={board} colourOf={(size) => MOSAIC_COLOURS[Math.round(8 * ripeness(size))]} emptyColour="#e4eff2" />
    );
  }
  const describe = (size: number, { row, column }: Cell): string =>
    `${size ? `size ${size}` : 'empty'}${marked?.row === row && marked.column === column ? ', suggested' : ''}`;
  const at = ({ row, column }: Cell) => ({ '--row': row, '--column': column });
  return (
    <div class="field pond" style={{ '--rows': side, '--columns': side }}>
      <div class="cells" aria-hidden="true">
        {board.flat().map((size, index) => (
          <div key={index} class="cell">
            {size > 0 && (
              <span class={size === burst - 1 ? 'blob ripe' : 'blob'} style={{ '--ripeness': ripeness(size) }}>
                {size}
              </span>
            )}
          </div>
        ))}
        {marked && <div class="mark" style={at(marked)} />}
        {plan &&
          numbersOn(plan.clicks, plan.played).map(({ cell, numbers }) => (
            <div key={numbers} class="turns" style={at(cell)}>
              <span>{numbers}</span>
            </div>
          ))}
        {bursts.map((cell) => (
          <div key={cell} class="splash" style={at(cell)} />
        ))}
        {groupsOf(drops, ({ row, column, heading }) => `${row},${column},${heading}`).flatMap((abreast) =>
          abreast.map((drop, place) => (
            <div
              key={drop}
              class={`drop ${drop.fate}`}
              style={{ ...at(drop), rotate: TURNS[drop.heading], '--lane': place - (abreast.length - 1) / 2 }}
            />
          )),
        )}
      </div>
      {onCell ? (
        <CellButtons name="The field" board={board} describe={describe} onCell={onCell} />
      ) : (
        <SpokenField board={board} />
      )}
    </div>
  );
}

/** The turns at which each cell is still to be clicked, such as "1–3, 5". */
function numbersOn(clicks: Cell[], played: number): { cell: Cell; numbers: string }[] {
  const toCome = clicks.map((cell, at) => ({ cell, turn: at + 1 })).slice(played);
  return groupsOf(toCome, ({ cell }) => `${cell.row},${cell.column}`).map((group) => {
    // Consecutive turns have the same difference between turn and index.
    const runs = groupsOf(group, ({ turn }, place) => turn - place);
    const texts = runs.map((run) => (run.length > 1 ? `${run[0].turn}–${run[run.length - 1].turn}` : run[0].turn));
    return { cell: group[0].cell, numbers: texts.join(', ') };
  });
}

function groupsOf<T>(items: T[], keyOf: (item: T, place: number) => unknown): T[][] {
  const groups = new Map<unknown, T[]>();
  for (const [place, item] of items.entries()) {
    const key = keyOf(item, place);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return [...groups.values()];
}
