import { VARIANT_SETTINGS } from '../../2048/rules/settings.js';
import type { Fields } from '../browser/address.js';
import { inputsOf } from '../browser/setting-fields.js';
import { changesText } from './inputs.js';
import { WALLS_HELP, WallPicker } from './wall-picker.js';

const { merge, undos, walls, ...limits } = inputsOf([...VARIANT_SETTINGS]);

/** The part of a `SettingsForm` that holds the variants of 2048. `sizeField` names the field that holds the sizes. */
export function moreRules(defaults: Fields, sizeField: string) {
  const inputs = {
    merge,
    undos: { ...undos, placeholder: defaults.undos || 'free' },
    ...limits,
    walls: { ...walls, help: WALLS_HELP, wide: true },
  };
  return {
    inputs,
    summary: (draft: Fields) => (
      <>
        More rules <small>{changesText(inputs, draft, defaults) || 'Walls, limits, undos…'}</small>
      </>
    ),
    editor: (draft: Fields, change: (name: string, value: string) => void) => (
      <WallPicker
        sizes={draft[sizeField].trim() || defaults[sizeField]}
        walls={draft.walls}
        onChange={(text) => change('walls', text)}
      />
    ),
  };
}
