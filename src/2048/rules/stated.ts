// The rules that travel with a position or a session, as settings. The original game's positions and sessions have none.
import { checkObject } from '../../core/input-error.js';
import { BASIC_RULES, CLASSIC, type Rules, usesOnly } from './rules.js';
import { BOT_SETTINGS, type BotSetting, checkSettings, type GivenSettings, settingsOf, usualOf } from './settings.js';

/** Unlike a study's settings, these have no goal unless they name one. */
export type StatedRules = Pick<GivenSettings, BotSetting>;

/** What a position carries, for the pure calls and for users' bots: every setting, or nothing in the original game. */
export function rulesToCarry(rules: Rules): { rules?: StatedRules } {
  if (usesOnly(rules, BASIC_RULES)) return {};
  const { rows: _rows, columns: _columns, startTiles: _startTiles, maxMoves: _maxMoves, ...stated } = settingsOf(rules);
  return { rules: Object.freeze(stated) };
}

/** What a session carries: the same, less the defaults and the walls, which its board shows. */
export function rulesToRecord(rules: Rules): { rules?: StatedRules } {
  const all = rulesToCarry(rules).rules ?? {};
  const matters = ([name, value]: [string, unknown]): boolean =>
    name !== 'walls' && value !== (name === 'goal' ? null : usualOf(name as BotSetting, all));
  return rulesIfAny(Object.fromEntries(Object.entries(all).filter(matters)));
}

export function rulesIfAny(rules: StatedRules): { rules?: StatedRules } {
  return Object.keys(rules).length > 0 ? { rules } : {};
}

/** The stated rules, except where the given settings say otherwise. A stated rule that they rule out is dropped too. */
export function overridden(stated: StatedRules | undefined, given: GivenSettings = {}): StatedRules {
  const kept = { ...checkObject(stated ?? {}, 'the rules') };
  if (given.merge !== undefined && given.merge !== (kept.merge ?? usualOf('merge', {})))
    kept.goal = kept.spawn = undefined;
  if (typeof given.goal === 'number') kept.goalScore = undefined;
  if (typeof given.goalScore === 'number') kept.goal = undefined;
  const entries = BOT_SETTINGS.map((name) => [name, given[name] === undefined ? kept[name] : given[name]]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

/** The size is left to the board that these rules come with. */
export function checkStated(stated: StatedRules): Rules {
  if (Object.keys(stated).length === 0) return CLASSIC;
  return checkSettings({ ...stated, goal: stated.goal ?? null }, BOT_SETTINGS);
}
