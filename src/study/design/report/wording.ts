// A design in words that need no knowledge of bots. The terminal, the HTML report and the page share them.

import type { Range } from '../../../core/text/ranges.js';
import { counted, printable } from '../../../core/wording.js';
import type { Design } from '../design.js';
import type { Band } from '../forecast.js';
import type { Wanted } from '../plan.js';
import {
  type DesignedPlayer,
  type DesignedRules,
  type Doubt,
  doubtsOf,
  isUnwon,
  lengthOf,
  wantedMoves,
} from '../verdict.js';
import { advice } from './advice.js';
import {
  amount,
  capitalised,
  lengthText,
  offBy,
  rulesText,
  share,
  shares,
  shortShares,
  tenths,
  winText,
  withArticle,
} from './phrases.js';

const NO_LENGTH = 'no win to time';
const VERDICTS = { yes: 'Fits', borderline: 'One to try', nearest: 'Misses' };
/** A miss by no more than this is worth showing beside a fit: in win rate, and as a share of the wanted length. */
const NEAR = { win: 0.05, length: 0.1 };

/** The answer in one sentence. */
export function recommendation({ designs: [best] }: Design): string {
  if (!best) return 'No rules can be recommended, since play stopped before every player had finished a game.';
  const rules = rulesText(best);
  if (!best.confirmed) return `Unconfirmed: the ${best.match === 'nearest' ? 'nearest' : 'best'} so far is ${rules}.`;
  if (best.match === 'nearest') return `None of the rules tried meets every wish. The nearest is ${rules}.`;
  return best.match === 'yes' ? `Use ${rules}.` : `One to try: ${rules}.`;
}

/** The reasons for the recommendation: each player's figures, the doubts, and advice if nothing fits. */
export function reasons(design: Design): string[] {
  const { designs, wanted, partial } = design;
  const [best] = designs;
  if (!best) return [];
  const outcomes = best.players.map((player, at) => outcomeSentences(player, wanted[at], best.confirmed));
  const playtests = best.players.flatMap((player, at) => playtestAdvice(player, wanted[at]));
  const guessed = wanted.find(({ skillKnown }) => skillKnown === false);
  if (guessed)
    return [
      `The playtests could not tell the skill of the ${printable(guessed.label)}, so these figures are a guess. Fit it to more finished games first, on a field of 4x4 or more.`,
      ...outcomes,
      ...playtests,
    ];
  if (!best.confirmed) return [...outcomes, 'The whole search may well pick other rules.'];
  if (best.match === 'nearest')
    return [
      ...outcomes,
      ...(partial ? ['A search with more time may find better.'] : []),
      ...advice(design),
      ...playtests,
    ];
  if (isUnwon(best.players))
    return [...outcomes, 'Nobody won a single game, so this goal may be out of reach. Try smaller goals.'];
  const doubts = best.players.flatMap((player, at) =>
    doubtsOf(player, wanted[at]).map((doubt) => doubtText(doubt, player, wanted[at])),
  );
  return [...outcomes, ...new Set(doubts), ...playtests];
}

/** Drops the rules that miss by far, unless no rules fit at all. */
export function withoutFarMisses(design: Design): Design {
  const { designs, wanted } = design;
  if (designs.every(({ match }) => match === 'nearest')) return design;
  const isNear = (player: DesignedPlayer, at: number): boolean => {
    const [moves, length] = [wantedMoves(wanted[at], player), lengthOf(player, wanted[at])?.mean];
    if (Math.abs(offBy(player.winRate.value, wanted[at].win ?? [0, 1])) > NEAR.win) return false;
    return !moves || (length !== undefined && Math.abs(offBy(length, moves)) <= NEAR.length * length);
  };
  return { ...design, designs: designs.filter(({ match, players }) => match !== 'nearest' || players.every(isNear)) };
}

export function partialWarning({ partial, designs }: Design, cause = 'The search ended early'): string | undefined {
  if (!partial) return undefined;
  const flattered = designs.some(({ confirmed }) => !confirmed)
    ? ' Unconfirmed figures come from the search, which flatters its picks.'
    : '';
  return `${cause}, so this is only the best so far.${flattered}`;
}

export function verdictOf({ match, confirmed, players }: DesignedRules): string {
  if (!confirmed) return 'Unconfirmed';
  return match === 'borderline' && isUnwon(players) ? 'Nobody won' : VERDICTS[match];
}

/** The verdict for one player. Only a firm fit gets a tick. */
export function playerVerdict({ confirmed, players }: DesignedRules, wanted: Wanted[], at: number): string {
  if (!confirmed) return `Unconfirmed, on ${counted(players[at].games, 'game')}. The wish`;
  if (!players[at].met) return '✗ Misses the wish';
  return isUnwon(players) || doubtsOf(players[at], wanted[at]).length > 0 ? 'May meet the wish' : '✓ Meets the wish';
}

/** The figure to show first: for a person the forecast. */
export function leadingWinText(player: DesignedPlayer, wanted: Wanted): string {
  return player.forecast ? `${shortShares(player.forecast)}%` : winText(player, wanted);
}

/** The narrower figures behind `leadingWinText`. */
export function winDetails(player: DesignedPlayer, wanted: Wanted): [name: string, figure: string][] {
  const { band, forecast, thirds, winRate } = player;
  if (!forecast) return [['Luck of the games', `${shortShares(winRate)}%`]];
  return Object.entries({
    'As simulated': `${winText(player, wanted)} (${shortShares(winRate)})`,
    ...(band && { 'In other styles': `${shortShares(band)}%` }),
    ...(thirds && { 'By thirds, weakest first': thirds.map(({ value }) => share(value)).join(', ') }),
  });
}

