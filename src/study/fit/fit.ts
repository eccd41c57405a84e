import { makePlayerFile } from '../../2048/bots/people/player-file.js';
import type { Style } from '../../2048/bots/people/style.js';
import { type BoardLogOptions, parseSession } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { makeOdds } from '../../2048/odds.js';
import type { GivenSettings, MoveSetting } from '../../2048/settings.js';
import type { Size } from '../../2048/size.js';
import { checkObject, InputError } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import type { Input } from '../../core/text/chunks.js';
import { createShardPlayer, type Runner } from '../shard.js';
import type { Mean } from '../statistics/moments.js';
import { agreementOf, type Choice, choicesOf } from './choices.js';
import { fitNotes } from './notes.js';
import { classicRules, doubtsAbout, endingsOf, type Playtest, paceOf, type Rules, rulesOf } from './playtests.js';
import { matchSkill } from './skill.js';
import { fitStyle, PRIOR } from './style.js';
import { type Budget, scoresOf, Trials } from './trials.js';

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

export interface FitOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  /** Makes the fit reject with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: FitProgress) => void;
}

/** What the games cannot tell is null. */
export interface PlayerFit extends Size {
  games: number;
  moves: number;
  /** The share of choices, in games left out of the style's fit, at which the player's favourite was played. */
  agreement: number | null;
  /** Of the finished games. */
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
  classicScore: number;
  seed: number;
  /** Warnings, in plain words. */
  notes: string[];
  /** The text of PLAYER.json, which `parsePlayer` reads. */
  playerFile: string;
}

/** Enough to find a mean within about 2%. */
const BUDGET: Budget = { games: 800, moves: 600_000 };
/** More would hardly change the style. */
const MOST_CHOICES = 50_000;
const FOLDS = 5;

/** A player that matches these games in style, in results and in pace. */
export async function fit(
  sessions: readonly (Input | Session)[],
  settings: FitSettings = {},
  options: FitOptions = {},
): Promise<PlayerFit> {
  const { runner = { capacity: 1, play: createShardPlayer() }, signal, onProgress } = checkObject(options);
  const paced = <T>(steps: Generator<void, T>): Promise<T> => runPaced(steps, () => {}, signal);
  const seed = checkSeed(checkObject(settings).seed ?? drawSeed());
  const games = await paced(readGames(sessions, settings));
  const rules = rulesOf(games, settings);
  const movesPerMinute = paceOf(games);
  const moves = games.reduce((sum, game) => sum + game.moves.length, 0);

  onProgress?.({ share: 0, stage: 'style' });
  const choices = await paced(choicesOf(games, rules, Math.ceil(moves / MOST_CHOICES)));
  if (choices.every(({ length }) => length === 0))
    throw new InputError('these games hold no choice between moves, so there is nothing to fit');
  const style = await paced(styleFrom(choices));

  const onStep = (share: number): void => onProgress?.({ share: 0.05 + 0.7 * share, stage: 'skill' });
  onStep(0);
  const endings = await paced(endingsOf(games, rules));
  const trials = new Trials(seed, BUDGET, runner, signal);
  const { skill, playerMean, peopleMean } = await matchSkill(style, endings, rules, trials, onStep);

  onProgress?.({ share: 0.75, stage: 'agreement' });
  const agreement = await paced(agreementLeftOut(games, choices, skill, rules));

  onProgress?.({ share: 0.85, stage: 'classic score' });
  const classicScore = Math.round((await trials.play({ style, skill }, classicRules())).mean);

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
    classicScore,
    seed,
  };
  const notes = [...doubtsAbout(games, rules), ...fitNotes({ ...figures, partGames: games.length - endings.length })];
  return {
    ...figures,
    notes,
    playerFile: makePlayerFile({ style, skill, classicScore, movesPerMinute, finishedGames: finished.length }),
  };
}

function* readGames(
  sessions: readonly (Input | Session)[],
  { names = [], boardColumns, size, exponents }: FitSettings,
): Generator<void, Playtest[]> {
  if (!Array.isArray(sessions) || sessions.length === 0)
    throw new InputError('a fit needs a list of at least one game');
  const games: Playtest[] = [];
  for (const session of sessions) {
    const name = names[games.length] ?? `game ${games.length + 1}`;
    try {
      games.push({ ...parseSession(session, { boardColumns, size, exponents }), name });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${name}: ${error.message}`, error.line) : error;
    }
    yield;
  }
  return games;
}

function styleFrom(games: readonly Choice[][]): Generator<void, Style> {
  return fitStyle(
    games.map((choices) => ({ choices, weight: 1 })),
    PRIOR,
  );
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
    const part = yield* agreementOf(
      { style, skill },
      leftOut.map((game) => games[game]),
      rules,
    );
    agreed += part.agreed;
    judged += part.choices;
  }
  return agreed / judged;
}
