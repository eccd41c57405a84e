import type { OwnBot } from '../../2048/bots/own.js';
import { meanScoreOf, membersUnder } from '../../2048/bots/people/audience.js';
import { makePlayerFile } from '../../2048/bots/people/player-file.js';
import { checkBot } from '../../2048/bots/table.js';
import { createField } from '../../2048/engine/field.js';
import type { BoardLogOptions } from '../../2048/formats/recordings/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { makeOdds } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import type { Size } from '../../2048/rules/size.js';
import type { StatedRules } from '../../2048/rules/stated.js';
import { checkObject, InputError } from '../../core/input-error.js';
import { groupedBy, sum } from '../../core/lists.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import type { Input } from '../../core/text/chunks.js';
import { localRunner, type RunOptions } from '../games/shard.js';
import type { Mean } from '../games/statistics/moments.js';
import { type Agreement, agreementAmong } from './agreement.js';
import { matchResults, nameUnder, peopleOf, type Results } from './audience.js';
import { type Check, type Compared, checkOf, checkTogether, simulate } from './check.js';
import { choicesOf } from './choices.js';
import { classicRangeOf, isScoreKnown, peopleMeanOf, pooledRangeOf, type ScoreRange } from './classic-score.js';
import { fitNotes, troubleNote, warningsAbout } from './notes.js';
import { MOST_PARTS, type Observed, type Participant, participantsIn } from './people.js';
import { playOn } from './play-on.js';
import { type Ending, endingOf, isClassic, type Playtest, paceOf, untilWon } from './playtests.js';
import { readGames } from './read-games.js';
import { type RuleSet, ruleSetsOf } from './rule-sets.js';
import { finishedIn } from './survival.js';
import { type PlayAll, playingOn, scoresOf } from './trials.js';

/** The rules among these are those that the games were played under. Default: as the games state or show them. */
export interface FitSettings extends StatedRules, BoardLogOptions {
  /** Default: drawn. */
  seed?: number;
  /** What errors call each game. Default: "game 1" and so on. */
  names?: readonly string[];
}

export interface CheckSettings<Bot = string | OwnBot> extends FitSettings {
  /** Fits nothing, and checks this bot's forecast against the games. */
  check: Bot;
}

export interface FitProgress {
  /** From 0 to 1, roughly by time. */
  share: number;
  stage: 'style' | 'skill' | 'agreement' | 'classic score' | 'forecast';
}

/** An abort makes the fit reject with the signal's reason. */
export interface FitOptions extends RunOptions<FitProgress> {}

export interface FitCheck {
  games: number;
  moves: number;
  /** The games that run from their start until they are lost, or won under a move limit. */
  finishedGames: number;
  /** One for each set of rules, in the order of their first games. */
  checks: Check[];
  /** Only if some of them are levels of a campaign: those games taken together. */
  allLevels?: Pick<Check, 'games' | 'wins' | 'miss'>;
  /** Whether all of them hold. */
  holds: boolean;
  seed: number;
  /** Warnings, in plain words. */
  notes: string[];
}

/** A figure that the games do not show is null. The rules and the scores are those of the set with the most finished games. */
export interface PlayerFit extends FitCheck, Agreement, Size {
  spawn: string;
  newTiles: number;
  /** The mean score of the finished games. */
  scoreMean: number | null;
  /** The people's mean final score, with the unfinished games allowed for. Its interval is how uncertain the skill is. */
  scoreEstimate: Mean | null;
  /** The audience's mean final score under the games' rules, and on the classic game. */
  playerScoreMean: number | null;
  classicScore: number | null;
  /** Where these people's classic score may lie, by the skills that their games do not rule out. */
  classicRange: ScoreRange | null;
  movesPerMinute: number | null;
  /** The name is null for a kind of player that was inferred. */
  people: { name: string | null; games: number; classicScore: number | null; movesPerMinute: number | null }[];
  /** The text of PLAYER.json, which `parsePlayer` reads. */
  playerFile: string;
}

/** The games, and the means to work on them. */
interface Work {
  games: Playtest[];
  /** Those that reading the games gave. */
  notes: string[];
  sets: (RuleSet & Results)[];
  endings: Map<Playtest, Ending | undefined>;
  seed: number;
  play: PlayAll;
  paced<T>(steps: Generator<void, T>): Promise<T>;
  report(stage: FitProgress['stage'], share: number): void;
}

/** More choices than this would hardly change the styles. Each game keeps an equal part, but never fewer than the least. */
const CHOICES = { most: 30_000, leastEach: 40 };

