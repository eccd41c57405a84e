// What recorded games say of their rules, their results and their pace.

import { createField, type Field } from '../../2048/engine/field.js';
import { checkSession, type Move, makeSession, playMove, type Session, tilesOf } from '../../2048/formats/session.js';
import { listNewTiles } from '../../2048/rules/chance.js';
import { topTile } from '../../2048/rules/move.js';
import { largestTile, makeOdds, meanTile, type Odds, type TileOdds, USUAL_SPAWN } from '../../2048/rules/odds.js';
import { BASIC_RULES, CLASSIC, checkUsesOnly, type Rules, usesOnly } from '../../2048/rules/rules.js';
import { checkSettings, type GivenSettings, MOVE_SETTINGS, type MoveSetting } from '../../2048/rules/settings.js';
import { makeSize, sizeOf } from '../../2048/rules/size.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { InputError } from '../../core/input-error.js';
import { counted } from '../../core/wording.js';

/** A checked session, and what a message calls it. */
export interface Playtest extends Session {
  name: string;
}

const RULE_SETTINGS = ['size', 'startTiles', ...MOVE_SETTINGS] as const;

export interface Ending {
  score: number;
  moves: number;
  /** False if a move was still legal when the record stopped. */
  isFinished: boolean;
}

/** A move that took longer was a break. */
const LONGEST_MOVE_MILLISECONDS = 60_000;
const ODDS_PARTS = 10_000;
/** A count that is off by more than this many standard errors is not put down to chance. */
const UNLIKELY_ERRORS = 4;

/** Allows the odds to be slightly off, since odds that were counted in games are never exactly the usual ones. */
export function isClassic(rules: Rules): boolean {
  const hasUsualOdds = Math.abs(meanTile(rules.spawn) / meanTile(CLASSIC.spawn) - 1) < 0.02;
  return (
    makeSize(rules.size) === makeSize(CLASSIC.size) && hasUsualOdds && usesOnly(rules, ['size', 'spawn', 'startTiles'])
  );
}

/** Yields each move while `field` holds the position before it. */
export function* turnsOf({ board, moves }: Session, field: Field): Generator<Move, void> {
  field.load(ranksOf(board, field.rules.merge));
  for (const move of moves) {
    yield move;
    playMove(field, move);
  }
}

/** The rules that all the games share. A rule that is not given is inferred from the games. */
export function rulesOf(games: readonly Playtest[], given: Pick<GivenSettings, MoveSetting>): Rules {
  for (const game of games) checkUsesOnly(checkSession(game), BASIC_RULES, 'fit');
  const [first] = games;
  const size = sizeOf(first.board);
  const odd = games.find(({ board }) => makeSize(sizeOf(board)) !== makeSize(size));
  if (odd) {
    const sizes = `${first.name} is played on ${makeSize(size)} and ${odd.name} on ${makeSize(sizeOf(odd.board))}`;
    throw new InputError(`${sizes}; scores on two fields cannot be compared, so fit each field's games apart`);
  }
  const spawn = given.spawn ?? oddsSeen(games);
  const newTiles = given.newTiles ?? newTilesSeen(games);
  const startTiles = Math.max(1, tilesOf(first.board).length);
  const rules = checkSettings({ ...given, size: makeSize(size), ...size, spawn, newTiles, startTiles }, RULE_SETTINGS);
  const field = createField(rules);
  for (const game of games) checkFollows(game, rules, field);
  return rules;
}

/** Warnings about input that is valid but probably a mistake. */
export function warningsAbout(games: readonly Playtest[], { spawn }: Rules): string[] {
  const warnings: string[] = [];
  const copies = games.length - new Set(games.map(makeSession)).size;
  if (copies > 0) warnings.push(`${counted(copies, 'game')} repeated another, so the figures look surer than they are`);
  if (rulesOut(games, spawn))
    warnings.push(`the games show the odds ${oddsSeen(games)}, far from the ${makeOdds(spawn)} given`);
  return warnings;
}

