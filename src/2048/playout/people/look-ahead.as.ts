// AssemblyScript. Adds the search's values to the ratings of one game's moves, as bots/people/judge.ts does.
// Moves are searched from the favourite down, and each only for as long as it could still catch up.
import { mostWorth } from '../../bots/search/evaluation.as';
import { valueUnlessBelow } from '../../bots/search/search.as';
import { emptyCellsOf, slidOf } from './fields.as';
import { after, legalMovesOf, massOf } from './measures.as';
import { MERGES } from './offsets';
import { DOUBTS, RATINGS, ROW_BYTES } from './ratings.as';

/** A move that must stay so far behind is given no odds, and the odds that it may have are added to the doubt. */
const HOPELESS_LEAD: f64 = 10;
const HOPELESS_ODDS: f32 = <f32>Math.exp(-HOPELESS_LEAD);
/** An f64 for each move. */
const TOTALS = memory.data(32, 8);

export function lookAhead(lane: i32, weight: f64): void {
  const ratings = RATINGS + 4 * lane;
  let best = -Infinity;
  for (let direction = 0; direction < 4; direction++) store<f64>(TOTALS + 8 * direction, -Infinity);
  for (let open = legalMovesOf(lane); open; ) {
    const direction = favouriteOf(open, ratings);
    open ^= 1 << direction;
    const rating = <f64>load<f32>(ratings + ROW_BYTES * direction);
    const emptyCells = emptyCellsOf(lane) + <i32>load<u8>(after(direction) + lane, MERGES);
    const least = (best - HOPELESS_LEAD - rating) / weight;
    // A merge keeps over half of its tiles' mass.
    const most = mostWorth(massOf(after(direction), lane) >> 1);
    const total = rating + weight * valueUnlessBelow(slidOf(direction) + lane, emptyCells, least, most);
    if (total === -Infinity) store<f32>(DOUBTS + 4 * lane, load<f32>(DOUBTS + 4 * lane) + HOPELESS_ODDS);
    store<f64>(TOTALS + 8 * direction, total);
    best = max(best, total);
  }
  for (let direction = 0; direction < 4; direction++)
    store<f32>(ratings + ROW_BYTES * direction, <f32>(load<f64>(TOTALS + 8 * direction) - best));
}

function favouriteOf(moves: i32, ratings: usize): i32 {
  let favourite = ctz(moves);
  for (let rest = moves & (moves - 1); rest; rest &= rest - 1) {
    const isBetter = load<f32>(ratings + ROW_BYTES * ctz(rest)) > load<f32>(ratings + ROW_BYTES * favourite);
    favourite = select(ctz(rest), favourite, isBetter);
  }
  return favourite;
}
