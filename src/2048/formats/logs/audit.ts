// Holds a log's own scores and keys against its moves, so that developers can check their engine with it.

import { sum } from '../../../core/lists.js';
import { counted, grouped } from '../../../core/wording.js';
import type { MergeRule } from '../../rules/merge.js';
import type { Key } from '../../rules/move.js';
import { WALL_RANK } from '../../rules/offsets.js';
import { makeSize, type Size } from '../../rules/size.js';
import { EMPTY } from '../../rules/tiles.js';
import type { Note } from '../found-game.js';
import { type LoggedGame, looksLikeStart, ranksIn, smallTilesOn } from './logged-game.js';
import type { Marks } from './marks.js';
import { hasWrongKey, type Turn } from './moves.js';

const KEY_NAMES: Record<Key, string> = { L: 'left', R: 'right', U: 'up', D: 'down' };
/** Each gives the keys that were pressed for L, R, U and D. */
const MIXED_KEYS = {
  RLUD: 'left and right are swapped, or each row is written from the right',
  LRDU: 'up and down are swapped, or the rows are written from the bottom',
  RLDU: 'every key is mirrored',
  UDLR: 'rows and columns are swapped',
};

/** The points from before the log's first field, and what is wrong with its scores. */
export function auditScores(
  game: LoggedGame<Marks>,
  turns: Turn[],
  merge: MergeRule,
): { startScore: number; notes: Note[] } {
  const [first] = game.entries;
  const ranks = ranksIn(first);
  const notes: Note[] = [];
  const told = turns.filter(({ loggedPoints }) => !Number.isNaN(loggedPoints));
  const wrong = told.filter(({ ways, loggedPoints }) => ways[0].points !== loggedPoints);
  if (wrong.length > 0) {
    const [{ after, ways, loggedPoints }] = wrong;
    const text = `the log gives this move ${counted(loggedPoints, 'point')}, and the rules ${ways[0].points}`;
    notes.push({ kind: 'score', line: after.line, text: `${text}: ${whyOtherPoints(wrong, told)}` });
  }

  const total = sum(turns.map(({ ways }) => ways[0].points));
  const { finalScore, line } = game.entries.findLast((entry) => entry.finalScore) ?? first;
  const logged = first.score ?? first.points ?? (turns[0]?.after.score ?? NaN) - turns[0]?.ways[0].points;
  const claimed = Number.isNaN(logged) ? (finalScore ?? NaN) - total : logged;
  // Each tile was scored at most once for each rank that it has climbed.
  const most = sum(Array.from(ranks, (rank) => (rank === WALL_RANK ? 0 : merge.tileOf(rank) * (rank - 1))));
  const isUsed = claimed >= 0 && claimed <= most && 4 * wrong.length <= told.length;
  const startScore = isUsed ? claimed : 0;
  if (!isUsed && !looksLikeStart(ranks))
    notes.push({
      kind: 'start',
      line: first.line,
      text: 'the game is under way here, and its earlier points are not known',
    });
  else if (logged > most && wrong.length === 0) {
    const text = `the log's score begins at ${grouped(logged)}, more than this field can have brought; it is counted from 0`;
    notes.push({ kind: 'start', line: first.line, text });
  }
  if (finalScore && finalScore !== startScore + total && wrong.length === 0) {
    const text = `the log's final score is ${grouped(finalScore)}, and its moves give ${grouped(startScore + total)}`;
    notes.push({ kind: 'final', line, text: `${text}: fields are missing, or it scores by other rules` });
  }
  return { startScore, notes };
}

function whyOtherPoints(wrong: Turn[], told: Turn[]): string {
  const scoring = told.filter(({ ways, loggedPoints }) => ways[0].points > 0 || loggedPoints > 0);
  const factor = wrong[0].loggedPoints / wrong[0].ways[0].points;
  if (scoring.every(({ ways, loggedPoints }) => loggedPoints === factor * ways[0].points)) {
    if (factor === 0.5) return 'its scores are half the usual, as if a merge scored one of its two tiles';
    if (scoring.length > 1 && factor > 0) return `its scores are ${factor} times the usual`;
  }
  if (told.every(({ after }) => after.score === after.sum)) return 'its score is the sum of the tiles';
  if (4 * wrong.length <= scoring.length)
    return `${wrong.length} of ${counted(told.length, 'move')} differ, so a field may be missing, or the engine has a rare fault`;
  return 'it scores by other rules; a merge should score the tile that it makes';
}

