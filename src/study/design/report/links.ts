// The ways from a report to playing its rules.
import { type GivenSettings, SETTINGS, settingsExcept, usualOf } from '../../../2048/rules/settings.js';
import { makeSize, type Size } from '../../../2048/rules/size.js';
import { isLoopback } from '../../../core/hosts.js';
import { escaped } from '../../../core/report/html.js';
import { command, type Flag } from '../../games/command-line.js';

/** Where `tilelab serve` puts the page. */
const USUAL_PAGE = 'http://127.0.0.1:2048/';

/** The address at which the page plays these rules, or gives them to a tester. */
export function playAddress(
  rules: GivenSettings & Size,
  page = USUAL_PAGE,
  view: '2048' | 'playtest' = '2048',
): string {
  const given = settingsExcept('size').map((name) => [SETTINGS[name].flag, String(rules[name] ?? '')]);
  const fields = { size: makeSize(rules), ...Object.fromEntries(given.filter(([, text]) => text)) };
  return `${page.split('#')[0]}#/${view}?${String(new URLSearchParams(fields)).replace(/%(3A|2C)/g, decodeURIComponent)}`;
}

/** Whether those who are sent a report can open this page too. */
export function isShared(page: string | undefined): page is string {
  return page !== undefined && !isLoopback(page);
}

/** A link for a saved report. It is empty if it would work only on the computer that made the report. */
export function playLink(rules: GivenSettings & Size, page: string | undefined, text: string, attributes = ''): string {
  if (!isShared(page)) return '';
  return `<a${attributes} href="${escaped(playAddress(rules, page)).replaceAll('"', '%22')}">${text}</a>`;
}

/** Its port is not the usual one, since `tilelab serve` may be running there. */
export function playtestCommand(rules: GivenSettings & Size): string {
  const flags = settingsExcept('size').map((name): Flag => {
    const value = rules[name] ?? undefined;
    return [`--${SETTINGS[name].flag}`, value === usualOf(name, rules) ? undefined : value];
  });
  return command('playtest', [
    ['--size', makeSize(rules)],
    ...flags,
    ['--out', 'games.jsonl'],
    ['--host', '0.0.0.0'],
    ['--port', 2049],
  ]);
}
