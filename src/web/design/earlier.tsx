import * as words from '../../study/report/design/wording.js';
import { makeAddress } from '../browser/address.js';
import { Card } from '../parts/card.js';
import type { Kept } from './kept.js';

/** The way back to results that are not the one shown. */
export function Earlier({ results }: { results: Kept[] }) {
  const found = results.filter(({ design }) => design.designs.length > 0);
  if (found.length === 0) return null;
  return (
    <Card title="Your other searches">
      <ul class="earlier">
        {found.map(({ query, design: { wanted, designs, partial } }) => (
          <li key={query}>
            <a href={makeAddress('design', query)}>
              {wanted.map((wish) => `${words.capitalised(wish.label)}: ${words.wishText(wish)}`).join('. ')}
            </a>
            <small>
              {words.verdictOf(designs[0])}: {words.rulesText(designs[0])}
              {partial && ' (stopped early)'}
            </small>
          </li>
        ))}
      </ul>
    </Card>
  );
}
