import { usualOf } from '../../../2048/rules/settings.js';
import { makeSize } from '../../../2048/rules/size.js';
import type { Table } from '../../../core/report/html.js';
import { grouped, printable } from '../../../core/wording.js';
import type { Design } from '../design.js';
import type { DesignedRules } from '../verdict.js';
import { oddsText, rough, shortShares, tenths, winText } from './phrases.js';
import { verdictOf } from './wording.js';

export const SCORES_NOTE =
  'A game stops at the goal or when it is lost. One game in ten scores less than a poor one, and one in ten more than a good one.';

/** A line for each player of each design. */
export function designsTable({ designs, wanted }: Design): Table {
  const levers = Object.entries<(rules: DesignedRules) => unknown>({
    'spawn odds': (rules) => designs.some((one) => one.spawn !== usualOf('spawn', one)) && oddsText(rules.spawn),
    walls: (rules) => rules.walls,
    limit: (rules) => rules.moveLimit,
  }).filter(([, cellOf]) => designs.some(cellOf));
  const hasForecasts = designs.some(({ players }) => players.some(({ forecast }) => forecast));
  const labels = ['#', 'field', 'goal', 'new tiles', ...levers.map(([name]) => name), 'verdict', 'player'];
  const rows = designs.flatMap((rules, place) =>
    rules.players.map((player, at) => {
      const others = levers.map(([, cellOf]) => cellOf(rules) ?? '-');
      const own = [place + 1, makeSize(rules), rules.goal, rules.newTiles, ...others, verdictOf(rules)];
      const { winRate, forecast, minutes, movesToGoal } = player;
      return [
        ...own.map((cell) => (at === 0 ? String(cell) : '')),
        printable(wanted[at].label),
        ...(hasForecasts ? [forecast ? `${shortShares(forecast)}%` : '-'] : []),
        `${winText(player, wanted[at])} (${shortShares(winRate)})`,
        minutes ? tenths(minutes.mean) : '-',
        movesToGoal ? grouped(movesToGoal.mean) : '-',
      ];
    }),
  );
  const figures = [...(hasForecasts ? ['wins, forecast', 'as simulated'] : ['wins']), 'minutes', 'moves'];
  return { headings: [...labels, ...figures], rows, labels: labels.length };
}

/** Each player's scores under the best rules. Undefined if those were not confirmed. */
export function scoresTable({ designs: [best], wanted }: Design): Table | undefined {
  if (!best?.confirmed) return undefined;
  const rows = best.players.map(({ score, scoreAtGoal }, at) => [
    printable(wanted[at].label),
    ...[score?.p10, score?.median, score?.p90, scoreAtGoal?.median].map((value) =>
      value === undefined ? '-' : rough(value),
    ),
  ]);
  return { headings: ['player', 'a poor game', 'a usual game', 'a good game', 'a usual win'], rows, labels: 1 };
}
