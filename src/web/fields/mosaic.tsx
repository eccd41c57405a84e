import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { grouped } from '../browser/wording.js';

interface MosaicProps {
  board: number[][];
  /** `#rrggbb` for each value but 0. */
  colourOf(value: number): string;
  emptyColour: string;
}

/** Stands out from the dark ground, and is no tile's colour. */
const WALL_COLOUR = '#9aa1b2';

/** A field too large for numbers, as one pixel a cell, with a key to its colours. */
export function Mosaic({ board, colourOf, emptyColour }: MosaicProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const [values, setValues] = useState<number[]>([]);
  const [rows, columns] = [board.length, board[0].length];
  const paintOf = (value: number): string => (value < 0 ? WALL_COLOUR : colourOf(value));

  useLayoutEffect(() => {
    const image = new ImageData(columns, rows);
    const pixels = new DataView(image.data.buffer);
    const colours = new Map<number, number>();
    for (const [row, cells] of board.entries()) {
      for (let column = 0; column < columns; column++) {
        const value = cells[column];
        if (value === 0) continue;
        if (!colours.has(value)) colours.set(value, Number.parseInt(`${paintOf(value).slice(1)}ff`, 16));
        pixels.setUint32(4 * (row * columns + column), colours.get(value) as number);
      }
    }
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
    setValues([...colours.keys()].sort((a, b) => a - b));
  }, [board]);

  return (
    <div class="mosaic" style={{ '--rows': rows, '--columns': columns, '--empty': emptyColour }}>
      <canvas ref={canvas} width={columns} height={rows} role="img" aria-label={`A ${rows} by ${columns} field`} />
      <ul class="legend" aria-label="Values on the field">
        {values.map((value) => (
          <li key={value} style={{ '--colour': paintOf(value) }}>
            {value < 0 ? 'wall' : grouped(value)}
          </li>
        ))}
      </ul>
    </div>
  );
}