/** Says what each range in the report allows for. */
export function rangesNote({ designs, wanted }: Design): string {
  const luck = 'is a 95% interval for the luck of the simulated games, and for nothing else.';
  if (!designs.some(({ players }) => players.some(({ forecast }) => forecast)))
    return `The range of a win rate ${luck}`;
  const skill = wanted.some(isFitted) ? ', the uncertain skill' : '';
  return `The wide range of a win rate is the forecast. It covers luck${skill} and other styles of play; real people may still lie outside it. The range beside a simulated rate ${luck}`;
}

/** Each wanted range that the player's estimate lies outside, and by how much. */
export function missesOf({ winRate, minutes, movesToGoal }: DesignedPlayer, wanted: Wanted): string[] {
  const misses: string[] = [];
  const points = wanted.win ? 100 * offBy(winRate.value, wanted.win) : 0;
  if (points !== 0)
    misses.push(`${amount(points, 'percentage point')} ${points > 0 ? 'above' : 'below'} the wanted win rate`);
  const [unit, length, range] = wanted.minutes
    ? ['minute', minutes, wanted.minutes]
    : ['move', movesToGoal, wanted.moves];
  if (range && !length) misses.push(NO_LENGTH);
  const extra = range && length ? offBy(length.mean, range) : 0;
  if (extra !== 0) misses.push(`${amount(extra, unit)} ${extra > 0 ? 'longer' : 'shorter'} than wanted`);
  return misses;
}

/** One player's figures under some rules, and what they miss. */
export function outcomeText(player: DesignedPlayer, wanted: Wanted): string {
  const length = player.minutes ? ` in ${lengthText(player, wanted)}` : '';
  const details = winDetails(player, wanted).map(([name, figure]) => ` ${name}: ${figure}.`);
  const misses = missesOf(player, wanted).map((miss) => ` ${capitalised(miss)}.`);
  return [`${leadingWinText(player, wanted)} won${length}.`, ...details, ...misses].join('');
}

/** For each of the runners-up that misses a wish, a sentence on which. */
export function runnersUpMisses({ designs, wanted }: Design): string[] {
  return designs.slice(1).flatMap(({ players }, place) => {
    const misses = players.flatMap((player, at) =>
      missesOf(player, wanted[at]).map((miss) => `for the ${printable(wanted[at].label)}, ${miss}`),
    );
    return misses.length > 0 ? `No. ${place + 2}: ${misses.join('; ')}.` : [];
  });
}

function outcomeSentences(player: DesignedPlayer, wanted: Wanted, isConfirmed: boolean): string {
  const who = capitalised(withArticle(wanted.label));
  const length = player.minutes
    ? `, and a win takes about ${lengthText(player, wanted)}`
    : `, so there is ${NO_LENGTH}`;
  const misses = missesOf(player, wanted).filter((miss) => miss !== NO_LENGTH);
  const missed = misses.length > 0 ? ` That is ${misses.join(', and ')}.` : '';
  const rate = winText(player, wanted);
  if (!isConfirmed)
    return `${who} won ${rate} of just ${counted(player.games, 'game')} (${shortShares(player.winRate)}%)${length}.${missed}`;
  const { forecast, thirds } = player;
  if (!forecast) return `${who} wins ${rate} of games${length}.${missed}`;
  const byStyle = player.band ? 'by style of play' : 'with a rough allowance for style';
  const cause = isFitted(wanted) ? 'as far as the playtests tell' : byStyle;
  const [weak, middle, strong] = thirds?.map(({ value }) => share(value)) ?? [];
  const winners = thirds
    ? ` Its weakest third wins ${weak}, its middle third ${middle} and its strongest ${strong}.`
    : '';
  return `${who} wins ${shares(ends(forecast))} of games, ${cause}. As simulated it is ${rate}${length}.${missed}${winners}`;
}

function playtestAdvice({ morePlaytests: more }: DesignedPlayer, wanted: Wanted): string[] {
  if (!more) return [];
  const games = `${more.games} ${isFitted(wanted) ? 'more ' : ''}playtest games under these rules`;
  return [
    `For the ${printable(wanted.label)}, ${games}, played to the end and given to fit, would narrow the range to about ${shares(ends(more))} if they go as simulated.`,
  ];
}

function isFitted({ finishedGames }: Wanted): boolean {
  return finishedGames !== undefined;
}

function ends({ low, high }: Band): Range {
  return [low, high];
}

function doubtText(doubt: Doubt, { band, movesBand, pace }: DesignedPlayer, wanted: Wanted): string {
  const others = `people as good as ${withArticle(wanted.label)} who play in other ways`;
  if (doubt === 'styleWins')
    return `Style matters: ${others} win ${shares(ends(band as Band))}, which is not all within the wish.`;
  if (doubt === 'styleLength') {
    const lengths = ends(movesBand as Band).map((moves) =>
      tenths(wanted.moves ? moves : moves / (pace ?? wanted.pace)),
    );
    return `Style matters: ${others} take ${lengths.join(' to ')} ${wanted.moves ? 'moves' : 'minutes'} to win, which is not all within the wish.`;
  }
  if (doubt === 'noBand')
    return `It is not known how ${others} do, and style can move a win rate by 20 points or more.`;
  if (doubt === 'skill') return `The playtests leave the skill of the ${printable(wanted.label)} in doubt.`;
  return 'A figure is too near the end of its wanted range for these games to tell on which side it lies.';
}
