import { COLOURS } from '../../core/report/chart.js';
import type { BestSoFar } from '../../entries/2048.js';
import { capitalised, lengthText, rulesText, share } from '../../study/design/report/phrases.js';
import { counted } from '../browser/wording.js';

/** The rules that lead a running search. They may change at any moment, so nothing here can be pressed. */
export function BestRules({ best }: { best?: BestSoFar }) {
  return (
    <section class="best-so-far" aria-label="Best so far">
      <h3>Best so far {best && <span class="verdict">Unconfirmed</span>}</h3>
      {best ? <Figures {...best} /> : <p class="aside">The first games are being played.</p>}
    </section>
  );
}

function Figures({ rules, wanted }: BestSoFar) {
  return (
    <>
      <p>{capitalised(rulesText(rules))}</p>
      {rules.players.map((player, at) => (
        <div key={at} class="outcome" style={{ '--colour': COLOURS[at] }}>
          <strong>{capitalised(wanted[at].label)}</strong>
          <dl>
            <div>
              <dt>Games won</dt>
              <dd>
                {share(player.winRate.value)} of {counted(player.games, 'game')}
              </dd>
            </div>
            <div>
              <dt>A win takes</dt>
              <dd>{lengthText(player, wanted[at])}</dd>
            </div>
          </dl>
        </div>
      ))}
      <p class="aside">
        {rules.match === 'nearest' && 'These rules miss a wish. '}
        The figures come from the search, which flatters its picks. Fresh games will check them.
      </p>
    </>
  );
}
