import * as words from '../../study/report/design/wording.js';
import { makeAddress } from '../browser/address.js';
import { Earlier } from '../parts/earlier.js';
import type { Kept } from './kept.js';

export function OtherSearches({ results }: { results: Kept[] }) {
  const found = results.filter(({ design }) => design.designs.length > 0);
  const links = found.map(({ query, design: { wanted, designs, partial } }) => ({
    address: makeAddress('design', query),
    name: wanted.map((wish) => `${words.capitalised(wish.label)}: ${words.wishText(wish)}`).join('. '),
    note: `${words.verdictOf(designs[0])}: ${words.rulesText(designs[0])}${partial ? ' (stopped early)' : ''}`,
  }));
  return <Earlier title="Your other searches" links={links} />;
}
