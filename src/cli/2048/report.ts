import { type Command, Option } from 'commander';
import { InputError } from '../../core/input-error.js';
import type { Design } from '../../study/design/design.js';
import { checkReportName, writeReport } from '../../study/node/report-files.js';
import { makeTextReport } from '../../study/report/formats/make.js';
import { parseReport } from '../../study/report/formats/parse.js';
import type { Study } from '../../study/study.js';
import { flag, listFlag } from '../shell/flags.js';
import { withInput } from '../shell/inputs.js';
import { flush, print, printJson } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours } from '../shell/progress.js';

export interface ReportFlags {
  json?: boolean;
  out?: string[];
  page?: string;
}

export const example = 'tilelab 2048 report design.json --out design.html';

export function define(command: Command): void {
  command
    .description('show a saved study or design again, or write it in another form')
    .argument('[FILE]', 'its JSON; none or - reads standard input', '-');
  addReportFlags(command).action(run);
}

export function outOption(): Option {
  const reports = listFlag((path) => [checkReportName(path)]);
  return new Option('--out <FILE>', 'also write a .json, .csv or .html report; may be repeated').argParser(reports);
}

export function addReportFlags(command: Command): Command {
  return command
    .option('--json', 'print JSON, not text')
    .addOption(outOption())
    .option('--page <URL>', "where tilelab's page is, for the links that play a design", flag<string>(checkPage));
}

export async function showReports(outcome: Study | Design, { json, out, page }: ReportFlags): Promise<void> {
  if (json) printJson(outcome);
  else print(makeTextReport(outcome, colours().bold, { page }));
  flush();
  await writeReports(outcome, { out, page });
}

export async function writeReports(outcome: Study | Design, { out, page }: ReportFlags): Promise<void> {
  for (const path of new Set(out)) await tryWriting((options) => writeReport(path, outcome, { ...options, page }));
}

async function run(path: string, flags: ReportFlags): Promise<void> {
  prepareOutputs({ '--out': flags.out }, [path]);
  await showReports(withInput(path, parseReport), flags);
}

function checkPage(url: string): string {
  if (/^https?:\/\//i.test(url) && URL.canParse(url)) return url;
  throw new InputError('it must be an address that begins with http:// or https://');
}
