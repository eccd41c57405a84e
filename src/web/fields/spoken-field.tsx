/** A field as a table that only a screen reader meets. */
export function SpokenField({ board }: { board: number[][] }) {
  return (
    <div class="unseen">
      <table aria-label="The field">
        <tbody>
          {board.map((cells, row) => (
            <tr key={row}>
              {cells.map((value, column) => (
                <td key={column}>{value || 'empty'}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
