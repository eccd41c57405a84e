import { csvTable } from '../../../core/report/csv.js';
import type { Design } from '../design.js';

/** A new column goes last, so that the documented ones keep their places. */
const COLUMNS = [
  ...['place', 'rows', 'columns', 'goal', 'newTiles', 'spawn', 'match', 'confirmed', 'bot', 'met', 'games'],
  ...['winRate.value', 'winRate.low', 'winRate.high', 'band.low', 'band.high'],
  ...['movesToGoal.mean', 'movesToGoal.low', 'movesToGoal.high', 'minutes.mean', 'minutes.low', 'minutes.high'],
  ...['score.mean', 'score.p10', 'score.median', 'score.p90', 'scoreAtGoal.median'],
  ...['seed', 'partial', 'movesBand.low', 'movesBand.high'],
  ...['forecast.low', 'forecast.high', 'thirds.0.value', 'thirds.1.value', 'thirds.2.value'],
  ...['walls', 'merge', 'moveLimit', 'undos'],
];

/** A line for each player of each design. */
export function makeDesignCsv({ designs, seed, partial }: Design): string {
  const lines = designs.flatMap((rules, at) =>
    rules.players.map((player) => ({ ...player, ...rules, place: at + 1, seed, partial })),
  );
  return csvTable(COLUMNS, lines);
}
