import { csvTable } from '../../../core/report/csv.js';
import type { Campaign } from '../campaign.js';

const SETTINGS = 'size walls goal goalScore moveLimit merge undos';
const FIGURES =
  'target games winRate.value winRate.low winRate.high forecast.low forecast.high minutes.mean referenceWinRate.value';

/** A line for each level. */
export function makeCampaignCsv({ levels }: Campaign): string {
  const lines = levels.map((level) => ({ ...level, ...level.settings }));
  return csvTable(`level ${SETTINGS} ${FIGURES}`.split(' '), lines);
}
