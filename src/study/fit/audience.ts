// Puts an audience together: the moves tell who is who and how each plays, and the results then correct the skills.
import { type Audience, type FittedPerson, membersUnder } from '../../2048/bots/people/audience.js';
import { nameOfAudience } from '../../2048/bots/spelled.js';
import { CLASSIC, type Rules } from '../../2048/rules/rules.js';
import { groupedBy, sum } from '../../core/lists.js';
import { classicScoreOf } from './classic-score.js';
import { habitsOf } from './coefficients.js';
import type { Part, Participant } from './people.js';
import { type Ending, paceOf } from './playtests.js';
import { matchSkills } from './skill.js';
import { finishedIn } from './survival.js';
import type { PlayAll } from './trials.js';

/** A set of rules, and how the games under it ended. */
export interface Results {
  rules: Rules;
  endings: Ending[];
}

/** The sets with the most games go first. The others start from the skills found so far, which few games then keep. */
export async function matchResults(
  participants: readonly Participant[],
  results: readonly Results[],
  play: PlayAll,
  onShare: (share: number) => void,
): Promise<Audience['ruleSets']> {
  const order = [...results.keys()].sort((a, b) => results[b].endings.length - results[a].endings.length);
  const matched: Part[] = [];
  const misfits: number[] = [];
  for (const [place, ruleSet] of order.entries()) {
    const parts = participants.flatMap(({ parts: own }) =>
      own
        .filter((part) => part.ruleSet === ruleSet)
        .map((part) => Object.assign(part, { shift: shiftLike(part, own, matched) })),
    );
    const misfit = await matchSkills(parts, results[ruleSet].rules, play, (share) =>
      onShare((place + share) / order.length),
    );
    // A later set began with the shifts of the first, so it keeps the doubt that those showed.
    misfits[ruleSet] = Math.max(misfit, misfits[order[0]] ?? 0);
    matched.push(...parts);
  }
  return results.map(({ rules, endings }, at) => {
    const stopped = groupedBy(
      endings.filter(({ isFinished }) => !isFinished),
      ({ topTile }) => topTile,
    );
    const stoppedAt = Object.fromEntries(stopped.map((games) => [games[0].topTile, games.length]));
    return { rules, finishedGames: finishedIn(endings), stoppedAt, misfit: Number(misfits[at].toFixed(2)) };
  });
}

/** Plays each participant's classic games. Kinds that were inferred come after the testers, the weakest first. */
export async function peopleOf(
  participants: readonly Participant[],
  ruleSets: Audience['ruleSets'],
  groupPace: number | null,
  play: PlayAll,
): Promise<FittedPerson[]> {
  const allGames = sum(participants.map(({ games }) => games.length));
  const people: FittedPerson[] = [];
  for (const participant of participants) {
    const { name, games } = participant;
    const share = games.length / allGames;
    const classicScore = await classicScoreOf(nameUnder([participant], ruleSets, CLASSIC), share, play);
    const movesPerMinute = paceOf(
      games.map(({ game }) => game),
      groupPace,
    );
    people.push({
      name,
      share: Number(share.toPrecision(4)),
      classicScore,
      movesPerMinute,
      habits: habitsIn(participant, 0),
    });
  }
  const placeOf = ({ name, classicScore }: FittedPerson): number => (name === null ? classicScore : 0);
  return people.sort((a, b) => placeOf(a) - placeOf(b));
}

/** A bot that plays as these participants do under `rules`, each made stronger by `shift`. */
export function nameUnder(
  participants: readonly Participant[],
  ruleSets: Audience['ruleSets'],
  rules: Rules,
  shift = 0,
): string {
  const people = participants.map((one) => ({
    share: one.games.length,
    classicScore: 0,
    habits: habitsIn(one, shift),
  }));
  return nameOfAudience(membersUnder({ people, ruleSets }, rules));
}

function habitsIn({ parts }: Participant, further: number): FittedPerson['habits'] {
  return parts.map(({ ruleSet, games, coefficients, shift }) => ({
    ruleSet,
    games: games.length,
    ...habitsOf(coefficients, shift + further),
  }));
}

/** The mean shift of the same participant under other rules, or else of the same kind, or else of everybody. */
function shiftLike(part: Part, own: readonly Part[], matched: readonly Part[]): number {
  const nearestFirst = [
    matched.filter((one) => own.includes(one)),
    matched.filter(({ kind }) => kind === part.kind),
    matched,
  ];
  const like = nearestFirst.find(({ length }) => length > 0);
  return like
    ? sum(like.map(({ shift, games }) => shift * games.length)) / sum(like.map(({ games }) => games.length))
    : 0;
}
