import { type Command, Option } from 'commander';
import { makeTextReport, type Outcome } from '../../study/reports/make.js';
import { checkReportName, reportKindOf, reportOutputs, writeReport } from '../../study/reports/node/report-files.js';
import { parseReport } from '../../study/reports/parse.js';
import { listFlag, textFlag } from '../shell/flags.js';
import { withInput } from '../shell/inputs.js';
import { flush, print, printJson } from '../shell/output.js';
import { prepareOutputs, tryWriting } from '../shell/output-files.js';
import { colours } from '../shell/progress.js';

export interface ReportFlags {
  json?: boolean;
  out?: string[];
  page?: string;
}

const isPage = (url: string): boolean => /^https?:\/\//i.test(url) && URL.canParse(url);
const pageFlag = textFlag(isPage, 'it must be an address that begins with http:// or https://');

export const example = 'tilelab 2048 report design.json --out design.html';

export function define(command: Command): void {
  command
    .description('show a saved study, design or campaign again, or write it in another form')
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
    .option('--page <URL>', "where tilelab's page is, for the links that play the rules", pageFlag);
}

export function printReport(outcome: Outcome, { json, page }: ReportFlags): void {
  if (json) for (const line of 'levels' in outcome ? outcome.levels : [outcome]) printJson(line);
  else print(makeTextReport(outcome, colours().bold, { page }));
  flush();
}

export async function writeReports(outcome: Outcome, { out, page }: ReportFlags): Promise<void> {
  for (const path of new Set(out)) await tryWriting((options) => writeReport(path, outcome, { ...options, page }));
}

async function run(path: string, flags: ReportFlags): Promise<void> {
  // Which kind of file may be replaced is known only once the report has been read.
  prepareOutputs(flags.out?.map((out) => ({ role: '--out', path: out })) ?? [], [path]);
  const outcome = withInput(path, parseReport);
  prepareOutputs(reportOutputs(flags.out, reportKindOf(outcome)), [path]);
  printReport(outcome, flags);
  await writeReports(outcome, flags);
}
