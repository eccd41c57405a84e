// The comment above a case that says which rules to replay it by: "# rules arcade, bonus 4,8,...".
import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';
import { checkRuleSet } from '../game.js';
import type { RuleSet } from '../rules.js';
import { bonusText, chooseBonus, givesBonus, type RuleSettings } from '../settings.js';
import { BONUS_PHRASE, bonusList, isBonusTitle } from './stated-bonus.js';

export type CaseRules = RuleSettings & { rules: RuleSet };

/** A comment sets the rules only if it says nothing else. A spreadsheet may have added punctuation. */
const RULES_ALONE = /^#\W*(?:rules\W+(judge|arcade)\W*)?$/;
const RULES_AND_BONUS = /^#\W*rules\W+(?:judge|arcade)\W+(?:clear.?)?bonus/;

/** `level` and `campaign` print these beside the rules. A case has its own, so they are passed over. */
const BURST_OR_TANK = /\b(?:burst(?: size)?|tank)[\s:=]*\d+/g;

/** The settings in a comment; undefined if it is any other comment. */
export function parseRulesComment(comment: string): RuleSettings | undefined {
  const words = comment.toLowerCase().replace(BURST_OR_TANK, '');
  const stated: RuleSettings = {};
  let rest = words;
  if (words.includes('bonus')) {
    for (const { 0: phrase, groups = {} } of words.matchAll(new RegExp(BONUS_PHRASE, 'g'))) {
      const name = groups.bonus ? 'bonus' : 'clearBonus';
      if (name in stated) continue;
      Object.assign(stated, { [name]: groups.bonus ? bonusList(groups.bonus) : Number(groups.clearBonus) });
      rest = rest.replace(phrase, '');
    }
  }
  const match = RULES_ALONE.exec(rest);
  if (!match && RULES_AND_BONUS.test(words)) {
    const example = '"# rules arcade, bonus 4,8,..., clear bonus 2"';
    throw new InputError(`a bonus is stated like ${example}, not ${quoted(comment.trim())}`);
  }
  const rules = match?.[1] as RuleSet | undefined;
  const isTitle = words.length === comment.length && isBonusTitle(Object.entries(stated));
  if (!match || (!rules && (!givesBonus(stated) || isTitle))) return undefined;
  return { ...(rules && { rules }), ...stated };
}

/** Empty if there is nothing to state. */
export function makeRulesComment(given: RuleSettings): string {
  if (given.rules === undefined && !givesBonus(given)) return '';
  const settings = rulesOfCase(given, {});
  return `# rules ${settings.rules}${bonusText(settings)}\n`;
}

/** What is `given` overrides what the case has `stated`. A given bonus asks for the arcade rules. */
export function rulesOfCase(given: RuleSettings, stated: RuleSettings): CaseRules {
  const rules = checkRuleSet(given.rules ?? stated.rules ?? (givesBonus(given) ? 'arcade' : 'judge'));
  return { rules, ...chooseBonus(rules, given, stated) };
}
