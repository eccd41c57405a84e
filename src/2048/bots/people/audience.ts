// An audience is several people, of whom one plays each game.
import { range, sum } from '../../../core/lists.js';
import type { Rules } from '../../rules/rules.js';
import { distanceBetween, likenessAt } from './likeness.js';
import type { Model } from './style.js';

/** All that decides how somebody plays. */
export interface Habits extends Model {
  /** The share of moves that are played at random. */
  mistakes: number;
}

/** One of those who may play a game. Shares count in proportion to each other. */
export interface Member extends Habits {
  share: number;
  classicScore: number;
}

/** What `fit` saw. */
export interface Audience {
  people: FittedPerson[];
  ruleSets: PlaytestedRules[];
}

export interface FittedPerson {
  /** Null for a kind of player that was inferred. */
  name: string | null;
  share: number;
  classicScore: number;
  movesPerMinute: number | null;
  /** One for each set of rules that the person played. `ruleSet` is an index into the audience's list. */
  habits: (Habits & { ruleSet: number; games: number })[];
}

export interface PlaytestedRules {
  rules: Rules;
  finishedGames: number;
  /** How many games stopped unfinished, by their top tile. */
  stoppedAt: Record<string, number>;
  /** From 0 to 1: the chance that the people's results differ from those that their moves alone would give. */
  misfit: number;
}

/** With so many games under like rules, those who played them count as much as the whole audience. */
const HALF_GOVERNING_GAMES = 7;

/** Who plays under these rules, and how. Each recorded game counts by how like its rules are to these. */
export function membersUnder(
  { people, ruleSets }: { people: Omit<FittedPerson, 'name' | 'movesPerMinute'>[]; ruleSets: PlaytestedRules[] },
  rules: Rules,
): Member[] {
  const likeness = ruleSets.map((set) => likenessAt(distanceBetween(set.rules, rules)));
  const near = people.map(({ habits }) => habits.map(({ ruleSet, games }) => games * likeness[ruleSet]));
  const nearShares = people.map(
    ({ share, habits }, at) => (share * sum(near[at])) / sum(habits.map(({ games }) => games)),
  );
  const nearGames = sum(near.map(sum));
  const governed = (nearGames * nearGames) / (nearGames * nearGames + HALF_GOVERNING_GAMES * HALF_GOVERNING_GAMES);
  const [allShares, allNearShares] = [sum(people.map(({ share }) => share)), sum(nearShares)];
  return people.flatMap(({ share, classicScore, habits }, at) => {
    const own = (governed * nearShares[at]) / allNearShares + ((1 - governed) * share) / allShares;
    return habits.map(({ style, skill, mistakes }, place) => ({
      style,
      skill,
      mistakes,
      classicScore,
      share: (own * near[at][place]) / sum(near[at]),
    }));
  });
}

/** The weakest, the middle and the strongest third. A member whose share lies across a border is in both. */
export function thirdsOf(members: readonly Member[]): Member[][] {
  const third = sum(members.map(({ share }) => share)) / 3;
  const sorted = members.toSorted((a, b) => a.classicScore - b.classicScore);
  return range(0, 3).map((place) => {
    let end = 0;
    return sorted.flatMap((member) => {
      end += member.share;
      const share = Math.min(end, (place + 1) * third) - Math.max(end - member.share, place * third);
      return share > 1e-9 * third ? { ...member, share } : [];
    });
  });
}

export function meanScoreOf(members: readonly Pick<Member, 'share' | 'classicScore'>[]): number {
  const total = sum(members.map(({ share, classicScore }) => share * classicScore));
  return Math.round(total / sum(members.map(({ share }) => share)));
}

/**
 * The moves a minute in the games that are won, where the audience wins so many. Rare wins are the strong players', who
 * may be much quicker than the rest. A person's odds of winning are taken to rise with the square of the classic score.
 */
export function paceOfWins(people: readonly FittedPerson[], winRate: number, usualPace: number): number {
  const winsAt = (evenScore: number): number[] =>
    people.map(({ share, classicScore: own }) => (share * own * own) / (own * own + evenScore * evenScore));
  let [low, high] = [1, 1e9];
  while (high > 1.001 * low) {
    const middle = Math.sqrt(low * high);
    if (sum(winsAt(middle)) > winRate * sum(people.map(({ share }) => share))) low = middle;
    else high = middle;
  }
  const wins = winsAt(low);
  const minutes = people.map(({ movesPerMinute }, at) => wins[at] / (movesPerMinute ?? usualPace));
  return Number((sum(wins) / sum(minutes)).toPrecision(4));
}
