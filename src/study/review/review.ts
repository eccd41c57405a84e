import type { OwnBot } from '../../2048/bots/own.js';
import { createField, isStuck } from '../../2048/engine/field.js';
import { type BoardLogOptions, parseSession } from '../../2048/formats/recordings/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { isOutOfMoves } from '../../2048/rules/ending.js';
import { makeOdds } from '../../2048/rules/odds.js';
import type { Size } from '../../2048/rules/size.js';
import { overridden, rulesToCarry, type StatedRules } from '../../2048/rules/stated.js';
import { checkObject, checkWhole } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import type { Input } from '../../core/text/chunks.js';
import { freshGames } from '../games/dispatcher.js';
import { localRunner, type RunOptions } from '../games/shard.js';
import { measureCurve, playoutsOfCurve, type RiskPoint, stretchEnds } from './curve.js';
import { rulesOfGame, type SpawnSource } from './game-rules.js';
import { confirm, doubtfulTurns, type Mistake, narrow, screen, workOfSteps } from './mistakes.js';
import { lossCounter, workOf } from './playouts.js';
import { pointsCounter } from './points.js';
import { followStages, type ReviewProgress } from './progress.js';
import { keepTurns } from './turns.js';

/** The rules that the game was played under. Default: as it states them, and `spawn` and `newTiles` as it shows them. */
export interface ReviewSettings extends StatedRules, BoardLogOptions {
  /** The tile that wins. No move after it is judged, and a playout that reaches it is safe. Default: none. */
  goal?: number | null;
  /** The points that the game already had where the recording begins. Default: as it says, or 0. */
  startScore?: number;
  /** Which of the recording's games to review, from 1. */
  game?: number;
  /** A network for the game's field, from `parseNetwork` or `loadBot`. It gives each mistake its `points`. */
  bot?: OwnBot;
  /** Default: drawn. */
  seed?: number;
}

/** An abort makes the review reject with the signal's reason. */
export interface ReviewOptions extends RunOptions<ReviewProgress> {}

/** The rules that the original game lacks are there only if the game has one of them. */
export interface Review extends Size, StatedRules {
  seed: number;
  moves: number;
  score: number;
  /** The worst first. */
  mistakes: Mistake[];
  /** The risk over the game, in the order of the moves: one or more points for each stretch of it. */
  curve: RiskPoint[];
  topTile: number;
  /** False if a move could still be played when the record stopped, or if the goal was reached. */
  lost: boolean;
  spawn: string;
  spawnSource: SpawnSource;
  newTiles: number;
  /** Warnings, in plain words. */
  notes: string[];
  goal: number | null;
  /** The move that reached the goal, or 0 if the game began with it. Null if none did. */
  wonAt: number | null;
}

/** The moves of a recorded game that added most to the risk of losing it. */
export async function review(
  recording: Input | Session,
  settings: ReviewSettings = {},
  options: ReviewOptions = {},
): Promise<Review> {
  const { runner = localRunner(), signal, onProgress } = checkObject(options);
  const seed = checkSeed(checkObject(settings).seed ?? drawSeed());
  signal?.throwIfAborted();
  const { boardColumns, size, exponents } = settings;
  const logNotes: string[] = [];
  const onNote = (note: string, line: number): void => void logNotes.push(`line ${line}: ${note}`);
  const layout = { boardColumns, size, exponents, game: settings.game };
  const recorded = parseSession(recording, { ...rulesToRead(settings), ...layout, onNote });
  const startScore = settings.startScore ?? recorded.startScore ?? 0;
  checkWhole(startScore, 'the starting score', 0, Number.MAX_SAFE_INTEGER);
  const { game, rules, spawnSource, notes } = rulesOfGame(recorded, settings, startScore);
  const moves = game.moves.length;
  const field = createField(rules);
  const countPoints = settings.bot === undefined ? undefined : pointsCounter(settings.bot, rules, notes);
  const ends = stretchEnds(moves);
  const { turns, wonAt } = await runPaced(keepTurns(game, startScore, field, new Set(ends)), () => {}, signal);
  const judged = turns.filter(({ others }) => others.length > 0);

  const chartPlayouts = playoutsOfCurve(turns.length);
  const planned = { ...workOfSteps(judged.length, moves), charting: workOf(chartPlayouts) };
  const progress = followStages(planned, chartPlayouts, onProgress);
  const countLosses = lossCounter(rules, freshGames(seed, runner, signal), progress.track);
  const doubtful = await runPaced(doubtfulTurns(judged, rules), progress.track(judged.length, workOf(1, true)), signal);
  progress.start('screening');
  const suspects = await screen(doubtful, countLosses);
  progress.start('comparing');
  const likeliest = await narrow(suspects, moves, countLosses);
  progress.start('confirming');
  const mistakes = await confirm(likeliest, rules, countLosses);
  progress.start('charting');
  const curve = await measureCurve(ends, turns, suspects, mistakes, countLosses);

  return {
    seed,
    moves,
    score: field.score(),
    mistakes: countPoints ? mistakes.map((mistake) => ({ ...mistake, points: countPoints(mistake) })) : mistakes,
    curve,
    ...rules.size,
    topTile: rules.merge.tileOf(field.topRank()),
    lost: wonAt === null && (isStuck(field) || isOutOfMoves({ moves }, rules)),
    spawn: makeOdds(rules.spawn),
    spawnSource,
    newTiles: rules.newTiles,
    notes: [...logNotes, ...notes],
    goal: rules.goal,
    wonAt,
    ...rulesToCarry(rules).rules,
  };
}

/** A reader refuses moves past the limit. A review under a limit that its caller gives leaves them out instead. */
function rulesToRead(settings: StatedRules): StatedRules {
  return { ...overridden(undefined, settings), ...(settings.moveLimit && { moveLimit: null }) };
}
