// The comment in which a session or a board states its rules, such as `# rules merge=fibonacci goal=89`.
import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';
import { ALL_SETTINGS, BOT_SETTINGS, parseSetting, SETTINGS } from '../rules/settings.js';
import { overridden, type StatedRules } from '../rules/stated.js';

const OPENING = /^#+\s*rules(?![\w-])[\s:=,;"]*/i;
const NAME = ALL_SETTINGS.map((name) => SETTINGS[name].flag.replace('-', '[-_ ]?')).join('|');
/** What people write for `NAME=VALUE`: `--move-limit 20`, `move limit: 20`, or a merge rule alone. */
const LOOSE_PAIR = new RegExp(
  `--([a-z][\\w-]*)[\\s=]+(\\w)|\\b(${NAME})[\\s:=]+(\\d|none|fib|doubling)|(?<!=\\s*)\\b(fibonacci|doubling)\\b`,
  'gi',
);
const FIRST_PAIR = /^\s*[\w-]+\s*=/;
const KNOWN_PAIR = new RegExp(`\\b(?:${NAME})\\s*=`, 'i');
/** A sentence about the original game may hold these, as "goal 2048, then play on" does. */
const PROSE_PAIR = /\b(?:goal|size)=\d|merge=doubling/gi;

/** Undefined for any other comment. A setting goes by its flag's name or by the library's. */
export function parseRulesComment(comment: string): StatedRules | undefined {
  if (!OPENING.test(comment)) return undefined;
  const [words] = comment.replace(OPENING, '').split('#');
  const pairs = words.replace(LOOSE_PAIR, (_, flag, afterFlag, name, afterName, merge) =>
    merge ? ` merge=${merge}` : ` ${(flag ?? name).replace(' ', '-')}=${afterFlag ?? afterName}`,
  );
  if (!FIRST_PAIR.test(pairs) && !KNOWN_PAIR.test(words)) return undefined;
  try {
    return rulesOfPairs(pairs);
  } catch (error) {
    if (words.includes('=') || pairs.replace(PROSE_PAIR, '').includes('=')) throw error;
    return undefined;
  }
}

function rulesOfPairs(pairs: string): StatedRules {
  const entries = pairs
    .trim()
    .split(/\s+(?=[\w-]+\s*=)/)
    .map((pair) => {
      const [key, ...value] = pair.split('=');
      const word = key.replace(/[-_\s]/g, '').toLowerCase();
      const name = ALL_SETTINGS.find((known) => word === known.toLowerCase());
      // A spreadsheet pads the line with separators, and may put it in quotes.
      if (name) return [name, parseSetting(name, value.join('=').replace(/^[\s"']+|[\s,;"']+$/g, ''))];
      const names = BOT_SETTINGS.map((known) => SETTINGS[known].flag).join(', ');
      throw new InputError(`there is no rule ${quoted(key.trim())}, only ${names}`);
    });
  return overridden(undefined, Object.fromEntries(entries));
}

/** Other programs use such names for other things, and `undos` beside a replay's board counts those taken. */
const RULE_BESIDE_BOARD =
  /^(?:merge=(?:fib|doubling)|(?:walls|spawn)=\d+:|(?:move.?limit|goal(?:.?score)?|new.?tiles)=[1-9]\d*$)/i;

/** The rules that a JSON object states beside its board, and under `rules` as an object or in a comment's words. */
export function rulesInFields({ rules, ...others }: Record<string, unknown>): StatedRules {
  const pairsIn = (fields: object): string[] =>
    Object.entries(fields).map(
      ([key, value]) => `${key}=${typeof value === 'string' ? value : JSON.stringify(value ?? 'none')}`,
    );
  const beside = pairsIn(others).filter((pair) => RULE_BESIDE_BOARD.test(pair));
  const under =
    rules?.constructor === Object ? pairsIn(rules) : [rules].flat().filter((words) => typeof words === 'string');
  return Object.assign({}, ...[...beside, ...under].map((words) => parseRulesComment(`# rules ${words}`)));
}

/** A whole line, or nothing if there are no rules to state. */
export function makeRulesComment(rules: StatedRules = {}): string {
  const order = ['merge', ...BOT_SETTINGS.filter((name) => name !== 'merge')] as const;
  const pairs = order.flatMap((name) => (rules[name] === undefined ? [] : { name, value: rules[name] ?? 'none' }));
  const words = pairs.map(({ name, value }) => `${SETTINGS[name].flag}=${parseSetting(name, String(value)) ?? 'none'}`);
  return words.length > 0 ? `# rules ${words.join(' ')}\n` : '';
}
