import { Card } from './card.js';

export interface Link {
  address: string;
  name: string;
  note: string;
}

/** Links to earlier results. */
export function LinkList({ title, links }: { title: string; links: Link[] }) {
  if (links.length === 0) return null;
  return (
    <Card title={title}>
      <ul class="bullets">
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
