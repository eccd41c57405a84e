// Each report takes a study or a design.
import type { Design } from '../../design/design.js';
import type { Study } from '../../study.js';
import { makeStudyCsv } from '../csv.js';
import { makeDesignCsv } from '../design/csv.js';
import { makeDesignHtml } from '../design/html.js';
import { makeDesignText } from '../design/text.js';
import { makeStudyHtml } from '../html.js';
import { makeStudyText } from '../text.js';

export interface ReportOptions {
  /** The address of tilelab's page, on which a design's links play it. Default: that of `tilelab serve`. */
  page?: string;
}

/** Plain text for a terminal. `emphasise` may colour the headings. */
export function makeTextReport(
  outcome: Study | Design,
  emphasise: (text: string) => string = String,
  options: ReportOptions = {},
): string {
  return 'designs' in outcome ? makeDesignText(outcome, emphasise, options.page) : makeStudyText(outcome, emphasise);
}

export function makeCsvReport(outcome: Study | Design): string {
  return 'designs' in outcome ? makeDesignCsv(outcome) : makeStudyCsv(outcome);
}

/** One self-contained page, without scripts. Outside a browser, a study's charts need a DOM `document`. */
export async function makeHtmlReport(
  outcome: Study | Design,
  document?: object,
  options: ReportOptions = {},
): Promise<string> {
  return 'designs' in outcome ? makeDesignHtml(outcome, options.page) : makeStudyHtml(outcome, document);
}