/** An audience that matches these games in style, in results and in pace; or with `check`, only the check of a bot. */
export function fit(
  sessions: readonly (Input | Session)[],
  settings: CheckSettings,
  options?: FitOptions,
): Promise<FitCheck>;
export function fit(
  sessions: readonly (Input | Session)[],
  settings?: FitSettings,
  options?: FitOptions,
): Promise<PlayerFit>;
export async function fit(
  sessions: readonly (Input | Session)[],
  settings: Partial<CheckSettings> = {},
  options: FitOptions = {},
): Promise<FitCheck> {
  const { check } = checkObject(settings);
  if (check !== undefined) checkBot(check);
  const { runner = localRunner(typeof check === 'object' ? [check] : []), signal, onProgress } = checkObject(options);
  const paced = <T>(steps: Generator<void, T>): Promise<T> => runPaced(steps, () => {}, signal);
  const seed = checkSeed(settings.seed ?? drawSeed());
  const notes: string[] = [];
  // A fit learns from the moves after a win too, so only a check holds a level to its goal.
  const read = await paced(readGames(sessions, settings, notes));
  const games = await paced(untilWon(check === undefined ? read.map(({ level: _, ...game }) => game) : read));
  const work: Work = {
    games,
    notes,
    ...(await paced(resultsOf(ruleSetsOf(games, settings)))),
    seed,
    play: playingOn(runner, seed, signal),
    paced,
    report: (stage, share) => onProgress?.({ share, stage }),
  };
  if (check === undefined) return fitAudience(work);
  if (work.sets.every(({ endings }) => endings.length === 0))
    throw new InputError('none of these games has its moves from the start, so there is nothing to check');
  if ([...work.endings.values()].some((ending) => ending?.isInTrouble))
    await paced(playAllOn(work, await paced(participantsIn(await paced(observe(work)), false))));
  return (await checkForecast(work, () => check, 0)).figures;
}

async function fitAudience(work: Work): Promise<PlayerFit> {
  const { games, sets, play, paced, report } = work;
  const movesPerMinute = paceOf(games);
  report('style', 0);
  const observed = await paced(observe(work));
  if (observed.every(({ choices }) => choices.length === 0))
    throw new InputError('these games hold no choice between moves, so there is nothing to fit');
  const byName = groupedBy(observed, ({ game, ruleSet }) => `${ruleSet} ${game.tester}`).length <= MOST_PARTS;
  const participants = await paced(participantsIn(observed, byName));
  await paced(playAllOn(work, participants));

  report('agreement', 0.2);
  const kinds = [...new Set(participants.map(({ parts }) => parts[0].kind))];
  const agreement = await paced(agreementAmong(kinds));

  report('skill', 0.25);
  const ruleSets = await matchResults(participants, sets, play, (share) => report('skill', 0.25 + 0.35 * share));

  report('classic score', 0.6);
  const people = await peopleOf(participants, ruleSets, movesPerMinute, play);
  const classicScore = meanScoreOf(people);
  const { figures: checked, forecasts } = await checkForecast(
    work,
    (rules) => nameUnder(participants, ruleSets, rules),
    0.75,
  );

  const main = sets.reduce((most, set) => (worthOf(set) > worthOf(most) ? set : most));
  const [{ rules, endings }, forecast] = [main, forecasts[sets.indexOf(main)]];
  const finished = playedOut(endings);
  const byKind = kinds.map((kind) =>
    kind.games.flatMap(({ ruleSet, ending }) => (sets[ruleSet] === main && ending) || []),
  );
  const peopleMean = finished.length > 0 ? peopleMeanOf(byKind, forecast) : null;
  const shifted = (shift: number, under = rules): string => nameUnder(participants, ruleSets, under, shift);
  // A campaign's playtest has a few games on each of many levels, and no one set of rules can then tell the skill.
  const isPooled = sets.length > 2 && 2 * finished.length < checked.finishedGames;
  // Those who played the main rules may be stronger or weaker than the whole audience.
  const mainScore =
    sets.length > 1 && !isPooled ? meanScoreOf(membersUnder({ people, ruleSets }, rules)) : classicScore;
  const scaled = (score: number): number => Math.round((score * classicScore) / mainScore);
  const range = isPooled
    ? await pooledRangeOf(shifted, classicScore, sets, play)
    : peopleMean &&
      (isClassic(rules) ? peopleMean : await classicRangeOf(shifted, mainScore, peopleMean, forecast.rules, play));
  const classicRange = range && {
    low: Math.min(scaled(range.low), classicScore),
    high: Math.max(scaled(range.high), classicScore),
  };
  const skillKnown = isScoreKnown(classicRange);

  const figures = {
    ...checked,
    ...agreement,
    ...rules.size,
    spawn: makeOdds(rules.spawn),
    newTiles: rules.newTiles,
    scoreMean: peopleMean && scoresOf(finished).mean,
    scoreEstimate: peopleMean,
    playerScoreMean: peopleMean && forecast.mean,
    classicScore: skillKnown ? classicScore : null,
    classicRange,
    movesPerMinute,
    people: people.map((person) => ({
      name: person.name,
      games: sum(person.habits.map((habits) => habits.games)),
      classicScore: skillKnown ? person.classicScore : null,
      movesPerMinute: person.movesPerMinute,
    })),
  };
  const notes = [
    ...checked.notes,
    ...(byName ? [] : ['there are too many testers to fit each, so they are sorted into kinds']),
    ...fitNotes(figures, finished.length, isPooled),
  ];
  const { finishedGames } = checked;
  const playerFile = makePlayerFile({ people, ruleSets, classicScore, movesPerMinute, finishedGames, skillKnown });
  return { ...figures, notes, playerFile };
}

