// The comment in which a session or a board states its rules, such as `# rules merge=fibonacci goal=89`.
import { InputError } from '../../core/input-error.js';
import { quoted } from '../../core/wording.js';
import { ALL_SETTINGS, BOT_SETTINGS, parseSetting, SETTINGS } from '../rules/settings.js';
import { overridden, type StatedRules } from '../rules/stated.js';

const OPENING = /^#+\s*rules:?\s+(?=[\w-]+\s*=)/i;

/** Undefined for any other comment. A setting goes by its flag's name or by the library's. */
export function parseRulesComment(comment: string): StatedRules | undefined {
  if (!OPENING.test(comment)) return undefined;
  const pairs = comment
    .replace(OPENING, '')
    .split('#')[0]
    .split(/\s+(?=[\w-]+\s*=)/);
  const entries = pairs.map((pair) => {
    const [key, ...value] = pair.split('=');
    const word = key.trim().toLowerCase();
    const name = ALL_SETTINGS.find((known) => word === SETTINGS[known].flag || word === known.toLowerCase());
    // A spreadsheet pads the line with separators, and may put it in quotes.
    if (name) return [name, parseSetting(name, value.join('=').replace(/^[\s"']+|[\s,;"']+$/g, ''))];
    const names = BOT_SETTINGS.map((known) => SETTINGS[known].flag).join(', ');
    throw new InputError(`there is no rule ${quoted(key.trim())}, only ${names}`);
  });
  return overridden(undefined, Object.fromEntries(entries));
}

/** A whole line, or nothing if there are no rules to state. */
export function makeRulesComment(rules: StatedRules = {}): string {
  const order = ['merge', ...BOT_SETTINGS.filter((name) => name !== 'merge')] as const;
  const pairs = order.flatMap((name) => (rules[name] === undefined ? [] : { name, value: rules[name] ?? 'none' }));
  const words = pairs.map(({ name, value }) => `${SETTINGS[name].flag}=${parseSetting(name, String(value)) ?? 'none'}`);
  return words.length > 0 ? `# rules ${words.join(' ')}\n` : '';
}
