import type { RuleSet } from '../../entries/drops.js';
import { grouped } from '../browser/wording.js';
import type { Game } from '../jobs/recording.js';
import type { Contents } from '../jobs/reel.js';
import { LabelledInput } from '../parts/inputs.js';
import { RULE_CHOICES } from '../play-drops/settings.js';
import type { Place } from './use-place.js';

interface ChoicesProps {
  place: Place;
  contents?: Contents;
  onChange(change: Partial<Place>): void;
}

const GAME_CHOICES = { either: 'Detect', session: '2048', cases: 'Ten Drops' };
export const GAMES: Record<string, Game | undefined> = { session: '2048', cases: 'drops' };

/** How to read a recording, and which of its cases to show. */
export function Choices({ place, contents, onChange }: ChoicesProps) {
  const { cases = 0, statedRules } = contents ?? {};
  return (
    <div class="inputs">
      <LabelledInput
        label="Game"
        wide={cases === 0}
        choices={GAME_CHOICES}
        value={place.game}
        onChange={(game) => onChange({ game })}
      />
      {cases > 0 && (
        <LabelledInput
          label="Rules"
          choices={RULE_CHOICES}
          help={statedRules && `The recording says ${statedRules}`}
          value={place.rules ?? statedRules ?? 'judge'}
          onChange={(rules) => onChange({ rules: rules as RuleSet })}
        />
      )}
      {cases > 1 && (
        <LabelledInput
          label={`Case, of ${grouped(cases)}`}
          numeric
          wide
          value={place.caseText}
          onChange={(caseText) => onChange({ caseText })}
        />
      )}
    </div>
  );
}
