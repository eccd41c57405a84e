import { extname } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { type OutputOptions, writeOutput } from '../../node/write-output.js';
import type { Design } from '../design/design.js';
import { makeCsvReport, makeHtmlReport, type ReportOptions } from '../report/formats/make.js';
import type { Study } from '../study.js';

const WRITERS: Record<string, (outcome: Study | Design, options: ReportOptions) => string | Promise<string>> = {
  '.json': (outcome) => `${JSON.stringify(outcome)}\n`,
  '.csv': makeCsvReport,
  '.html': async (outcome, options) =>
    makeHtmlReport(outcome, (await import('linkedom')).parseHTML('<html></html>').document, options),
};

export function checkReportName(path: string): string {
  if (Object.hasOwn(WRITERS, extname(path).toLowerCase())) return path;
  throw new InputError("a report's name must end in .json, .csv or .html");
}

/** Writes a study or a design as JSON, CSV or HTML, by the file's extension. */
export async function writeReport(
  path: string,
  outcome: Study | Design,
  options: ReportOptions & OutputOptions = {},
): Promise<void> {
  const report = await WRITERS[extname(checkReportName(path)).toLowerCase()](outcome, options);
  await writeOutput(path, [report], options);
}
