import { hasGoal } from '../../2048/rules/ending.js';
import { goalText } from '../../2048/rules/wording.js';
import { aligned, joinParagraphs, wrapped } from '../../core/report/text.js';
import { grouped, printable, withDecimals } from '../../core/wording.js';
import type { Comparison } from '../../study/compare/compare.js';
import type { Mean } from '../../study/games/statistics/moments.js';
import { headline, resultsTable } from '../../study/sizes/report/wording.js';

const PARTIAL = 'PARTIAL: the comparison was interrupted. It counts the games from 0 that both bots finished.';

export function drawComparison(comparison: Comparison, emphasise: (text: string) => string): string {
  const { a, b, seed, partial, command } = comparison;
  const study = { results: [a, b], seed };
  const { headings, rows, labels } = resultsTable(study);
  const table = { headings: ['', ...headings], rows: rows.map((row, at) => ['AB'[at], ...row]), labels: labels + 1 };
  return joinParagraphs([
    partial ? [emphasise(PARTIAL)] : [],
    [headline(study)],
    aligned(table, emphasise),
    figures(comparison).map(wrapped),
    [emphasise(wrapped(verdictText(comparison)))],
    [`To repeat: ${printable(command)}`],
  ]);
}

function figures({ a, b, difference, pairs }: Comparison): string[] {
  if (!difference) return [];
  const [aAhead, bAhead] = [pairs.aAhead, pairs.bAhead].map(games);
  const [mean, low, high] = amounts(difference, hasGoal(a)).map((text) => text.replace(/^(?=[\d.,]*[1-9])/, '+'));
  const interval =
    low === undefined
      ? `too few games ${a.games > 1 ? 'differ ' : ''}for an interval`
      : `95% interval ${low} to ${high}`;
  const capped = `Some games were capped, so this judges only the first ${grouped(a.maxMoves)} moves of each. ≥ marks a lower bound.`;
  return [
    `B less A, game by game: ${mean} ${hasGoal(a) ? 'points of win rate' : 'in score'} (${interval}).`,
    hasGoal(a) ? `A alone won ${aAhead}, and B alone ${bAhead}.` : `A scored more in ${aAhead}, and B in ${bAhead}.`,
    ...(a.lowerBound || b.lowerBound ? [capped] : []),
  ];
}

function verdictText(comparison: Comparison): string {
  const { a, b, difference, verdict, gamesToSettle } = comparison;
  if (!difference) return 'Unclear: no game was finished.';
  const within = a.lowerBound || b.lowerBound ? ` within ${grouped(a.maxMoves)} moves` : '';
  const [gap] = amounts({ ...difference, mean: Math.abs(difference.mean) }, hasGoal(a));
  if (verdict !== 'unclear') {
    const lead = hasGoal(a) ? `wins ${gap} more games in 100` : `scores ${gap} more on average`;
    return `${verdict.toUpperCase()} is better: ${printable(comparison[verdict].bot)} ${lead}${within}.`;
  }
  if (gamesToSettle === null) return `Unclear: ${whyLevel(comparison)}`;
  const lead = `${difference.mean > 0 ? 'B' : 'A'}'s lead may be luck`;
  return `Unclear: ${lead}. If it is real and of this size, about ${games(gamesToSettle)} would settle it.`;
}

function whyLevel({ a, pairs }: Comparison): string {
  if (pairs.alike === a.games) return 'every game ended the same for both bots, so they seem to play alike.';
  if (pairs.aAhead > 0)
    return 'the bots came out exactly level, so there is no telling how many games would part them.';
  if (!hasGoal(a)) return 'both bots had the same score in every game.';
  if (a.won === 0) return `neither bot ever reached ${goalText(a)}. Try a smaller goal, or none.`;
  if (a.won === a.games) return `both bots always reached ${goalText(a)}. Try a larger goal, or none.`;
  return 'both bots won the very same games.';
}

/** The mean and the ends of its interval, with enough decimals that neither they nor the width round to 0. */
function amounts({ mean, low, high }: Mean, isRate: boolean): string[] {
  const values = [mean, low, high].flatMap((value) => (value === null ? [] : (isRate ? 100 : 1) * value));
  const width = values[values.length - 1] - values[0];
  const needed = [...values, width].map((value) => (value === 0 ? 0 : Math.ceil(-Math.log10(Math.abs(value)))));
  const decimals = Math.min(6, Math.max(values.every((value) => Math.abs(value) < 10) || isRate ? 1 : 0, ...needed));
  return values.map((value) => withDecimals(value, decimals));
}

function games(count: number): string {
  return `${grouped(count)} ${count === 1 ? 'game' : 'games'}`;
}