function* playAllOn({ sets, seed, endings, notes }: Work, participants: readonly Participant[]): Generator<void, void> {
  for (const part of participants.flatMap(({ parts }) => parts)) yield* playOn(part, sets[part.ruleSet].rules, seed);
  const troubled = [...endings.values()].filter((ending): ending is Ending => !!ending?.isInTrouble);
  if (finishedIn(troubled) > 0) notes.push(troubleNote(troubled.length, finishedIn(troubled)));
}

/** How much a set's scores tell of skill. Under a move limit they tell little, since all games end at much the same score. */
function worthOf({ rules, endings }: Results): number {
  const finished = finishedIn(endings);
  return rules.moveLimit === null ? finished : finished / (endings.length + 1);
}

/** The games that people finished themselves. */
function playedOut(endings: readonly Ending[]): Ending[] {
  return endings.filter(({ isFinished, isInTrouble }) => isFinished && !isInTrouble);
}

/** `from` is the share of the progress at which it starts. */
async function checkForecast(
  { games, notes, sets, endings, seed, play, report }: Work,
  botUnder: (rules: Rules) => string | OwnBot,
  from: number,
) {
  const forecasts = [];
  const compared: Compared[] = [];
  for (const set of sets) {
    report('forecast', from + ((1 - from) * compared.length) / sets.length);
    const forecast = await simulate(botUnder(set.rules), set.rules, set.endings, play);
    forecasts.push(forecast);
    compared.push({ ...set, simulated: forecast.all });
  }
  const checks = compared.map((set) => checkOf(set, sets.length));
  const levels = compared.filter(({ level }) => level);
  const allLevels = levels.length > 0 ? checkTogether(levels) : undefined;
  const figures: FitCheck = {
    games: games.length,
    moves: sum(games.map(({ moves }) => moves.length)),
    finishedGames: sum(sets.map((set) => playedOut(set.endings).length)),
    checks,
    ...(allLevels && { allLevels }),
    holds: checks.every(({ holds }) => holds) && !allLevels?.miss,
    seed,
    notes: [...notes, ...warningsAbout(sets, endings)],
  };
  return { figures, forecasts };
}

function* resultsOf(ruleSets: readonly RuleSet[]): Generator<void, Pick<Work, 'sets' | 'endings'>> {
  const endings: Work['endings'] = new Map();
  for (const { rules, games } of ruleSets) {
    const field = createField(rules);
    for (const game of games) endings.set(game, yield* endingOf(game, field));
  }
  const sets = ruleSets.map((set) => ({ ...set, endings: set.games.flatMap((game) => endings.get(game) ?? []) }));
  return { sets, endings };
}

/** In the order in which the games were given. */
function* observe({ games: all, sets, endings }: Work): Generator<void, Observed[]> {
  const mostEach = Math.max(CHOICES.leastEach, CHOICES.most / all.length);
  const observed = new Map<Playtest, Observed>();
  for (const [ruleSet, { rules, games }] of sets.entries()) {
    const choices = yield* choicesOf(games, rules, mostEach);
    for (const [at, game] of games.entries())
      observed.set(game, { game, number: observed.size, ruleSet, choices: choices[at], ending: endings.get(game) });
  }
  return all.flatMap((game) => observed.get(game) ?? []);
}
