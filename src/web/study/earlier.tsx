import { makeAddress } from '../browser/address.js';
import { counted } from '../browser/wording.js';
import { Earlier } from '../parts/earlier.js';
import type { Kept } from './kept.js';

/** `running` is the key of the study that is being played, if one is. */
export function OtherStudies({ studies, running }: { studies: Kept[]; running?: string }) {
  const links = studies.map(({ key, query, tallies }) => {
    const games = tallies.reduce((sum, tally) => sum + tally.games, 0);
    return {
      address: makeAddress('study', query),
      name: key.replace('tilelab 2048 study ', ''),
      note: `${counted(games, 'game')} played${key === running ? ', and still running' : ''}`,
    };
  });
  return <Earlier title="Your other studies" links={links} />;
}
