import type { Table } from '../../core/report/html.js';
import { aligned, joinParagraphs, wrapped } from '../../core/report/text.js';
import { printable } from '../../core/wording.js';
import type { FitCheck, PlayerFit } from '../../study/fit/fit.js';
import { checkSections, fitFigures, peopleTable } from '../../study/fit/report/wording.js';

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

function checkParagraphs(check: FitCheck): string[][] {
  return checkSections(check).map(({ heading, table, verdict }) => [
    `${heading}:`,
    ...linesOf(table),
    wrapped(verdict),
  ]);
}

function linesOf(table: Table | undefined): string[] {
  return table ? aligned(table, String) : [];
}
