// Reads a log of fields by its evidence: docs/formats.md describes what it takes.

import { InputError } from '../../../core/input-error.js';
import { withoutPadding } from '../../../core/text/characters.js';
import type { ReadOptions } from '../../../core/text/records.js';
import type { Rereadable } from '../../../core/text/text-lines.js';
import { DOUBLING, FIBONACCI, parseMerge } from '../../rules/merge.js';
import { classicOn } from '../../rules/rules.js';
import type { Size } from '../../rules/size.js';
import type { StatedRules } from '../../rules/stated.js';
import { boardOfRanks } from '../../rules/tiles.js';
import { parseWalls } from '../../rules/walls.js';
import type { Columns } from '../form.js';
import { type FoundGame, foundGame, type Note } from '../found-game.js';
import type { Move, Session } from '../session.js';
import { auditGuesses, auditKeys, auditScores, Placings } from './audit.js';
import type { Clock } from './clock.js';
import type { Notation } from './fields.js';
import { type Layout, layoutOf } from './layout.js';
import { type LoggedGame, looksLikeStart, ranksIn } from './logged-game.js';
import { findMarks, type Marks } from './marks.js';
import { turnsOf } from './moves.js';
import type { LogRecord } from './record.js';
import { splitGames } from './split.js';
import { rulesInHead, rulesInRecord } from './stated.js';
import { bestSyntax } from './syntax.js';

export interface LogOptions extends ReadOptions {
  columns?: Columns;
  size?: Size;
  exponents?: boolean;
  /** They override those that the log states in a comment. */
  rules?: StatedRules;
}

export function* readLog(lines: Rereadable, head: string, options: LogOptions): Generator<FoundGame, void> {
  const { walls, ...rules } = rulesInHead(head, options.rules);
  const notations = notationsFor({ ...options, rules: { ...rules, walls } });
  const { syntax, sample, trials } = bestSyntax(lines, head, notations, options.columns);
  const layout = layoutOf(sample, trials);
  const { marksOf, clock } = findMarks(sample, layout);
  const placings = new Placings();
  const onSkipped = ({ line, text }: LogRecord): void => options.onTitle?.({ line, text: withoutPadding(text) });
  let games = 0;
  for (const game of splitGames(syntax.cut(lines.last()), layout, marksOf, onSkipped)) {
    games++;
    yield foundGame(game, () => sessionOf(game, layout, rulesInRecord(game.first, rules), clock, placings));
  }
  if (games === 0) throw new InputError('the log holds no field with a tile on it', 1);
}

function notationsFor({ size, exponents, rules = {} }: LogOptions): Notation[] {
  const walls = parseWalls(rules.walls ?? '');
  const merges = rules.merge === undefined ? [DOUBLING, FIBONACCI] : [parseMerge(rules.merge)];
  return merges.flatMap((merge) => {
    const choices = exponents === undefined ? (merge === DOUBLING ? [false, true] : [false]) : [exponents];
    return choices.map((asRanks) => ({ merge, exponents: asRanks, size, walls }));
  });
}

function sessionOf(game: LoggedGame<Marks>, layout: Layout, rules: StatedRules, clock: Clock, placings: Placings) {
  const { merge } = layout.notation;
  // An earlier gap is named before a later fault.
  const sound = game.entries.filter(({ line }) => line < (game.fault?.line ?? Infinity));
  if (game.fault && sound.length > 0) turnsOf({ ...game, entries: sound }, layout, rules.newTiles);
  if (game.fault) throw game.fault;
  const start = ranksIn(game.entries[0]);
  if (game.entries.length === 1 && game.undos === 0 && !looksLikeStart(start))
    throw new InputError('this is one field of a game under way; a log needs the field after every move', game.line);

  const { size, turns } = turnsOf(game, layout, rules.newTiles);
  if (turns.length === 0 && layout.size && start.length !== layout.size.rows * layout.size.columns)
    throw new InputError('this field has another size than the others, and no move; it may be cut off', game.line);
  if (turns.length === 0 && game.sizes.length > 1 && size.rows !== size.columns && !layout.size)
    throw new InputError(`a field of ${start.length} cells is not square, so give its --size, such as 4x5`, game.line);
  const { durations, notes: timeNotes } = clock.durationsOf(game.entries);
  const moves = turns.map(({ ways: [{ key, tiles }, other] }, at) => {
    const move: Move = { key, tile: tiles[0] };
    if (tiles.length > 1) move.moreTiles = tiles.slice(1);
    if (other) move.ambiguous = true;
    if (durations[at] !== undefined) move.ms = durations[at];
    return move;
  });
  const { startScore, notes: scoreNotes } = auditScores(game, turns, merge);
  const session: Session = { board: boardOfRanks(start, { ...classicOn(size), merge }), moves };
  session.rules = merge === DOUBLING ? rules : { ...rules, merge: merge.name };
  if (startScore > 0) session.startScore = startScore;
  if (game.undos > 0) session.undos = game.undos;
  const notes: Note[] = [
    ...scoreNotes,
    ...auditKeys(game, turns),
    ...auditGuesses(game, turns),
    ...placings.audit(turns, size),
  ];
  return { session, notes: [...notes, ...timeNotes] };
}
