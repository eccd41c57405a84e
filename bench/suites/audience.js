// Fits simulated groups, whose true win rates are known, and measures how far the forecasts hold.
// AUDIENCE_SEED=N draws other games, and AUDIENCE_DETAIL=1 prints each group's figures.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { importSource } from '../../scripts/import-source.js';
import { GROUPS } from '../audience-groups.js';
import { CACHE, median, peakMegabytes, report, timed, WATCHED_TILELAB } from '../measure.js';

const parts = await importSource(`export { fit, parsePlayer, record, study, timeline } from './src/entries/2048.ts';
  export { checkBot } from './src/2048/bots/table.ts';
  export { checkSettings } from './src/2048/rules/settings.ts';
  export { forecastOf, knowledgeOf } from './src/study/design/forecast.ts';
  export { checkOf, simulate } from './src/study/fit/check.ts';
  export { playingOn } from './src/study/fit/trials.ts';
  export { ENGINE } from './src/study/games/setup.ts';
  export { localRunner } from './src/study/games/shard.ts';`);

const SEED = Number(process.env.AUDIENCE_SEED ?? 1);
const CLASSIC = { size: 4, goal: null };
const NEW_RULES = [{ size: '4x5' }, { size: 5, newTiles: 2 }, { size: 6, newTiles: 4 }];
/** For a group's true rate, for a fit's, and for that of each other style. A design plays more, and is a little surer. */
const GAMES = { truth: 600, fitted: 250, style: 60 };
const CHECKED = ['4000', '8000:planner', '12000:keeper', '6000:grabber', '4000-12000', '4000-25000'];
const CHECKS_EACH = 30;
const TRUTH_FILE = `${CACHE}/audience-truth-${parts.ENGINE}.json`;
const truths = existsSync(TRUTH_FILE) ? JSON.parse(readFileSync(TRUTH_FILE, 'utf8')) : {};

const sum = (values) => values.reduce((total, value) => total + value, 0);
const percentOf = (items, test) => (100 * items.filter(test).length) / items.length;

async function resultOf(bot, rules, games, seed) {
  return (await parts.study({ ...rules, bots: [bot], games, seed })).results[0];
}

function ratesIn({ tiles }) {
  return Object.fromEntries(tiles.map(({ tile, rate }) => [tile, rate.value]));
}

/** Points between the two, for the tile on which they differ most. */
function worstError(one, other, tiles = Object.keys({ ...one, ...other })) {
  return 100 * Math.max(...tiles.map((tile) => Math.abs((one[tile] ?? 0) - (other[tile] ?? 0))));
}

/** The group's rate of reaching each tile. These games are the same in every run, so they are kept. */
async function truthOf(members, rules) {
  const key = JSON.stringify([members, rules, GAMES.truth]);
  if (truths[key]) return truths[key];
  const rates = {};
  const all = sum(members.map(([, games]) => games));
  for (const [at, [bot, games]] of members.entries()) {
    const own = ratesIn(await resultOf(bot, rules, Math.round((GAMES.truth * games) / all), 500_000 + at));
    for (const tile in own) rates[tile] = (rates[tile] ?? 0) + (own[tile] * games) / all;
  }
  truths[key] = rates;
  writeFileSync(TRUTH_FILE, JSON.stringify(truths));
  return rates;
}

function playtests(members, rules, seed) {
  return members.flatMap(([bot, games, testers], at) =>
    Array.from({ length: games }, (_, game) => ({
      ...parts.record({ ...rules, bot, seed, game: 1000 * at + game }),
      tester: `t${at}-${game % testers}`,
    })),
  );
}

const unnamed = (games) => games.map(({ tester: _, ...game }) => game);

async function fitted(games, seed) {
  const { playerFile, checks, people } = await parts.fit(games, { seed });
  const predicted = Object.fromEntries(checks[0].tiles.map(({ tile, predicted }) => [tile, predicted]));
  return { bot: parts.parsePlayer(playerFile), predicted, people };
}

/** As `design` makes it. The styles are played for the first fit only, since the second has the same people. */
async function forecastsOf(fits, rules, seed) {
  const people = fits.map(({ bot }) => parts.checkBot(bot).person);
  const styles = [];
  for (const style of people[0].otherStyles)
    styles.push((await resultOf(style, rules, GAMES.style, seed)).winRate.value);
  const forecasts = [];
  for (const [at, { bot }] of fits.entries()) {
    const { winRate } = await resultOf(bot, rules, GAMES.fitted, seed);
    const knowledge = parts.knowledgeOf(people[at], parts.checkSettings(rules));
    forecasts.push({ value: winRate.value, ...parts.forecastOf(winRate, styles, knowledge) });
  }
  return forecasts;
}

/** Each pair is with names and without. The further games stop at the goal, and go by turns under each of the new rules. */
export async function measureGroup({ members, isOutside }, place) {
  const seed = 1000 * SEED + place;
  const games = playtests(members, CLASSIC, seed);
  const fits = [await fitted(games, seed), await fitted(unnamed(games), seed)];
  const truth = await truthOf(members, CLASSIC);
  const played = fits.map(({ predicted }) =>
    worstError(
      predicted,
      truth,
      Object.keys({ ...truth, ...predicted }).filter((tile) => tile > 4),
    ),
  );
  const carried = [];
  for (const rules of NEW_RULES) {
    const rate = (await truthOf(members, rules))[2048] ?? 0;
    carried.push((await forecastsOf(fits, rules, seed)).map((forecast) => ({ ...forecast, rate })));
  }
  const rules = NEW_RULES[(place + SEED) % NEW_RULES.length];
  const both = [...games, ...playtests(members, rules, seed + 500)];
  const { bot } = await fitted(place % 2 === 0 ? both : unnamed(both), seed);
  const tested = worstError(
    ratesIn(await resultOf(bot, rules, GAMES.fitted, seed)),
    await truthOf(members, rules),
    [2048],
  );
  if (process.env.AUDIENCE_DETAIL) {
    const points = (...rates) => rates.map((rate) => Math.round(100 * rate));
    const carriedText = carried.map(
      ([one, other]) =>
        `${points(one.rate)}: ${points(one.value, other.value)} (${points(one.low, one.high).join('-')})`,
    );
    const kinds = fits[1].people.map(({ games, classicScore }) => `${games}x${classicScore}`);
    console.log(
      `  ${members[0][0]} [${kinds}] ${played.map(Math.round)} | ${carriedText.join(' | ')} | ${Math.round(tested)}`,
    );
  }
  return { played, carried, tested, isOutside };
}

