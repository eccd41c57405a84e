import { makePlayerFile } from '../../2048/bots/people/player-file.js';
import type { Style } from '../../2048/bots/people/style.js';
import type { BoardLogOptions } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { makeOdds } from '../../2048/rules/odds.js';
import { CLASSIC, type Rules } from '../../2048/rules/rules.js';
import type { GivenSettings, MoveSetting } from '../../2048/rules/settings.js';
import type { Size } from '../../2048/rules/size.js';
import { checkObject, InputError } from '../../core/input-error.js';
import { sum } from '../../core/lists.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import type { Input } from '../../core/text/chunks.js';
import { freshGames } from '../games/dispatcher.js';
import { localRunner, type RunOptions } from '../games/shard.js';
import type { Mean } from '../games/statistics/moments.js';
import { agreementOf, type Choice, choicesOf } from './choices.js';
import { classicRangeOf, isScoreKnown, type ScoreRange } from './classic-score.js';
import { fitNotes } from './notes.js';
import { endingsOf, isClassic, type Playtest, paceOf, rulesOf, warningsAbout } from './playtests.js';
import { readGames } from './read-games.js';
import { matchSkill } from './skill.js';
import { fitStyle, PRIOR } from './style.js';
import { type Budget, scoresOf, trialWithin } from './trials.js';

/** `spawn` and `newTiles` are the rules that the games were played under. Default: as the games show them. */
export interface FitSettings extends Pick<GivenSettings, MoveSetting>, BoardLogOptions {
  /** Default: drawn. */
  seed?: number;
  /** What errors call each game. Default: "game 1" and so on. */
  names?: readonly string[];
}

export interface FitProgress {
  /** From 0 to 1, roughly by time. */
  share: number;
  stage: 'style' | 'skill' | 'agreement' | 'classic score';
}

/** An abort makes the fit reject with the signal's reason. */
export interface FitOptions extends RunOptions<FitProgress> {}

/** A figure that the games do not show is null. */
export interface PlayerFit extends Size {
  games: number;
  moves: number;
  /** The share of choices, in games left out of the style's fit, at which the player's favourite was played. */
  agreement: number | null;
  /** The mean score of the finished games. */
  scoreMean: number | null;
  movesPerMinute: number | null;
  /** The games that run from their start until no move is legal. */
  finishedGames: number;
  spawn: string;
  newTiles: number;
  /** The people's mean final score, with the unfinished games allowed for. Its interval is how uncertain the skill is. */
  scoreEstimate: Mean | null;
  /** The player's mean final score under the games' rules, and on the classic game. */
  playerScoreMean: number | null;
  classicScore: number | null;
  /** Where these people's classic score may lie, by the skills that their games do not rule out. */
  classicRange: ScoreRange | null;
  seed: number;
  /** Warnings, in plain words. */
  notes: string[];
  /** The text of PLAYER.json, which `parsePlayer` reads. */
  playerFile: string;
}

/** Enough to find a mean score within about 2%. */
const BUDGET: Budget = { games: 800, moves: 600_000 };
const ROUGH_BUDGET: Budget = { games: 400, moves: 60_000 };
/** More choices than this would hardly change the style. */
const MOST_CHOICES = 50_000;
const FOLDS = 5;

/** A player that matches these games in style, in results and in pace. */
export async function fit(
  sessions: readonly (Input | Session)[],
  settings: FitSettings = {},
  options: FitOptions = {},
): Promise<PlayerFit> {
  const { runner = localRunner(), signal, onProgress } = checkObject(options);
  const paced = <T>(steps: Generator<void, T>): Promise<T> => runPaced(steps, () => {}, signal);
  const seed = checkSeed(checkObject(settings).seed ?? drawSeed());
  const readingNotes: string[] = [];
  const games = await paced(readGames(sessions, settings, readingNotes));
  const rules = rulesOf(games, settings);
  const movesPerMinute = paceOf(games);
  const moves = sum(games.map((game) => game.moves.length));

  onProgress?.({ share: 0, stage: 'style' });
  const choices = await paced(choicesOf(games, rules, Math.ceil(moves / MOST_CHOICES)));
  if (choices.every(({ length }) => length === 0))
    throw new InputError('these games hold no choice between moves, so there is nothing to fit');
  const style = await paced(styleFrom(choices));

  const onStep = (share: number): void => onProgress?.({ share: 0.05 + 0.7 * share, stage: 'skill' });
  onStep(0);
  const endings = await paced(endingsOf(games, rules));
  const trial = trialWithin(BUDGET, freshGames(seed, runner, signal));
  const { skill, playerMean, peopleMean, maxMoves } = await matchSkill(style, endings, rules, trial, onStep);

  onProgress?.({ share: 0.75, stage: 'agreement' });
  const agreement = await paced(agreementLeftOut(games, choices, skill, rules));

  onProgress?.({ share: 0.85, stage: 'classic score' });
  const classicScore = Math.round((await trial({ style, skill }, CLASSIC)).mean);
  const roughTrial = trialWithin(ROUGH_BUDGET, freshGames(seed, runner, signal));
  const range =
    peopleMean &&
    (isClassic(rules)
      ? peopleMean
      : await classicRangeOf({ style, skill, classicScore }, peopleMean, { ...rules, maxMoves }, roughTrial));
  const classicRange = range && { low: Math.round(range.low), high: Math.round(range.high) };
  const skillKnown = isScoreKnown(classicRange);

  const finished = endings.filter(({ isFinished }) => isFinished).map(({ score }) => score);
  const figures = {
    games: games.length,
    moves,
    agreement,
    scoreMean: finished.length > 0 ? scoresOf(finished).mean : null,
    movesPerMinute,
    finishedGames: finished.length,
    ...rules.size,
    spawn: makeOdds(rules.spawn),
    newTiles: rules.newTiles,
    scoreEstimate: peopleMean,
    playerScoreMean: playerMean,
    classicScore: skillKnown ? classicScore : null,
    classicRange,
    seed,
  };
  const notes = [...readingNotes, ...warningsAbout(games, rules), ...fitNotes(figures, games.length - endings.length)];
  const player = { style, skill, classicScore, movesPerMinute, finishedGames: finished.length, skillKnown };
  return { ...figures, notes, playerFile: makePlayerFile(player) };
}

function styleFrom(games: readonly Choice[][]): Generator<void, Style> {
  const evidence = games.map((choices) => ({ choices, weight: 1 }));
  return fitStyle(evidence, PRIOR);
}

/** Cross-validation by whole games, since the moves of one game are much alike. */
function* agreementLeftOut(
  games: Playtest[],
  choices: Choice[][],
  skill: number,
  rules: Rules,
): Generator<void, number | null> {
  const usable = [...games.keys()].filter((game) => choices[game].length > 0);
  if (usable.length < 2) return null;
  let [agreed, judged] = [0, 0];
  for (let fold = 0; fold < Math.min(FOLDS, usable.length); fold++) {
    const leftOut = usable.filter((_, at) => at % FOLDS === fold);
    const style = yield* styleFrom(choices.filter((_, game) => !leftOut.includes(game)));
    const unseen = leftOut.map((game) => games[game]);
    const part = yield* agreementOf({ style, skill }, unseen, rules);
    agreed += part.agreed;
    judged += part.choices;
  }
  return agreed / judged;
}
