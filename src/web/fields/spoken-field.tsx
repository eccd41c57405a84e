/** A field as a hidden table, for screen readers. */
export function SpokenField({ board }: { board: number[][] }) {
  return (
    <div class="visually-hidden">
      <table aria-label="The field">
        <tbody>
          {board.map((cells, row) => (
            <tr key={row}>
              {cells.map((value, column) => (
                <td key={column}>{value < 0 ? 'wall' : value || 'empty'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