export function auditKeys(game: LoggedGame<Marks>, turns: Turn[]): Note[] {
  const notes: Note[] = [];
  const told = turns.filter(({ after }) => after.key);
  const wrong = told.filter(hasWrongKey);
  if (wrong.length > 0) {
    const [{ after, ways }] = wrong;
    const [, mixed] =
      Object.entries(MIXED_KEYS).find(([keys]) =>
        told.every((turn) => turn.ways.some(({ key }) => keys['LRUD'.indexOf(key)] === turn.after.key)),
      ) ?? [];
    const cause =
      mixed ??
      `${wrong.length} of ${counted(told.length, 'key')} differ, so a key is logged wrongly or a field is missing`;
    const text = `the log's key is ${KEY_NAMES[after.key as Key]}, but the tiles moved ${KEY_NAMES[ways[0].key]}: ${cause}`;
    notes.push({ kind: 'key', line: after.line, text });
  }
  const [first, { line }] = [game.entries[0], game.entries[game.entries.length - 1]];
  // A column that is never blank has some key there even before the first move, so the field must show it too.
  const tiles = smallTilesOn(ranksIn(first), 3);
  if (first.key && (first.points || tiles > 2) && tiles < 7)
    notes.push({
      kind: 'first key',
      line: first.line,
      text: 'a key led to this field, but the one before it is missing; that move is not counted',
    });
  if (game.leftOver?.key)
    notes.push({
      kind: 'last key',
      line,
      text: 'a key follows this field, but not the field that it led to; that move is not counted',
    });
  return notes;
}

/** What the reader had to choose, where another choice gives another answer. */
export function auditGuesses({ doubtLine }: LoggedGame<Marks>, turns: Turn[]): Note[] {
  const notes: Note[] = [];
  const open = turns.find(({ ways }) => ways.some(({ points }) => points !== ways[0].points));
  if (open) {
    const points = [...new Set(open.ways.map((way) => way.points))];
    const text = `this move may have scored ${points.join(' or ')} points, and ${points[0]} are counted; log the key or the score to settle it`;
    notes.push({ kind: 'points', line: open.after.line, text });
  }
  const blocked = turns.filter(({ ways }) => ways[0].isBlocked);
  if (blocked.length === 1 && !blocked[0].after.key) {
    const text =
      'a tile appeared, but none moved; if a blocked key brings no tile in this game, a field is missing (a gap)';
    notes.push({ kind: 'blocked', line: blocked[0].after.line, text });
  }
  if (doubtLine !== undefined) {
    const text = 'this field may be an undo or a new game with the same start, and was taken for the likelier';
    notes.push({ kind: 'restart', line: doubtLine, text });
  }
  return notes;
}

/** Counts where new tiles appear, over all the games of a log. */
export class Placings {
  private readonly bySize = new Map<string, { seen: Float64Array; expected: Float64Array; line: number }>();

  /** Adds a game, and says if the tiles so far are far from evenly placed. */
  audit(turns: Turn[], size: Size): Note[] {
    if (turns.length === 0) return [];
    const cells = size.rows * size.columns;
    const counts = this.bySize.get(makeSize(size)) ?? {
      seen: new Float64Array(cells),
      expected: new Float64Array(cells),
      line: turns[0].after.line,
    };
    this.bySize.set(makeSize(size), counts);
    const { seen, expected, line } = counts;
    for (const { ranks, ways } of turns) {
      const placed = ways[0].tiles.map(({ row, column }) => row * size.columns + column);
      const free = [...placed];
      for (let cell = 0; cell < cells; cell++) if (ranks[cell] === EMPTY) free.push(cell);
      for (const cell of placed) seen[cell]++;
      for (const cell of free) expected[cell] += placed.length / free.length;
    }
    // This is the G-test. An even game passes its first limit about once in a million, and the second asks for a large effect.
    const parts = Array.from(seen, (count, cell) => (count ? count * Math.log(count / expected[cell]) : 0));
    const tiles = sum([...seen]);
    if (2 * sum(parts) < Math.max(1.25 * cells + 9 * Math.sqrt(cells) + 10, 0.05 * tiles)) return [];
    const surprises = parts.map((part, cell) => part - seen[cell] + expected[cell]);
    const cell = surprises.indexOf(surprises.reduce((one, other) => Math.max(one, other)));
    const place = `row ${Math.floor(cell / size.columns) + 1}, column ${(cell % size.columns) + 1}`;
    const text = `new tiles are far from evenly placed: ${place} got ${seen[cell]} of ${tiles}, where about ${grouped(expected[cell])} are due`;
    return [{ kind: 'placing', line, text: `${text}; each empty cell should be equally likely` }];
  }
}
