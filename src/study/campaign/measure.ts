// Measures the chosen levels on fresh games, which decide nothing and so flatter nothing.
import { checkSettings } from '../../2048/rules/settings.js';
import { type Rate, rateOf } from '../../core/rate.js';
import { forecastOf, knowledgeOf } from '../design/forecast.js';
import type { Tally } from '../games/tally.js';
import type { CampaignLevel } from './campaign.js';
import { type Candidate, minutesOfWins, requestFor, winRateIn } from './candidate.js';
import type { Play } from './games.js';
import type { Plan } from './plan.js';
import { otherStylesOf, referenceBot } from './players.js';

const GAMES = { own: 1000, reference: 200, style: 100 };

export async function measureLevels(chosen: Candidate[], plan: Plan, play: Play): Promise<CampaignLevel[]> {
  const players = [
    { bot: plan.given, games: GAMES.own },
    { bot: referenceBot(plan), games: GAMES.reference },
    ...otherStylesOf(plan).map((bot) => ({ bot, games: GAMES.style })),
  ];
  const requests = chosen.flatMap((candidate) =>
    players.map(({ bot, games }) => ({ ...requestFor(candidate, plan), bot, games: plan.effort * games })),
  );
  const tallies = (await play(requests, 1)).map(({ tally }) => tally);
  const { person } = plan.bot;
  return chosen.map(({ settings }, at) => {
    const [own, reference, ...styles] = tallies.slice(at * players.length, (at + 1) * players.length);
    const winRate = rateIn(own);
    return {
      level: at + 1,
      settings,
      winRate,
      forecast: person
        ? forecastOf(winRate, styles.map(winRateIn), knowledgeOf(person, checkSettings(settings)))
        : null,
      minutes: minutesOfWins(own, plan),
      target: plan.targets[at],
      games: own.games,
      referenceWinRate: rateIn(reference),
    };
  });
}

function rateIn({ movesToGoal, games }: Tally): Rate {
  return rateOf(movesToGoal.count, games);
}
