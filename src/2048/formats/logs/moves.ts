// Works out a game's moves from its fields, under rules that stay the same from the first to the last.

import { InputError } from '../../../core/input-error.js';
import { sum } from '../../../core/lists.js';
import { counted } from '../../../core/wording.js';
import type { Size } from '../../rules/size.js';
import { EMPTY } from '../../rules/tiles.js';
import type { Layout } from './layout.js';
import { type Entry, type LoggedGame, ranksIn } from './logged-game.js';
import type { Marks } from './marks.js';
import { type Step, stepsBetween } from './steps.js';

/** Two fields that follow each other. */
export interface Turn {
  before: Entry<Marks>;
  after: Entry<Marks>;
  /** The ranks of `after`. */
  ranks: Uint8Array;
  /** What the log says that the move scored, or NaN. */
  loggedPoints: number;
  /** The steps that may lead there, the likeliest first. */
  ways: Step[];
}

interface SpawnRule {
  newTiles: number;
  /** Whether a key that moves nothing brings them too. */
  afterBlockedKey: boolean;
}

/** If more than this share of a game's logged keys is wrong, none of them settles a move. */
const FEW_WRONG_KEYS = 0.1;

/** Throws at the first step that no move explains. */
export function turnsOf(game: LoggedGame<Marks>, layout: Layout, newTiles?: number): { size: Size; turns: Turn[] } {
  const { size, turns } = bestSize(game, layout);
  const rules = likeliestRules(turns, game.idleKeyLine === undefined, newTiles);
  for (const [at, turn] of turns.entries()) {
    const ways = turn.ways.filter((way) => rules.some((rule) => follows(way, turn, rule)));
    if (ways.length === 0) {
      const { before, after } = turn;
      const origin = before.line < after.line ? `of line ${before.line}` : `after ${counted(at, 'move')}`;
      const isBackward = stepsBetween(turn.ranks, ranksIn(before), size, layout.notation.merge).length > 0;
      const cause = whyNoMove(turn, rules[0], isBackward && at === 0);
      throw new InputError(`no move leads here from the field ${origin}: ${cause}`, after.line);
    }
    // The way that scores most has the smallest new tiles, which are the likeliest.
    turn.ways = ways.sort(
      (one, other) =>
        Number(follows(other, turn, rules[0])) - Number(follows(one, turn, rules[0])) ||
        other.points - one.points ||
        Number(one.isBlocked) - Number(other.isBlocked),
    );
  }
  const trustsKeys = turns.filter(hasWrongKey).length <= FEW_WRONG_KEYS * turns.length;
  for (const turn of turns) {
    if (trustsKeys) narrow(turn, ({ key }) => key === turn.after.key);
    narrow(turn, ({ points }) => points === turn.loggedPoints);
  }
  return { size, turns };
}

export function hasWrongKey({ after, ways }: Turn): boolean {
  return after.key !== undefined && !ways.some(({ key }) => key === after.key);
}

/** Cells in one run may fit several sizes, of which the moves fit one. */
function bestSize({ entries, sizes }: LoggedGame<Marks>, layout: Layout): { size: Size; turns: Turn[] } {
  const fields = entries.map(ranksIn);
  const isUsual = (size: Size): number =>
    Number(size.rows === layout.size?.rows && size.columns === layout.size.columns);
  let best = { size: sizes[0], turns: [] as Turn[], gaps: Infinity };
  for (const size of sizes.toSorted((one, other) => isUsual(other) - isUsual(one))) {
    const turns = entries.slice(1).map((after, at) => {
      const [before, ranks] = [entries[at], fields[at + 1]];
      const loggedPoints = after.points ?? (after.score ?? NaN) - (before.score ?? NaN);
      return { before, after, ranks, loggedPoints, ways: stepsBetween(fields[at], ranks, size, layout.notation.merge) };
    });
    const gaps = turns.filter(({ ways }) => ways.length === 0).length;
    if (gaps < best.gaps) best = { size, turns, gaps };
    if (gaps === 0) break;
  }
  return best;
}

/** The rule that explains most steps, and agrees best with the log's keys and scores. A short game may leave several. */
function likeliestRules(turns: Turn[], mayFollowBlockedKey: boolean, given?: number): SpawnRule[] {
  const counts = new Set([1]);
  for (const { ways } of turns) for (const { tiles } of ways) counts.add(tiles.length || 1);
  const rated = (mayFollowBlockedKey ? [false, true] : [false]).flatMap((afterBlockedKey) =>
    (given ? [given] : [...counts])
      .sort((one, other) => one - other)
      .map((newTiles) => {
        const rule = { newTiles, afterBlockedKey };
        const ratings = turns.map((turn) =>
          Math.max(0, ...turn.ways.map((way) => ratingOf(way, turn, rule, turns.length))),
        );
        return { rule, rating: sum(ratings) };
      }),
  );
  const most = Math.max(...rated.map(({ rating }) => rating));
  const tied = rated.filter(({ rating }) => rating === most).map(({ rule }) => rule);
  const isWhole = (rule: SpawnRule): boolean =>
    turns.every((turn) => turn.ways.some((way) => follows(way, turn, rule)));
  return tied.filter((rule, at) => at === 0 || (rule.afterBlockedKey === tied[0].afterBlockedKey && isWhole(rule)));
}

/** To explain one more step counts for more than all the keys and scores together. */
function ratingOf(way: Step, turn: Turn, rule: SpawnRule, turns: number): number {
  if (!follows(way, turn, rule)) return 0;
  return 2 * turns + 1 + Number(way.key === turn.after.key) + Number(way.points === turn.loggedPoints);
}

/** Fewer tiles appear only where the field fills up. */
function follows({ tiles: { length }, isBlocked }: Step, { ranks }: Turn, rule: SpawnRule): boolean {
  if (length === 0 || (isBlocked && !rule.afterBlockedKey)) return false;
  return length === rule.newTiles || (length < rule.newTiles && !ranks.includes(EMPTY));
}

function narrow(turn: Turn, agrees: (way: Step) => boolean): void {
  if (turn.ways.length > 1 && turn.ways.some(agrees)) turn.ways = turn.ways.filter(agrees);
}

function whyNoMove({ before, after, ways }: Turn, { newTiles }: SpawnRule, isBackward: boolean): string {
  const [way] = ways.toSorted((one, other) => one.tiles.length - other.tiles.length);
  if (way?.tiles.length === 0) return 'the tiles slid, but no new one appeared; log each field after its new tiles';
  if (way?.isBlocked && way.tiles.length === newTiles)
    return 'a tile appeared, but none moved, while other blocked keys bring none; a field is missing (a gap)';
  if (way)
    return `it would take ${counted(way.tiles.length, 'new tile')}, where this game's moves bring ${newTiles}; a field is missing (a gap)`;
  if (after.sum >= before.sum) return 'a field is missing between them (a gap), or one of the two is wrong';
  if (isBackward) return 'the log runs backward; put its oldest field first';
  return 'the game went back to a field that the log lacks (a gap), or another game begins without its start';
}