export function reportGroups(groups) {
  for (const [at, how] of ['with names', 'without'].entries()) {
    const played = groups.map((group) => group.played[at]);
    report(
      `rules played, ${how}: % of groups within 12 points`,
      percentOf(played, (error) => error <= 12),
      {
        atLeast: 90,
        detail: `median ${median(played).toFixed(1)}, worst ${Math.max(...played).toFixed(1)}, of ${groups.length} groups`,
      },
    );
    const carried = groups.flatMap((group) => group.carried.map((pair) => pair[at]));
    const errors = carried.map(({ value, rate }) => 100 * Math.abs(value - rate));
    report(`new rules, ${how}: median error in points`, median(errors), {
      atMost: [7, 10][at],
      detail: `worst ${Math.max(...errors).toFixed(1)}`,
    });
    const holds = ({ low, high, rate }) => low <= rate && rate <= high;
    const outside = groups
      .filter(({ isOutside }) => isOutside)
      .flatMap((group) => group.carried.map((pair) => pair[at]));
    report(`new rules, ${how}: % of forecasts that hold`, percentOf(carried, holds), {
      atLeast: 80,
      detail: `${percentOf(outside, holds).toFixed(0)}% outside the model`,
    });
    report(`new rules, ${how}: median width in points`, median(carried.map(({ low, high }) => 100 * (high - low))), {
      atMost: 30,
    });
  }
  for (const [who, chosen] of Object.entries({
    groups,
    'those outside': groups.filter(({ isOutside }) => isOutside),
  })) {
    const errors = chosen.map(({ tested }) => tested);
    report(
      `30 more games there: % of ${who} within 15 points`,
      percentOf(errors, (error) => error <= 15),
      {
        atLeast: 90,
        detail: `median ${median(errors).toFixed(1)}, worst ${Math.max(...errors).toFixed(1)}`,
      },
    );
  }
}

/** Each bot's forecast is simulated once, as `--check` does it, and then meets many samples of 30 games. */
export async function measureCheck() {
  const rules = parts.checkSettings(CLASSIC);
  const play = parts.playingOn(parts.localRunner(), SEED);
  const passes = { 1: [], 0.5: [], 2: [] };
  for (const name of CHECKED) {
    const samples = await play(Array(CHECKS_EACH).fill({ bot: `human:${name}`, games: 30 }), rules);
    for (const factor in passes) {
      const bot = `human:${name.replace(/\d+/g, (score) => factor * score)}`;
      const { all } = await parts.simulate(bot, rules, samples[0], play);
      passes[factor].push(
        percentOf(
          samples,
          (sample) => parts.checkOf({ rules, games: sample, endings: sample, simulated: all }, 1).holds,
        ),
      );
    }
  }
  const show = (name, percents) =>
    report(name, sum(percents) / percents.length, {
      atLeast: 90,
      detail: `by player: ${percents.map(Math.round).join(', ')}`,
    });
  show('--check: % passed for the right player', passes[1]);
  show(
    '--check: % failed at half the score',
    passes[0.5].map((percent) => 100 - percent),
  );
  show(
    '--check: % failed at twice the score',
    passes[2].map((percent) => 100 - percent),
  );
}

/** The command, on one thread and from a log of boards. Both logs have testers from 3,000 to 20,000. */
export function measureScale() {
  const [few, many] = [2, 20].map((testers) => {
    const members = Array.from({ length: testers }, (_, at) => [
      `human:${Math.round(3000 * (20 / 3) ** ((at + 0.5) / testers))}`,
      10,
      1,
    ]);
    const lines = playtests(members, CLASSIC, SEED).flatMap(({ tester, ...session }, game) => {
      const positions = parts.timeline(session);
      return Array.from({ length: session.moves.length + 1 }, (_, move) =>
        JSON.stringify({ game, tester, board: positions.stepAt(move).position.board }),
      );
    });
    const [log, player] = ['jsonl', 'json'].map((ending) => `${CACHE}/audience-${testers}.${ending}`);
    writeFileSync(log, `${lines.join('\n')}\n`);
    return timed([...WATCHED_TILELAB, '2048', 'fit', log, '--out', player, '--seed', '1', '--threads', '1']);
  });
  report('200 games by 20 testers: peak MB', peakMegabytes(many.stderr), { atMost: 500 });
  report('200 games by 20 testers: time over that of 20 games', many.seconds / few.seconds, {
    atMost: 10,
    detail: `${many.seconds.toFixed(1)} s against ${few.seconds.toFixed(1)} s`,
  });
}

export default async function audienceSuite() {
  const groups = [];
  for (const [place, group] of GROUPS.entries()) groups.push(await measureGroup(group, place));
  reportGroups(groups);
  await measureCheck();
  measureScale();
}
