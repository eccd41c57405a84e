import type { Chart } from '../../entries/2048.js';
import { Card } from './card.js';

export function ChartCard({ title, caption, legend, svg }: Chart) {
  return (
    <Card title={title}>
      <p class="aside">{caption}</p>
      <ul class="legend">
        {legend.map(({ name, colour }) => (
          <li key={name} style={{ '--colour': colour }}>
            {name}
          </li>
        ))}
      </ul>
      {/* The markup is a serialised DOM, in which every name is a text node. */}
      <div class="chart" role="img" aria-label={title} dangerouslySetInnerHTML={{ __html: svg }} />
    </Card>
  );
}
