import { settingsExcept, VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import type { Fields } from '../browser/address.js';
import { openNew } from '../browser/open-game.js';
import { inputsOf } from '../browser/setting-fields.js';
import { Button } from '../parts/button.js';
import { Card } from '../parts/card.js';
import { moreRules } from '../parts/more-rules.js';
import { SettingsForm } from '../parts/settings-form.js';
import { defaultsUnder, FRESH, GAME_2048, withDefaults } from './settings.js';

const { size, goal, ...others } = inputsOf(settingsExcept('maxMoves', ...VARIANT_SETTINGS));
const INPUTS = { size, goal, ...others, seed: { label: 'Seed', placeholder: 'random', numeric: true } };
const MORE = moreRules(GAME_2048.defaults, 'size');

export function SettingsCard({ fields, onStart }: { fields: Fields; onStart(fields: Fields): void }) {
  return (
    <Card title="Settings">
      <SettingsForm
        inputs={INPUTS}
        more={MORE}
        fields={withDefaults({ ...fields, ...FRESH })}
        defaultsUnder={defaultsUnder}
        check={(given) => openNew(GAME_2048, given)}
        onSubmit={onStart}
      >
        <Button primary>Start with these</Button>
      </SettingsForm>
    </Card>
  );
}
