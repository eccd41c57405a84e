import { extname } from 'node:path';
import { InputError } from '../../core/input-error.js';
import { writeWholeFile } from '../../node/whole-file.js';
import { makeCsvReport } from '../report/csv.js';
import { makeHtmlReport } from '../report/html.js';
import type { Study } from '../study.js';

const WRITERS: Record<string, (study: Study) => string | Promise<string>> = {
  '.json': (study) => `${JSON.stringify(study)}\n`,
  '.csv': makeCsvReport,
  '.html': async (study) => makeHtmlReport(study, (await import('linkedom')).parseHTML('<html></html>').document),
};

export function checkReportName(path: string): string {
  if (Object.hasOwn(WRITERS, extname(path).toLowerCase())) return path;
  throw new InputError("a report's name must end in .json, .csv or .html");
}

/** Writes a study as JSON, CSV or HTML, by the file's extension. */
export async function writeReport(path: string, study: Study): Promise<void> {
  writeWholeFile(path, await WRITERS[extname(checkReportName(path)).toLowerCase()](study));
}
