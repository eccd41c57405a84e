import { grouped } from '../browser/wording.js';

/** A row of figures, each under its name. */
export function Stats({ figures }: { figures: Record<string, number | string> }) {
  return (
    <dl class="stats">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{typeof figure === 'number' ? grouped(figure) : figure}</dd>
        </div>
      ))}
    </dl>
  );
}
