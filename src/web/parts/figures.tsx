import type { Table } from '../../entries/2048.js';

export function Figures({ name, table: { headings, rows, labels } }: { name: string; table: Table }) {
  const kind = (column: number): string => (column < labels ? 'name' : '');
  return (
    <div class="scrolling">
      <table aria-label={name}>
        <thead>
          <tr>
            {headings.map((heading, column) => (
              <th key={column} class={kind(column)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column} class={kind(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
