// Sorts recorded games by the rules that they were played under.
import { checkPlaytestSettings, playtestSettingsOf } from '../../2048/bots/people/likeness.js';
import { createField, type Field } from '../../2048/engine/field.js';
import { checkSession, type Move, playMove, type Session, tilesOf } from '../../2048/formats/session.js';
import { listNewTiles } from '../../2048/rules/chance.js';
import { makeOdds, type Odds, type TileOdds } from '../../2048/rules/odds.js';
import type { Rules } from '../../2048/rules/rules.js';
import { checkSettings, type GivenSettings, type MoveSetting, settingsOf } from '../../2048/rules/settings.js';
import { ranksOf } from '../../2048/rules/tiles.js';
import { InputError } from '../../core/input-error.js';
import { groupedBy, sum } from '../../core/lists.js';
import { counted } from '../../core/wording.js';
import type { Playtest } from './playtests.js';

export interface RuleSet {
  rules: Rules;
  games: Playtest[];
  /** The games of a campaign's level are a set of their own. */
  level?: number;
}

type Given = Pick<GivenSettings, MoveSetting>;
/** How often each new tile came. */
type Counts = Map<number, number>;

const ODDS_PARTS = 10_000;
/** A count that is off by more than this many standard errors is not put down to chance. */
const UNLIKELY_ERRORS = 4;

/** In the order of their first games. A game without a move shows no rules, and is in none. */
export function ruleSetsOf(all: readonly Playtest[], given: Given): RuleSet[] {
  const played = all.filter(({ moves }) => moves.length > 0);
  const alike = groupedBy(played, (game) => {
    const { spawn, newTiles = newTilesSeen([game]) } = statedFor(game, given);
    const level = game.level && [game.level, game.rules?.goal, game.rules?.goalScore];
    return JSON.stringify({ ...playtestSettingsOf(checkSession(game)), spawn, newTiles, level });
  });
  return alike
    .flatMap((games) => (statedFor(games[0], given).spawn === undefined ? splitByOdds(games) : [games]))
    .sort(([a], [b]) => all.indexOf(a) - all.indexOf(b))
    .map((games) => ({ rules: rulesOf(games, given), games, level: games[0].level }));
}

/** The rules of games that share them. A rule that is neither given nor stated is inferred from the games. */
export function rulesOf(games: readonly Playtest[], given: Given): Rules {
  const [first] = games;
  const { spawn = oddsSeen(games), newTiles = newTilesSeen(games) } = statedFor(first, given);
  // A record that begins in the middle of its game has more tiles than the game started with.
  const fewestTiles = games.reduce((fewest, { board }) => Math.min(fewest, tilesOf(board).length), Infinity);
  const settings = { ...settingsOf(checkSession(first)), spawn, newTiles, startTiles: Math.max(1, fewestTiles) };
  const rules = first.level ? checkSettings(settings) : checkPlaytestSettings(settings);
  const field = createField(rules);
  for (const game of games) checkFollows(game, rules, field);
  return rules;
}

/** Whether the games' new tiles cannot have come by these odds. */
export function rulesOut(games: readonly Session[], spawn: Odds): boolean {
  return isUnlikely(countsIn(games), spawn);
}

export function oddsSeen(games: readonly Session[]): string {
  const counts = countsIn(games);
  const total = sum([...counts.values()]);
  if (total === 0) return checkSession(games[0]).merge.usualSpawn;
  // The commonest tile takes up what rounding leaves over.
  const [[commonest], ...rarer] = [...counts].sort(([, a], [, b]) => b - a);
  const parts = rarer.map(([tile, count]) => [tile, Math.ceil((ODDS_PARTS * count) / total)]);
  parts.push([commonest, parts.reduce((left, [, part]) => left - part, ODDS_PARTS)]);
  return makeOdds(parts.map(([tile, part]) => ({ tile, probability: part / ODDS_PARTS, threshold: 0 })));
}

function statedFor({ rules }: Session, given: Given): Given {
  return { spawn: given.spawn ?? rules?.spawn, newTiles: given.newTiles ?? rules?.newTiles };
}

/** The longest games go first. Each joins the first group with which it could share its odds. */
function splitByOdds(games: readonly Playtest[]): Playtest[][] {
  const groups: Counts[] = [];
  const groupOf = new Map<Playtest, Counts>();
  for (const game of games.toSorted((a, b) => b.moves.length - a.moves.length)) {
    const own = countsIn([game]);
    const group = groups.find((counts) => !isUnlikely(own, oddsIn(countsIn([game], new Map(counts)))));
    if (group) countsIn([game], group);
    else groups.push(own);
    groupOf.set(game, group ?? own);
  }
  return groupedBy(games, (game) => groupOf.get(game));
}

/** Adds to `counts`. */
function countsIn(games: readonly Session[], counts: Counts = new Map()): Counts {
  for (const game of games)
    for (const { value } of sureMovesOf(game).flatMap(listNewTiles)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function oddsIn(counts: Counts): Odds {
  const total = sum([...counts.values()]);
  return [...counts].map(([tile, count]) => ({ tile, probability: count / total, threshold: 0 }));
}

function isUnlikely(counts: Counts, spawn: Odds): boolean {
  const total = sum([...counts.values()]);
  const isOff = ({ tile, probability }: TileOdds): boolean => {
    const expected = probability * total;
    return ((counts.get(tile) ?? 0) - expected) ** 2 > UNLIKELY_ERRORS ** 2 * (expected * (1 - probability) + 1);
  };
  return spawn.some(isOff) || [...counts.keys()].some((value) => !spawn.some(({ tile }) => tile === value));
}

function newTilesSeen(games: readonly Session[]): number {
  return games.flatMap(sureMovesOf).reduce((most, move) => Math.max(most, listNewTiles(move).length), 1);
}

/** Leaves out moves whose key was guessed, since their new tiles are a guess too. */
function sureMovesOf({ moves }: Session): Move[] {
  return moves.filter(({ ambiguous }) => !ambiguous);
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
