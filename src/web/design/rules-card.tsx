import { useState } from 'preact/hooks';
import { parseWalls } from '../../2048/rules/walls.js';
import { COLOURS } from '../../core/report/chart.js';
import type { Wanted } from '../../study/design/plan.js';
import { playAddress } from '../../study/design/report/links.js';
import { capitalised, lengthText, rulesText, wishText } from '../../study/design/report/phrases.js';
import * as words from '../../study/design/report/wording.js';
import type { DesignedPlayer, DesignedRules } from '../../study/design/verdict.js';
import { Field2048 } from '../fields/tiles.js';
import { Button } from '../parts/button.js';
import { walledBoard } from '../parts/wall-picker.js';
import { Invitation } from './invitation.js';

/** One design: its verdict, each player's figures, and buttons that play it and invite testers. Places count from 1. */
export function RulesCard({ rules, place, wanted }: { rules: DesignedRules; place: number; wanted: Wanted[] }) {
  const [isInviting, setInviting] = useState(false);
  return (
    <li class="card design">
      <header>
        <span class="place">{place}</span>
        <h3>
          {capitalised(rulesText(rules))}{' '}
          <span class={`verdict ${rules.confirmed ? rules.match : ''}`}>{words.verdictOf(rules)}</span>
        </h3>
        <div class="buttons">
          <Button icon="play" onClick={() => play(rules)}>
            Play no. {place}
          </Button>
          <Button icon="link" onClick={() => setInviting(!isInviting)}>
            Playtest this
          </Button>
        </div>
      </header>
      {isInviting && <Invitation rules={rules} />}
      {rules.walls && (
        <div class="arena layout" style={{ '--rows': rules.rows }}>
          <Field2048 board={walledBoard(rules, parseWalls(rules.walls))} />
        </div>
      )}
      {rules.players.map((player, at) => (
        <Outcome key={at} player={player} wish={wanted[at]} colour={COLOURS[at]} saysWish={place === 1} />
      ))}
    </li>
  );
}

export function play(rules: DesignedRules): void {
  location.assign(playAddress(rules, location.href));
}

interface OutcomeProps {
  player: DesignedPlayer;
  wish: Wanted;
  colour: string;
  saysWish: boolean;
}

function Outcome({ player, wish, colour, saysWish }: OutcomeProps) {
  const main = Object.entries({
    'Games won': words.leadingWinText(player, wish),
    'A win takes': lengthText(player, wish),
  });
  const misses = words.missesOf(player, wish);
  return (
    <div class="outcome" style={{ '--colour': colour }}>
      <p>
        <strong>{capitalised(wish.label)}</strong>
        {saysWish && <small>Wanted: {wishText(wish)}</small>}
      </p>
      <dl>
        {[...main, ...words.winDetails(player, wish)].map(([name, figure], at) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd class={at < main.length ? 'main' : undefined}>{figure}</dd>
          </div>
        ))}
      </dl>
      {misses.length > 0 && <p class="miss">{capitalised(misses.join(', and '))}.</p>}
    </div>
  );
}
