import { extname } from 'node:path';
import { dsvFormat } from 'd3-dsv';
import { InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import type { Output } from '../../../node/check-outputs.js';
import { destinationOf } from '../../../node/destination.js';
import { type FileKind, fileKind, headAt, htmlReportKind } from '../../../node/file-kind.js';
import { type OutputOptions, writeOutput } from '../../../node/write-output.js';
import { CAMPAIGN_TITLE } from '../../campaign/report/html.js';
import { makeCsvReport, makeHtmlReport, type Outcome, type ReportOptions } from '../make.js';

export type ReportKind = 'study' | 'design' | 'campaign';

interface ReportForm {
  make(outcome: Outcome, options: ReportOptions): string | Promise<string>;
  kinds: Record<ReportKind, FileKind>;
  /** Whether the head of a report shows that its run was stopped. */
  isPartial(head: string): boolean;
}

const JSON_HEAD = '^\\{"format":1,"engine":\\d+,"seed":\\d+,';

const FORMS: Record<string, ReportForm> = {
  '.json': {
    make: (outcome) => `${JSON.stringify(outcome)}\n`,
    kinds: {
      study: fileKind("a study's JSON", new RegExp(`${JSON_HEAD}"partial":\\w+,"command":"tilelab2048study`)),
      design: fileKind("a design's JSON", new RegExp(`${JSON_HEAD}"partial":\\w+,"designs":`)),
      campaign: fileKind("a campaign's JSON", new RegExp(`${JSON_HEAD}"levels":`)),
    },
    isPartial: (head) => /"partial":\s*true/.test(head),
  },
  '.csv': {
    make: makeCsvReport,
    kinds: {
      study: fileKind("a study's CSV report", /^rows,columns,bot,botHash,/),
      design: fileKind("a design's CSV report", /^place,rows,columns,goal,newTiles,/),
      campaign: fileKind("a campaign's CSV report", /^level,size,walls,goal,/),
    },
    isPartial: (head) => {
      const [names, values] = dsvFormat(',').parseRows(head);
      return values?.[names.indexOf('partial')]?.toLowerCase() !== 'false';
    },
  },
  '.html': {
    make: async (outcome, options) =>
      makeHtmlReport(outcome, (await import('linkedom')).parseHTML('<html></html>').document, options),
    kinds: {
      study: htmlReportKind("a study's HTML report", '2048 field-size study'),
      design: htmlReportKind("a design's HTML report", '2048 design'),
      campaign: htmlReportKind("a campaign's HTML report", CAMPAIGN_TITLE),
    },
    isPartial: (head) => head.includes('<p class="warning">'),
  },
};

export function checkReportName(path: string): string {
  if (Object.hasOwn(FORMS, extname(path).toLowerCase())) return path;
  throw new InputError("a report's name must end in .json, .csv or .html");
}

export function reportKindOf(outcome: Outcome): ReportKind {
  return 'levels' in outcome ? 'campaign' : 'designs' in outcome ? 'design' : 'study';
}

export function reportOutputs(paths: readonly string[] = [], kind: ReportKind): Output[] {
  return paths.map((path) => ({ role: '--out', path, kind: formOf(path).kinds[kind] }));
}

/**
 * Writes a study, a design or a campaign as JSON, CSV or HTML, by the file's extension. If it is partial and the file
 * holds a complete report, it goes to NAME.partial.EXT instead.
 */
export async function writeReport(
  path: string,
  outcome: Outcome,
  options: ReportOptions & OutputOptions = {},
): Promise<void> {
  const { make, kinds, isPartial } = formOf(path);
  const kind = kinds[reportKindOf(outcome)];
  const head =
    'partial' in outcome && outcome.partial && destinationOf(path).kind === 'file' ? headAt(path) : undefined;
  if (head !== undefined && kind.matches(head) && !isPartial(head)) {
    const beside = path.replace(/\.\w+$/, '.partial$&');
    options.onNotice?.(`${printable(path)} holds a complete report, so this partial one goes to ${printable(beside)}`);
    return writeReport(beside, outcome, options);
  }
  await writeOutput(path, kind, [await make(outcome, options)], options);
}

function formOf(path: string): ReportForm {
  return FORMS[extname(checkReportName(path)).toLowerCase()];
}
