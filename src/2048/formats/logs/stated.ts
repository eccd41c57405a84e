// The rules that a log states: in a comment at its head, or as `rules` in the JSON of each game.

import { blaming } from '../../../core/input-error.js';
import { BOT_SETTINGS, parseSetting } from '../../rules/settings.js';
import { overridden, type StatedRules } from '../../rules/stated.js';
import { parseRulesComment } from '../rules-comment.js';
import type { LogRecord } from './record.js';

/** The merge rule is taken from JSON too, since it is needed before the fields can be found. */
export function rulesInHead(head: string, given?: StatedRules): StatedRules {
  const [, merge] = /"merge"\s*:\s*"(doubling|fibonacci)"/.exec(head) ?? [];
  const stated = head
    .split(/\r\n?|\n/)
    .map((text, at) => blaming(at + 1, () => parseRulesComment(text.replace(/^[\s"]+/, ''))));
  return overridden(Object.assign({ merge }, ...stated), given);
}

/** A given rule is not even read, so that a flag can set aside what another program means by the same name. */
export function rulesInRecord({ line, names, values }: LogRecord, given: StatedRules): StatedRules {
  const stated = BOT_SETTINGS.flatMap((name) => {
    const value = values[names.findIndex((key) => `.${key}`.endsWith(`.rules.${name}`))];
    if (value === undefined || given[name] !== undefined || name === 'walls') return [];
    return [[name, blaming(line, () => parseSetting(name, String(value ?? 'none')))]];
  });
  return overridden(Object.fromEntries(stated), given);
}
