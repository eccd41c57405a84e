import type { Table } from '../../core/report/html.js';
import { aligned, joinParagraphs, wrapped } from '../../core/report/text.js';
import { printable } from '../../core/wording.js';
import type { FitCheck, PlayerFit } from '../../study/fit/fit.js';
import { checkSections, fitFigures, peopleTable } from '../../study/fit/report/wording.js';

const MOST_TABLES = 6;

export function drawFit(fit: PlayerFit, path: string | undefined): string {
  const done = path === undefined ? 'No player was written. It was fitted' : `Wrote ${printable(path)},`;
  return joinParagraphs([
    Object.entries(fitFigures(fit)).map(([name, text]) => `${name.padEnd(15)}${text}`),
    linesOf(peopleTable(fit)),
    ...checkParagraphs(fit),
    [`${done} with seed ${fit.seed}.`],
  ]);
}

export function drawCheck(check: FitCheck, bot: string): string {
  const verdict = `The forecast of ${printable(bot)} ${check.holds ? 'holds' : 'does not hold'}, with seed ${check.seed}.`;
  return joinParagraphs([...checkParagraphs(check), [verdict]]);
}

/** Among many sets of rules, only those that miss get a table. */
function checkParagraphs(check: FitCheck): string[][] {
  const all = checkSections(check);
  const shown = all.length > MOST_TABLES ? all.filter(({ holds }) => !holds) : all;
  const sets =
    shown.length === 0 ? `all ${all.length} sets of rules` : `the other ${all.length - shown.length} sets of rules`;
  const rest = `The forecast agrees within chance under ${sets}, for which --json has the figures. A set with few games would show only a gross miss.`;
  return [
    ...shown.map(({ heading, table, verdict }) => [`${heading}:`, ...linesOf(table), wrapped(verdict)]),
    shown.length < all.length ? [wrapped(rest)] : [],
  ];
}

function linesOf(table: Table | undefined): string[] {
  return table ? aligned(table, String) : [];
}