/** Whether the games' new tiles cannot have come by these odds. */
export function rulesOut(games: readonly Session[], spawn: Odds): boolean {
  const tiles = games.flatMap(sureMovesOf).flatMap(listNewTiles);
  const isOff = ({ tile, probability }: TileOdds): boolean => {
    const expected = probability * tiles.length;
    const surplus = tiles.filter(({ value }) => value === tile).length - expected;
    return surplus ** 2 > UNLIKELY_ERRORS ** 2 * (expected * (1 - probability) + 1);
  };
  return spawn.some(isOff) || tiles.some(({ value }) => !spawn.some(({ tile }) => tile === value));
}

function checkFollows(game: Playtest, { spawn, newTiles }: Rules, field: Field): void {
  field.load(ranksOf(game.board, field.rules.merge));
  for (const [at, move] of game.moves.entries()) {
    const tiles = listNewTiles(move);
    playMove(field, move);
    if (move.ambiguous) continue;
    const stray = tiles.find(({ value }) => !spawn.some(({ tile }) => tile === value));
    const place = `${game.name}: move ${at + 1}`;
    if (stray) throw new InputError(`${place} brings a ${stray.value}, which the odds ${makeOdds(spawn)} do not`);
    if (tiles.length > newTiles || (tiles.length < newTiles && field.emptyCells() > 0))
      throw new InputError(`${place} brings ${counted(tiles.length, 'new tile')}, not ${newTiles}`);
  }
}

/** Leaves out a record that begins in the middle of its game, since its score lacks what came before. */
export function* endingsOf(games: readonly Playtest[], rules: Rules): Generator<void, Ending[]> {
  const field = createField(rules);
  const endings: Ending[] = [];
  for (const game of games) {
    if (topTile(game.board) > Math.max(4, largestTile(rules.spawn))) continue;
    for (const _ of turnsOf(game, field)) yield;
    endings.push({ score: field.score(), moves: game.moves.length, isFinished: field.legalMoves() === 0 });
  }
  return endings;
}

/** In moves a minute; null if no move was timed. */
export function paceOf(games: readonly Playtest[]): number | null {
  let moves = 0;
  let total = 0;
  for (const game of games) {
    for (const [at, { ms }] of game.moves.entries()) {
      if (ms === undefined || ms === null) continue;
      if (typeof ms !== 'number' || !(ms >= 0))
        throw new InputError(`${game.name}: move ${at + 1}: ms must be a number of milliseconds from 0 up, not ${ms}`);
      if (ms > LONGEST_MOVE_MILLISECONDS) continue;
      moves++;
      total += ms;
    }
  }
  return total > 0 ? Number(((60_000 * moves) / total).toPrecision(4)) : null;
}

/** Leaves out moves whose key was guessed, since their new tiles are a guess too. */
function sureMovesOf({ moves }: Session): Move[] {
  return moves.filter(({ ambiguous }) => !ambiguous);
}

export function oddsSeen(games: readonly Session[]): string {
  const counts = new Map<number, number>();
  let total = 0;
  for (const { value } of games.flatMap(sureMovesOf).flatMap(listNewTiles)) {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    total++;
  }
  if (total === 0) return USUAL_SPAWN;
  // The commonest tile takes up what rounding leaves over.
  const [[commonest], ...rarer] = [...counts].sort(([, a], [, b]) => b - a);
  const parts = rarer.map(([tile, count]) => [tile, Math.ceil((ODDS_PARTS * count) / total)]);
  parts.push([commonest, parts.reduce((left, [, part]) => left - part, ODDS_PARTS)]);
  return makeOdds(parts.map(([tile, part]) => ({ tile, probability: part / ODDS_PARTS, threshold: 0 })));
}

function newTilesSeen(games: readonly Playtest[]): number {
  const played = games.filter((game) => sureMovesOf(game).length > 0);
  const counts = played
    .map(sureMovesOf)
    .map((moves) => moves.reduce((most, move) => Math.max(most, listNewTiles(move).length), 1));
  const odd = counts.findIndex((count) => count !== counts[0]);
  if (odd < 0) return counts[0] ?? 1;
  const both = `${played[0].name} has ${counted(counts[0], 'new tile')} a move and ${played[odd].name} has ${counts[odd]}`;
  throw new InputError(`${both}; scores under two rules cannot be compared, so fit each rule's games apart`);
}
