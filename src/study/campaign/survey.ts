// Finds candidates. Games without a goal show at once how often every tile and every score is reached, so a field takes
// one batch for all its goals. Players hurry near a move limit, so each limit takes a batch of its own.
import { parseMerge } from '../../2048/rules/merge.js';
import { sum } from '../../core/lists.js';
import type { Random } from '../../core/random.js';
import type { PlayedGame } from '../games/dispatcher.js';
import { deviationOf, meanOf } from '../games/statistics/moments.js';
import { FIRST_TALLIED_RANK } from '../games/tally.js';
import type { LevelSettings } from './campaign.js';
import { type Candidate, gamesToSettle, hasWantedLength } from './candidate.js';
import type { Play, Played } from './games.js';
import { minutesOf, type Plan } from './plan.js';
import { contrastingStyle, referenceBot } from './players.js';

type Goal = Pick<LevelSettings, 'goal' | 'goalScore'>;
export type SurveyedSettings = Pick<LevelSettings, 'size' | 'walls' | 'moveLimit'>;

/** Games without a goal, by the plan's player, by one of another strength, and by one of another style. */
export interface Survey {
  settings: SurveyedSettings;
  own: Played;
  reference: Played;
  otherStyle: Played;
}

const GAMES = { unlimited: 120, limited: 80 };
/** Games go on for this many times the longest mean win, since some wins take longer than the mean. */
const OVERRUN = 1.25;
/** A move limit is no more than a label unless it ends this share of the games. */
const LEAST_OUT_OF_MOVES = 0.02;
const SMALLEST_GOAL_TILE = 8;
/** What counts as a round number: each step holds for the values below its key. */
const LIMIT_STEPS = { 50: 5, 1000: 10, Infinity: 50 };
const SCORE_STEPS = { 200: 10, 1000: 50, 10000: 100, 30000: 500, Infinity: 1000 };

export async function survey(all: SurveyedSettings[], plan: Plan, play: Play, reached: number): Promise<Survey[]> {
  const longest = Math.ceil(OVERRUN * wantedMoves(plan)[1]);
  const style = contrastingStyle(plan);
  // The reference may be a slow player, and only a large lead matters, so it plays fewer games.
  const players = [
    { bot: plan.given, share: 1 },
    { bot: referenceBot(plan), share: 0.5 },
    ...(style ? [{ bot: style, share: 1 }] : []),
  ];
  const requests = all.flatMap((surveyed) => {
    const moves = surveyed.moveLimit ?? longest;
    const settings = { ...surveyed, ...plan.fixed, goal: null, maxMoves: moves };
    const games = plan.effort * (surveyed.moveLimit ? GAMES.limited : GAMES.unlimited);
    return players.map(({ bot, share }) => ({ settings, bot, games: share * games, moves }));
  });
  const played = await play(requests, reached, { list: true });
  return all.map((settings, at) => {
    const [own, reference, otherStyle = own] = played.slice(at * players.length, (at + 1) * players.length);
    return { settings, own, reference, otherStyle };
  });
}

/** `unlimited` is the survey of the same field without a move limit. */
export function candidatesIn(
  { settings, own, reference, otherStyle }: Survey,
  unlimited: Survey,
  plan: Plan,
): Candidate[] {
  const { moveLimit, ...field } = settings;
  return goalsIn(own, !field.walls, plan).flatMap(({ goal, moves }) => {
    const isWon = ({ score, topTile }: PlayedGame): boolean =>
      goal.goalScore ? score >= goal.goalScore : topTile >= (goal.goal as number);
    const winRate = shareOf(own, isWon);
    const outOfMoves = shareOf(own, (game) => game.moves === moveLimit && !isWon(game));
    const unlimitedRate = shareOf(unlimited.own, isWon);
    const gaps = [winRate - shareOf(otherStyle, isWon), unlimitedRate - shareOf(unlimited.otherStyle, isWon)];
    const candidate = {
      settings: { ...field, ...goal, ...(moveLimit && { moveLimit }), ...plan.fixed },
      winRate,
      minutes: minutesOf(moves, winRate, plan),
      games: own.games.length,
      gamesNeeded: gamesToSettle(winRate, plan),
      survival: winRate + outOfMoves,
      unlimitedRate,
      skillGap: Math.abs(winRate - shareOf(reference, isWon)),
      styleGap: sum(gaps.map(Math.abs)) / 2,
    };
    return hasWantedLength(candidate, plan) && (!moveLimit || outOfMoves >= LEAST_OUT_OF_MOVES) ? candidate : [];
  });
}

/** One for each goal tile that the field allows, and one for a score. */
export function drawLimits({ own: { tally, games } }: Survey, plan: Plan, random: Random): number[] {
  const [shortest, longest] = wantedMoves(plan);
  const fewestWins = Math.max(2, Math.floor(plan.wanted.win[0] * games.length));
  const forTiles = tally.movesToRank.flatMap((moves) => {
    const { mean } = meanOf(moves);
    if (moves.count < fewestWins || mean < shortest || mean > OVERRUN * longest) return [];
    // Under a limit at the mean, players who hurry win about three games in four.
    return mean + (2 * random() - 1) * (deviationOf(moves) as number);
  });
  const lasting = Math.min(longest, games.map(({ moves }) => moves).sort((one, other) => other - one)[fewestWins - 1]);
  const forScores = lasting > shortest ? [shortest + random() * (lasting - shortest)] : [];
  return [...forTiles, ...forScores].map((moves) => roundedUp(moves, LIMIT_STEPS));
}

/** Each tile and round score that was reached, with a win's moves. Scores that no game missed serve only an open field. */
function goalsIn({ tally, games }: Played, isOpen: boolean, { rules }: Plan): { goal: Goal; moves: number }[] {
  const { tileOf } = parseMerge(rules.merge);
  const goals: { goal: Goal; moves: number }[] = tally.movesToRank
    .map((moves, at) => ({ goal: { goal: tileOf(FIRST_TALLIED_RANK + at) }, moves: meanOf(moves).mean }))
    .filter(({ goal }) => goal.goal >= SMALLEST_GOAL_TILE);
  let goalScore = roundedUp(isOpen ? 0 : tally.score.min, SCORE_STEPS);
  // A score grows steadily with the moves, so the game that only just reached one shows how long that takes.
  for (const { score, moves } of games.toSorted((one, other) => one.score - other.score))
    for (; goalScore <= score; goalScore = roundedUp(goalScore + 1, SCORE_STEPS))
      goals.push({ goal: { goalScore }, moves: moves * (goalScore / score) });
  return goals;
}

function shareOf({ games }: Played, counts: (game: PlayedGame) => boolean): number {
  return games.filter(counts).length / games.length;
}

function wantedMoves(plan: Plan): number[] {
  return plan.wanted.minutes.map((minutes) => minutes / minutesOf(1, 0.5, plan));
}

function roundedUp(value: number, steps: Record<number, number>): number {
  const [, step] = Object.entries(steps).find(([bound]) => value < Number(bound)) as [string, number];
  return step * Math.max(1, Math.ceil(value / step));
}
