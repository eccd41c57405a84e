import type { Table } from '../../entries/2048.js';

export function DataTable({ name, table: { headings, rows, labels } }: { name: string; table: Table }) {
  const cellsOf = (Cell: 'th' | 'td', texts: string[]) =>
    texts.map((text, column) => (
      <Cell key={column} class={column < labels ? 'name' : ''}>
        {text}
      </Cell>
    ));
  return (
    <div class="scrolling">
      <table aria-label={name}>
        <thead>
          <tr>{cellsOf('th', headings)}</tr>
        </thead>
        <tbody>
          {rows.map((texts, row) => (
            <tr key={row}>{cellsOf('td', texts)}</tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
