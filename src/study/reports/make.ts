// Each report takes a study, a design or a campaign, and all but CSV a review too.
import type { Campaign } from '../campaign/campaign.js';
import { makeCampaignCsv } from '../campaign/report/csv.js';
import { makeCampaignHtml } from '../campaign/report/html.js';
import { makeCampaignText } from '../campaign/report/text.js';
import type { Design } from '../design/design.js';
import { makeDesignCsv } from '../design/report/csv.js';
import { makeDesignHtml } from '../design/report/html.js';
import { makeDesignText } from '../design/report/text.js';
import { makeReviewHtml } from '../review/report/html.js';
import { makeReviewText } from '../review/report/text.js';
import type { Review } from '../review/review.js';
import { makeStudyCsv } from '../sizes/report/csv.js';
import { makeStudyHtml } from '../sizes/report/html.js';
import { makeStudyText } from '../sizes/report/text.js';
import type { Study } from '../sizes/study.js';

/** What `--out FILE.json` saves, and `parseReport` reads back. */
export type Outcome = Study | Design | Campaign;

export interface ReportOptions {
  /** The address of tilelab's page, on which the links of a design or a campaign play it. Without one that others can open, HTML has no links. */
  page?: string;
  /** What a review's HTML calls its game, such as the name of its file. */
  name?: string;
}

/** Plain text for a terminal. `emphasise` may colour the headings. */
export function makeTextReport(
  outcome: Outcome | Review,
  emphasise: (text: string) => string = String,
  options: ReportOptions = {},
): string {
  if ('mistakes' in outcome) return makeReviewText(outcome, emphasise);
  if ('levels' in outcome) return makeCampaignText(outcome, emphasise);
  return 'designs' in outcome ? makeDesignText(outcome, emphasise, options.page) : makeStudyText(outcome, emphasise);
}

export function makeCsvReport(outcome: Outcome): string {
  if ('levels' in outcome) return makeCampaignCsv(outcome);
  return 'designs' in outcome ? makeDesignCsv(outcome) : makeStudyCsv(outcome);
}

/** One self-contained page, without scripts. Outside a browser, a study's charts need a DOM `document`. */
export async function makeHtmlReport(
  outcome: Outcome | Review,
  document?: object,
  options: ReportOptions = {},
): Promise<string> {
  if ('mistakes' in outcome) return makeReviewHtml(outcome, options.name);
  if ('levels' in outcome) return makeCampaignHtml(outcome, options.page);
  return 'designs' in outcome ? makeDesignHtml(outcome, options.page) : makeStudyHtml(outcome, document);
}
