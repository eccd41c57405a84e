import type { Design } from '../../design/design.js';
import { csvLines, valueAt } from '../csv.js';

const RULES = ['rows', 'columns', 'goal', 'newTiles', 'spawn', 'match', 'confirmed'];
const MEAN = ['mean', 'low', 'high'];
const PLAYER = [
  ...['bot', 'met', 'games'],
  ...['value', 'low', 'high'].map((part) => `winRate.${part}`),
  ...['band.low', 'band.high'],
  ...['movesToGoal', 'minutes'].flatMap((name) => MEAN.map((part) => `${name}.${part}`)),
  ...['score.mean', 'score.p10', 'score.median', 'score.p90', 'scoreAtGoal.median'],
];

/** A line for each player of each design, and a column for each value, named by its path. */
export function makeDesignCsv({ designs, seed, partial }: Design): string {
  const lines = designs.flatMap((rules, place) =>
    rules.players.map((player) => [
      place + 1,
      ...RULES.map((name) => valueAt(rules, [name])),
      ...PLAYER.map((path) => valueAt(player, path.split('.'))),
      seed,
      partial,
    ]),
  );
  return csvLines([['place', ...RULES, ...PLAYER, 'seed', 'partial'], ...lines]);
}
