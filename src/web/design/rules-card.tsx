import { COLOURS } from '../../core/report/chart.js';
import type { DesignedPlayer, DesignedRules } from '../../study/design/design.js';
import type { Wanted } from '../../study/design/plan.js';
import * as words from '../../study/report/design/wording.js';
import { Button } from '../parts/button.js';

/** One design: its verdict, each player's figures, and the way to play it. Places count from 1. */
export function RulesCard({ rules, place, wanted }: { rules: DesignedRules; place: number; wanted: Wanted[] }) {
  return (
    <li class="card design">
      <header>
        <span class="place">{place}</span>
        <h3>
          {words.capitalised(words.rulesText(rules))}{' '}
          <span class={`verdict ${rules.match}`}>{words.verdictOf(rules)}</span>
        </h3>
        <Button icon="play" onClick={() => play(rules)}>
          Play no. {place}
        </Button>
      </header>
      {rules.players.map((player, at) => (
        <Outcome key={at} player={player} wish={wanted[at]} colour={COLOURS[at]} saysWish={place === 1} />
      ))}
    </li>
  );
}

export function play(rules: DesignedRules): void {
  location.assign(words.playAddress(rules, location.href));
}

interface OutcomeProps {
  player: DesignedPlayer;
  wish: Wanted;
  colour: string;
  saysWish: boolean;
}

function Outcome({ player, wish, colour, saysWish }: OutcomeProps) {
  const { winRate, band } = player;
  const misses = words.missesOf(player, wish);
  return (
    <div class="outcome" style={{ '--colour': colour }}>
      <p>
        <strong>{words.capitalised(wish.label)}</strong>
        {saysWish && <small>Wanted: {words.wishText(wish)}</small>}
      </p>
      <dl>
        <div>
          <dt>Games won</dt>
          <dd class="main">{words.winText(player, wish)}</dd>
        </div>
        <div>
          <dt>A win takes</dt>
          <dd class="main">{words.lengthText(player, wish)}</dd>
        </div>
        <div>
          <dt>Wins, 95% sure</dt>
          <dd>{words.shortShares(winRate)}%</dd>
        </div>
        {band && (
          <div>
            <dt>Other styles win</dt>
            <dd>{words.shortShares(band)}%</dd>
          </div>
        )}
      </dl>
      {misses.length > 0 && <p class="miss">{words.capitalised(misses.join(', and '))}.</p>}
    </div>
  );
}
