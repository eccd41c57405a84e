import { checkObject, InputError } from '../../../core/input-error.js';
import { quoted } from '../../../core/wording.js';
import {
  ALL_SETTINGS,
  checkSettings,
  type GivenSettings,
  SETTINGS,
  settingsOf,
  VARIANT_SETTINGS,
} from '../../rules/settings.js';
import { makeSize } from '../../rules/size.js';

/** Settings in one spelling, so that equal rules have equal JSON. A variant is there only if it is used. */
export interface PlaytestRules extends Omit<GivenSettings, 'size' | 'rows' | 'columns' | 'maxMoves'> {
  size: string;
}

/** The page draws no numbers on a larger field. */
const LONGEST_SIDE = 24;

/** Takes settings from among other values, such as a design's figures. */
export function playtestRulesOf(given: GivenSettings): PlaytestRules {
  const { rows, columns, maxMoves: _, ...settings } = settingsOf(checkSettings(given));
  const size = makeSize({ rows, columns });
  if (Math.max(rows, columns) > LONGEST_SIDE)
    throw new InputError(`a field to playtest may have ${LONGEST_SIDE} cells a side, not ${size}`);
  const rules: PlaytestRules = { size, ...settings };
  for (const name of VARIANT_SETTINGS) if (rules[name] === SETTINGS[name].usual) delete rules[name];
  return rules;
}

/** Refuses a name that is no rule, since the game could not be replayed without it. */
export function checkPlaytestRules(given: PlaytestRules): PlaytestRules {
  const stray = Object.keys(checkObject(given, '"rules"')).find((name) => !ALL_SETTINGS.some((one) => one === name));
  if (stray !== undefined) throw new InputError(`there is no rule ${quoted(stray)}`);
  return playtestRulesOf(given);
}
