// Plays the finalists in each person's other styles, and by each third of an audience. A band takes only its two ends
// from the styles, so a style stops once it is clearly neither end, or once it is known well enough.
import { parseBotName } from '../../2048/bots/table.js';
import { sum } from '../../core/lists.js';
import { rateOf, Z_95 } from '../../core/rate.js';
import type { Range } from '../../core/text/ranges.js';
import { gap, liesWithin } from '../games/ranges.js';
import { NO_GAMES, type Tally } from '../games/tally.js';
import { type Batch, gameWork, inHundreds, playBatches, rowFor, type Stage, workOf } from './batches.js';
import { type Evidence, movesToGoalOf, movesWantedOf, standingOf } from './candidate.js';
import type { Finalist } from './finalist.js';
import { widthOf } from './forecast.js';
import type { Wish } from './plan.js';

/** A style or a third. `games` is the most that it plays, and `tally` holds those so far. */
interface Variant extends Pick<Batch, 'row' | 'games' | 'work'> {
  tally: Tally;
}

/** The variants of one wish, under one finalist's rules. */
interface Group {
  styles: Variant[];
  thirds: Variant[];
  wanted: { win?: Range; moves?: Range };
  /** The interval that settles a rate: that of 50% after all its games. Near 0% or 100% far fewer games give it. */
  width: number;
}

interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** A variant's most games: for rules that may be used, for runners-up that miss, and the fewest however slow it is. */
const MOST_GAMES = { careful: 300, rough: 100, fewest: 100 };
/** The work that one variant of each wish may take together. */
const VARIANT_WORK = 2.5;
/** The interval that settles the length of a win, as a multiple of that length and of the interval that settles a rate. */
const LENGTH_WIDTH = { wished: 0.5, otherwise: 2 };

/** The work if no style stopped early. */
export function mostVariantWork(finalist: Finalist, wishes: Wish[]): number {
  return sum(
    groupsOf(finalist, wishes, MOST_GAMES.careful).map(({ styles, thirds }) => workOf([...styles, ...thirds])),
  );
}

/** Fills in the `styles` and `thirds` of the finalists, whose best comes first. Any that the signal cuts short stay empty. */
export async function playVariants(finalists: Finalist[], wishes: Wish[], seed: number, stage: Stage): Promise<void> {
  const groups = finalists.map((finalist, at) => {
    // A band changes neither the verdict nor the place of rules that miss.
    const isRough = at > 0 && standingOf(finalist, wishes).miss > 0;
    return groupsOf(finalist, wishes, MOST_GAMES[isRough ? 'rough' : 'careful']);
  });
  for (let round = 1; !stage.signal.aborted; round++) {
    const batches = groups.flat().flatMap(nextBatches);
    if (batches.length === 0) break;
    stage.onPlan(workOf(batches), 1 - 0.4 ** round);
    await playBatches(batches, seed, stage);
  }
  for (const [at, finalist] of finalists.entries()) {
    finalist.styles = groups[at].map((group) => (openStyles(group).length > 0 ? [] : group.styles.map(evidenceOf)));
    finalist.thirds = groups[at].map(({ thirds }) => (thirds.some(hasGamesLeft) ? [] : thirds.map(evidenceOf)));
  }
}

function groupsOf(finalist: Finalist, wishes: Wish[], mostGames: number): Group[] {
  return wishes.map((wish, at) => {
    const { bot, given, wanted } = wish;
    const mistakes = wanted.bot.slice(parseBotName(wanted.bot).base.length);
    const variantOf = (name: string, most: number): Variant => {
      const row = rowFor(finalist, name + mistakes);
      const work = gameWork(finalist, finalist.evidence[at], row);
      const affordable = Math.min(most, VARIANT_WORK / wishes.length / work);
      return { row, games: inHundreds(Math.max(MOST_GAMES.fewest, affordable), work), work, tally: NO_GAMES };
    };
    const styles = (bot.person?.otherStyles ?? []).map((name) => variantOf(name, mostGames));
    const thirds = bot.person?.thirds?.(rowFor(finalist, given).rules) ?? [];
    const games = Math.max(mostGames, ...styles.map((style) => style.games));
    return {
      styles,
      thirds: thirds.map((name) => variantOf(name, mostGames)),
      wanted: { win: wanted.win, moves: movesWantedOf(wish, finalist.evidence[at]) },
      width: widthOf(rateOf(games / 2, games)),
    };
  });
}

function nextBatches(group: Group): Batch[] {
  const batchOf = (variant: Variant, total: number): Batch => ({
    ...variant,
    games: total - variant.tally.games,
    after: variant.tally,
    onTally(tally) {
      variant.tally = tally;
    },
  });
  // So many wins in a row settle a rate of 100%.
  const firstGames = Math.ceil(Z_95 * Z_95 * (1 / group.width - 1));
  const doubled = ({ games, tally }: Variant): number => {
    const total = Math.max(2 * tally.games, firstGames);
    // A last step of a few games would not be worth a round.
    return total > 0.65 * games ? games : total;
  };
  return [
    ...openStyles(group).map((style) => batchOf(style, doubled(style))),
    ...group.thirds.filter(hasGamesLeft).map((third) => batchOf(third, third.games)),
  ];
}

/** The styles that need more games. One that has paused goes on again if an end of a band moves toward it. */
function openStyles({ styles, wanted, width }: Group): Variant[] {
  if (styles.some(({ tally }) => tally.games === 0)) return styles.filter(({ tally }) => tally.games === 0);
  const rates = styles.map(({ tally }) => rateOf(tally.movesToGoal.count, tally.games));
  const values = rates.map(({ value }) => value);
  const ends = [Math.min(...values), Math.max(...values)].map((end) => values.indexOf(end));
  const lengths = styles.map(lengthOf);
  const lengthWidth = width * LENGTH_WIDTH[wanted.moves ? 'wished' : 'otherwise'];
  return styles.filter((style, at) => {
    const [rate, length] = [rates[at], lengths[at]];
    // The rates at the ends are the ones reported, so they get all their games, unless they have yet to lose one.
    const isRateOpen = (ends.includes(at) && rate.value < 1) || isOpen(rate, rates, width, wanted.win);
    const isLengthOpen = length && isOpen(length, lengths, lengthWidth * length.value, wanted.moves);
    return hasGamesLeft(style) && (isRateOpen || isLengthOpen);
  });
}

/** Whether an estimate may be the lowest or highest of all, and is still too wide or may lie on either side of a wish. */
function isOpen(estimate: Estimate, all: (Estimate | null)[], widest: number, wanted?: Range): boolean {
  const { low, high } = estimate;
  const values = all.flatMap((other) => other?.value ?? []);
  if (low > Math.min(...values) && high < Math.max(...values)) return false;
  return high - low > widest || (!!wanted && gap([low, high], wanted) === 0 && !liesWithin(estimate, wanted));
}

function lengthOf(style: Variant): Estimate | null {
  const moves = movesToGoalOf(evidenceOf(style));
  return moves && { value: moves.mean, low: moves.low ?? 0, high: moves.high ?? Infinity };
}

function evidenceOf({ tally }: Variant): Evidence {
  return { games: tally.games, wins: tally.movesToGoal };
}

function hasGamesLeft({ games, tally }: Variant): boolean {
  return tally.games < games;
}
