import { extname } from 'node:path';
import type { Study } from '../../2048/study/study.js';
import { InputError } from '../../core/input-error.js';
import { makeCsvReport } from '../../report/study/csv.js';
import { makeHtmlReport } from '../../report/study/html.js';
import { writeWholeFile } from '../whole-file.js';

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
