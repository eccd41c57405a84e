import type { OwnBot } from '../../2048/bots/own.js';
import { PackedField } from '../../2048/field/packed-field.js';
import { type BoardLogOptions, parseSession } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { makeOdds } from '../../2048/odds.js';
import type { GivenSettings, MoveSetting } from '../../2048/settings.js';
import { type Size, sizeOf } from '../../2048/size.js';
import { tileOf } from '../../2048/tiles.js';
import { checkObject } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import type { Input } from '../../core/text/chunks.js';
import { createShardPlayer, type Runner } from '../shard.js';
import { measureCurve, playoutsOfCurve, type RiskPoint, stretchEnds } from './curve.js';
import { rulesOfGame, type SpawnSource } from './game-rules.js';
import { confirm, doubtfulTurns, type Mistake, narrow, screen, workOfSteps } from './mistakes.js';
import { Playouts, workOf } from './playouts.js';
import { pointsCounter } from './points.js';
import { followStages, type ReviewProgress } from './progress.js';
import { keepTurns } from './turns.js';

/** `spawn` and `newTiles` are the rules that the game was played under. Default: as the game shows them. */
export interface ReviewSettings extends Pick<GivenSettings, MoveSetting>, BoardLogOptions {
  /** A network for the game's field, from `parseNetwork` or `loadBot`. It gives each mistake its `points`. */
  bot?: OwnBot;
  /** Default: drawn. */
  seed?: number;
}

export interface ReviewOptions {
  /** Default: this thread, which pauses often enough to answer the signal. */
  runner?: Runner;
  /** Makes the review reject with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: ReviewProgress) => void;
}

export interface Review extends Size {
  seed: number;
  moves: number;
  score: number;
  /** The worst first. */
  mistakes: Mistake[];
  /** The risk over the game, in the order of the moves: one or more points for each stretch of it. */
  curve: RiskPoint[];
  topTile: number;
  /** False if a move was still legal when the record stopped. */
  lost: boolean;
  spawn: string;
  spawnSource: SpawnSource;
  newTiles: number;
  /** Warnings, in plain words. */
  notes: string[];
}

/** The moves of a recorded game that added most to the risk of losing it. */
export async function review(
  recording: Input | Session,
  settings: ReviewSettings = {},
  options: ReviewOptions = {},
): Promise<Review> {
  const { runner = { capacity: 1, play: createShardPlayer() }, signal, onProgress } = checkObject(options);
  const seed = checkSeed(checkObject(settings).seed ?? drawSeed());
  signal?.throwIfAborted();
  const { boardColumns, size, exponents } = settings;
  const game = parseSession(recording, { boardColumns, size, exponents });
  const moves = game.moves.length;
  const field = new PackedField(sizeOf(game.board));
  const { rules, spawnSource, notes } = rulesOfGame(game, field, settings);
  const countPoints = settings.bot === undefined ? undefined : pointsCounter(settings.bot, rules, notes);
  const ends = stretchEnds(moves);
  const turns = await runPaced(keepTurns(game, rules, field, new Set(ends)), () => {}, signal);
  const judged = turns.filter(({ others }) => others.length > 0);

  const chartPlayouts = playoutsOfCurve(turns.length);
  const planned = { ...workOfSteps(judged.length, moves), charting: workOf(chartPlayouts) };
  const progress = followStages(planned, chartPlayouts, onProgress);
  const playouts = new Playouts(rules, seed, runner, progress.played, signal);
  const doubtful = await runPaced(doubtfulTurns(judged, rules), progress.searched, signal);
  progress.start('screening');
  const suspects = await screen(doubtful, playouts);
  progress.start('comparing');
  const likeliest = await narrow(suspects, moves, playouts);
  progress.start('confirming');
  const mistakes = await confirm(likeliest, rules.size, playouts);
  progress.start('charting');
  const curve = await measureCurve(ends, turns, suspects, mistakes, playouts);

  return {
    seed,
    moves,
    score: field.score(),
    mistakes: countPoints ? mistakes.map((mistake) => ({ ...mistake, points: countPoints(mistake) })) : mistakes,
    curve,
    ...rules.size,
    topTile: tileOf(field.topRank()),
    lost: field.emptyCells() === 0 && field.legalMoves() === 0,
    spawn: makeOdds(rules.spawn),
    spawnSource,
    newTiles: rules.newTiles,
    notes,
  };
}
