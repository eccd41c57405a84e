import { Card } from './card.js';

export interface EarlierLink {
  address: string;
  name: string;
  note: string;
}

/** The way back to results that are not the one shown. */
export function Earlier({ title, links }: { title: string; links: EarlierLink[] }) {
  if (links.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="earlier">
        {links.map(({ address, name, note }) => (
          <li key={address}>
            <a href={address}>{name}</a>
            <small>{note}</small>
          </li>
        ))}
      </ul>
    </Card>
  );
}
