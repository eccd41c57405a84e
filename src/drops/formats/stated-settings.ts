// The settings that people state around a board: "rules judge, burst 5", "Drops: 2", "# Level 7, 3 drops left".

import { parseWhole } from '../../core/text/numerals.js';
import type { Settings } from '../settings.js';
import { BONUS_PHRASE, bonusList, isBonusTitle } from './stated-bonus.js';

type Name = keyof Settings;

interface Statement {
  settings: [Name, unknown][];
  /** Named beside a number, but in words that could mean something else. */
  unclear: Name[];
  /** Whether any digits are left over, which could be cells. */
  hasOtherDigits: boolean;
}

const NUMBER_WORDS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');
const NUMBER = `[-+]?\\d(?:[\\d.]*\\d)?(?:e[-+]?\\d+)?|\\b(?:${NUMBER_WORDS.join('|')})\\b`;
const IS = `[\\s:=,;"'|：，]*`;
const DROPS = '(?:water )?drop(?:let)?s';
const LEFT = '(?: (?:left|remaining|available|to start|at (?:the )?start|in (?:the )?(?:tank|reserve|hand)))*';
const BEFORE = '(?:\\b(?:the|a|my|i|you|have|with|only|start|starts|starting|initial|remaining|available|water) )*';
const TANK = `(?:\\b(?:tank|${DROPS}|water)(?: (?:size|count))?${LEFT}(?: (?:of|is|has|holds|contains))?|(?:剩余)?水滴数?|💧)`;

/** Titles are matched too, so that their numbers are not taken for a tank. */
const PHRASE = new RegExp(
  [
    '\\b(?:ten|10(?= drops\\W+(?:level|puzzle|game))) ?drops\\b(?! (?:left|remaining|in)\\b)(?: \\d+\\b(?! drop))?',
    '(?<!(?:tank|water) )\\b(?:level|puzzle|stage|round|board|game|case|day|seed|score)[\\s:=,#]*\\d+',
    '\\b\\d{4}-\\d\\d-\\d\\d\\b|\\b\\d+ ?[x×] ?\\d+\\b',
    `\\brules${IS}(?<rules>[a-z]+)|\\b(?<rulesFirst>judge|arcade) rules`,
    `\\bburst(?: size)?${IS}(?<burst>${NUMBER})`,
    BONUS_PHRASE,
    `${BEFORE}${TANK}${IS}[x×]? ?(?<tank>${NUMBER})(?: ?drops?)?${LEFT}`,
    `${BEFORE}(?<tankFirst>${NUMBER}) ?(?:${DROPS}|drop)${LEFT}`,
  ].join('|'),
  'gu',
);
const SPENT = '(?:click|move|tap|shot)s?';
/** Anything that could mean the tank. */
const TANK_WORD = new RegExp(
  `(?<![a-z])(?:tanks?|(?:water)?drop(?:let)?s?|water|reserve|budget|capacity|lives|remain(?:ing|s)?|(?<=^\\W*|\\d )left|you have(?= \\d)|(?:max|have) (?:\\d+ )?${SPENT}|` +
    `${SPENT}(?: (?:left|remaining|allowed|available|limit)|(?= ?[:=])))(?![a-z])|水滴|滴水|水箱|剩余|💧`,
);
/** A name with a number, alone on its line. It may be the tank in words that we do not know, unless the name is harmless. */
const LABELLED_NUMBER = /^ ?\p{L}[\p{L} ]*[:=：] ?\d{1,4} ?$/u;
const HARMLESS_LABEL =
  /\b(?:size|side|rows?|columns?|cols?|width|height|n|id|no|number|version|year|date|time|seconds|best|points|difficulty|stars?|rating|world|chapter|wave|attempt|try|player|bursts?|blobs?|cells?|used|spent|made|played)\b/;
const ANY_NUMBER = new RegExp(`${NUMBER}|(?:teen|twenty|thirty|forty|fifty|hundred|dozen|empty|full)\\b|tank ?[:=]`);
/** Longer lines are data. */
const LONGEST_STATEMENT = 2000;

export function statementIn(text: string): Statement {
  const words = text
    .slice(0, LONGEST_STATEMENT)
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .replace(/十滴水|[\s*_`]+/g, ' ');
  const masked = words.replace(PHRASE, (phrase) => '|'.repeat(phrase.length));
  let settings: [Name, unknown][] = [];
  let rest = masked;
  for (const { 0: phrase, index, groups = {} } of words.matchAll(PHRASE)) {
    const [group, value] = Object.entries(groups).find(([, found]) => found) ?? [];
    if (!group || !value) continue;
    const end = index + phrase.length;
    const runsOn =
      /[\p{L}\d] ?$|\d[.,/-]$/u.test(masked.slice(0, index)) ||
      /^ ?[\p{L}\d?]|^\S\d/u.test(masked.slice(end)) ||
      (group === 'bonus' && /^,\p{L}/u.test(masked.slice(end)));
    // 1.000 is a thousand in much of the world.
    if (runsOn || /^[1-9]\d{0,2}\.000$/.test(value)) rest = rest.slice(0, index) + phrase + rest.slice(end);
    else
      settings.push([group.replace('First', '') as Name, group === 'bonus' ? bonusList(value) : settingValue(value)]);
  }
  // "Rules apply" is a title, but "rules flash, tank 3" is a setting gone wrong.
  if (settings.every(([name, value]) => name === 'rules' && value !== 'judge' && value !== 'arcade')) settings = [];
  if (isBonusTitle(settings)) settings = [];

  const unclear: Name[] = mayStateTank(rest) ? ['tank'] : [];
  if (!text.startsWith('#') || settings.length > 0) {
    if (/\bburst(?: size)?\W*\d/.test(rest)) unclear.push('burst');
    if (/\brules\W*(?:judge|arcade)/.test(rest)) unclear.push('rules');
  }
  // "Bonus level" is a title, but beside the rules the word can only be a setting.
  const bonus = settings.some(([name]) => name === 'rules') ? /\b(clear.?)?bonus\b/ : /\b(clear.?)?bonus\W*\d+,\S/;
  const unread = bonus.exec(rest);
  if (unread) unclear.push(unread[1] ? 'clearBonus' : 'bonus');
  return {
    settings,
    unclear,
    hasOtherDigits:
      (/\d/.test(rest) && !(unclear.length > 0 && LABELLED_NUMBER.test(rest))) || text.length > LONGEST_STATEMENT,
  };
}

function mayStateTank(words: string): boolean {
  return (
    (TANK_WORD.test(words) && ANY_NUMBER.test(words)) || (LABELLED_NUMBER.test(words) && !HARMLESS_LABEL.test(words))
  );
}

function settingValue(text: string): number | string {
  if (NUMBER_WORDS.includes(text)) return NUMBER_WORDS.indexOf(text);
  return Number.isNaN(parseWhole(text)) ? text : parseWhole(text);
}
