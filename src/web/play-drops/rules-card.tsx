import { Card } from '../parts/card.js';
import type { Round } from './settings.js';
import { describeBonus } from './wording.js';

export function RulesCard({ round: { rated, state } }: { round: Round }) {
  const { rules, burst } = state;
  const isArcade = rules === 'arcade';
  return (
    <Card title="How to play">
      <ul class="aside bullets">
        <li>
          Clear the field before the tank is empty. A click spends a drop and grows a blob by 1.{' '}
          {isArcade ? 'On an empty cell it makes a new blob.' : 'On an empty cell it does nothing, and is free.'}
        </li>
        <li>
          At size {burst} a blob bursts, and a drop flies up, down, left and right. Each crosses empty cells until it
          grows a blob, which may burst in turn, or leaves the field.
        </li>
        <li>{isArcade ? describeBonus(state) : 'Under the judge’s rules no drop is earned.'}</li>
        <li>
          {rated
            ? 'Each level has its own tank, and can be cleared with it. They get harder up to level 30.'
            : isArcade
              ? 'What is left in the tank carries over to the next level.'
              : 'Each level starts with a full tank.'}
        </li>
      </ul>
    </Card>
  );
}
