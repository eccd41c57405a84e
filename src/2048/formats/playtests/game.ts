// A game of a playtest, and the lines that hold it in a file or an upload. docs/playtests.md describes them.

import { checkObject, checkWhole, InputError, shown } from '../../../core/input-error.js';
import { type Memory, withMemories } from '../../../core/kernel.js';
import { checkSeed } from '../../../core/random.js';
import { Playthrough, UNDO } from '../../playout/playthrough.js';
import { parseUndos } from '../../rules/undos.js';
import type { Session } from '../session.js';
import { checkPlaytestRules, type PlaytestRules } from './rules.js';

/** Rules that testers are given to play. */
export interface Offer {
  rules: PlaytestRules;
  /** Their place in a campaign, from 1. */
  level?: number;
}

/** What is known of a game before its first move. */
export interface Opening extends Offer {
  /** A random id, which only the tester's page knows until it is in a file. */
  game: string;
  tester: string;
  seed: number;
}

/** A run of keys from a game, with the milliseconds that each took. */
export interface Moves {
  /** How many keys came before these. */
  from: number;
  keys: string;
  ms: number[];
}

export interface PlaytestGame extends Opening, Omit<Moves, 'from'> {}

export interface Standing {
  score: number;
  ending: NonNullable<Session['ending']>;
}

/** How the first line of every game begins. */
export const HEADING = { format: 1, kind: 'playtest' };
const MAX_NAME_LENGTH = 40;
/** About seven hours of quick play. Every upload replays its whole game, so games cannot be of any length. */
export const MAX_KEYS = 50_000;
export const MAX_MS = 86_400_000;

const memories: Memory[] = [];

/** Throws at a key that is not legal. */
export function replayed({ rules, seed, keys }: PlaytestGame): Playthrough {
  return withMemories(memories, () => Playthrough.start({ ...rules, seed }, keys));
}

/** The moves that stand, each with its time. */
export function timedSessionOf({ rules, ms }: PlaytestGame, played: Playthrough): Session {
  const { board, moves } = withMemories(memories, () => played.session());
  const { depth } = parseUndos(rules.undos ?? 0);
  const times: number[] = [];
  for (const [at, key] of [...played.keys].entries()) {
    if (key === UNDO) times.splice(-depth);
    else times.push(ms[at]);
  }
  return { board, moves: moves.map((move, at) => ({ ...move, ms: times[at] })) };
}

export function standingOf({ position, won, lost }: Playthrough): Standing {
  return { score: position.score, ending: won ? 'won' : lost ? 'lost' : 'unfinished' };
}

/** The line that adds the keys from `from` on to a file. Only a game's first line has its opening. */
export function makeLine(game: PlaytestGame, from: number, standing: Standing): string {
  const opening = from === 0 ? openingIn(game) : { game: game.game };
  return `${JSON.stringify({ ...opening, ...movesIn(game, from), ...standing })}\n`;
}

/** A whole file, with a line for each game that has a move. */
export function makePlaytestFile(games: readonly PlaytestGame[]): string {
  return games.map((game) => (game.keys ? makeLine(game, 0, standingOf(replayed(game))) : '')).join('');
}

export function openingIn({ game, tester, rules, level, seed }: Opening) {
  return { ...HEADING, game, tester, rules, level, seed };
}

export function movesIn({ keys, ms }: PlaytestGame, from: number, end?: number): Moves {
  return { from, keys: keys.slice(from, end), ms: ms.slice(from, end) };
}

/** Spacing and invisible marks are evened out, so that they cannot make one tester two. Some scripts need joiners. */
export function checkName(given: unknown): string {
  if (typeof given !== 'string') throw new InputError(`a tester's name must be text, not ${shown(given)}`);
  const visible = given.replace(/(?!(?<=[^\p{ASCII}\p{Cf}])[\u200c-\u200d])\p{Cf}/gu, '');
  const name = visible.normalize().replace(/\s+/g, ' ').trim();
  if (name !== '' && [...name].length <= MAX_NAME_LENGTH) return name;
  throw new InputError(`a name must have 1 to ${MAX_NAME_LENGTH} characters`);
}

export function checkOpening(value: unknown): Opening {
  const { format, game, tester, rules, level, seed } = checkObject(value, 'a game') as Record<string, unknown>;
  if (format !== HEADING.format)
    throw new InputError(
      `it has format ${shown(format)}, but this tilelab reads playtests of format ${HEADING.format}`,
    );
  if (typeof game !== 'string' || !/^[\w-]{1,40}$/.test(game))
    throw new InputError('"game" must be an id of up to 40 letters and digits');
  return {
    game,
    tester: checkName(tester),
    rules: checkPlaytestRules(rules as PlaytestRules),
    ...(level !== undefined && { level: checkWhole(level, 'the level', 1, Number.MAX_SAFE_INTEGER) }),
    seed: checkSeed(seed),
  };
}

/** Checks that the moves are well formed, but not that they are legal. */
export function checkMoves(value: unknown): Moves {
  const { from, keys, ms } = value as Record<string, unknown>;
  if (typeof keys !== 'string' || !/^[LRUDZ]+$/.test(keys))
    throw new InputError('"keys" must be a run of L, R, U and D, with a Z for each undo');
  if (!Array.isArray(ms) || ms.length !== keys.length) throw new InputError('"ms" must hold a time for each key');
  for (const time of ms) checkWhole(time, 'a time in "ms"', 0, MAX_MS);
  const first = checkWhole(from, '"from"', 0, Number.MAX_SAFE_INTEGER);
  if (first + keys.length > MAX_KEYS) throw new InputError(`a game may have ${MAX_KEYS} keys`);
  return { from: first, keys, ms };
}

/** The names may differ, since a designer may have corrected one in the file. */
export function checkSameOpening(known: Opening, other: Opening): void {
  const [first, second] = [known, other].map(({ rules, level, seed }) => JSON.stringify([rules, level, seed]));
  if (first !== second) throw new InputError('its id belongs to another game, with another seed or other rules');
}

/** Adds those of the moves that the game lacks, so that moves which come twice count once. */
export function addMoves(game: PlaytestGame, { from, keys, ms }: Moves): void {
  const repeated = game.keys.length - from;
  if (repeated < 0) throw new InputError(`the line with its key ${game.keys.length + 1} is missing`);
  if (repeated > 0 && !game.keys.startsWith(keys.slice(0, repeated), from))
    throw new InputError(`its keys from ${from + 1} on differ from those that came before`);
  game.keys += keys.slice(repeated);
  for (const time of ms.slice(repeated)) game.ms.push(time);
}
