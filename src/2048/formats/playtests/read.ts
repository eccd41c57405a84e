// Reads a playtest's file. The lines of its games lie among each other, and may repeat if files were joined.

import { blaming, InputError } from '../../../core/input-error.js';
import { CUT_OFF, type JsonValue, jsonValues, withoutTitles } from '../../../core/text/json-values.js';
import type { Line } from '../../../core/text/text-lines.js';
import { UNDO } from '../../playout/playthrough.js';
import { overridden } from '../../rules/stated.js';
import { type FoundGame, foundGame, type Note } from '../found-game.js';
import type { Session } from '../session.js';
import {
  addMoves,
  checkMoves,
  checkOpening,
  checkSameOpening,
  HEADING,
  type PlaytestGame,
  replayed,
  type Standing,
  standingOf,
  timedSessionOf,
} from './game.js';

/** A game, or a line that belongs to none. `standing` is as its furthest line gives it. */
export interface Gathered {
  line: number;
  id?: string;
  game?: PlaytestGame;
  standing?: Partial<Standing>;
  fault?: InputError;
}

export function isPlaytestLine(value: unknown): boolean {
  const { kind, game, from, keys } = Object(value);
  return kind === HEADING.kind || (typeof game === 'string' && typeof from === 'number' && typeof keys === 'string');
}

export function* readPlaytests(lines: Iterable<Line>, onTitle?: (title: Line) => void): Generator<FoundGame, void> {
  const all = gatherGames(withoutTitles(jsonValues(parted(lines), false), onTitle));
  // A collector that is writing, or was killed, may leave half a line, whose moves it has not acknowledged.
  const isCut = ({ fault }: Gathered): boolean => fault?.message === CUT_OFF;
  const cut = all.filter(isCut);
  const more = cut.length > 1 ? ` and ${cut.length - 1} more` : '';
  const text = `left out this line${more}, cut off in the middle`;
  const notes = cut.slice(0, 1).map(({ line }): Note => ({ kind: 'cut', line, text }));
  for (const gathered of all.filter((one) => !isCut(one))) {
    const { line, id, game } = gathered;
    yield foundGame({ line, game: id, tester: game?.tester }, () => ({ session: sessionOf(gathered), notes }));
  }
}

/** Joins the lines of each game, without replaying it. The games come in the order of their first lines. */
export function gatherGames(values: Iterable<JsonValue>): Gathered[] {
  const games = new Map<string | number, Gathered>();
  for (const { line, value, fault } of values) {
    const { game } = Object(value);
    const id = typeof game === 'string' ? game : undefined;
    const gathered = games.get(id ?? line) ?? { line, id };
    games.set(id ?? line, gathered);
    try {
      if (id === undefined) throw new InputError(fault ?? 'this line names no "game"');
      if (!gathered.fault) addLine(gathered, value as object);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      gathered.fault = new InputError(error.message, line);
    }
  }
  return [...games.values()];
}

/** Where files were joined after a line that was cut off, the next line begins in the middle of that one. */
function* parted(lines: Iterable<Line>): Generator<Line, void> {
  for (const { line, text } of lines)
    for (const part of text.split(/(?=\{"(?:format|game)":)/)) yield { line, text: part };
}

function addLine(gathered: Gathered, value: object): void {
  if ('format' in value) {
    const opening = checkOpening(value);
    gathered.game ??= { ...opening, keys: '', ms: [] };
    checkSameOpening(gathered.game, opening);
  }
  const { game } = gathered;
  if (!game) throw new InputError('its first line, which has its rules, is missing');
  const before = game.keys.length;
  addMoves(game, checkMoves(value));
  if (game.keys.length > before) gathered.standing = value;
}

function sessionOf({ line, game, standing, fault }: Gathered): Session {
  if (fault || !game) throw fault;
  const { rules, level, seed, keys } = game;
  const played = blaming(line, () => replayed(game));
  const { score, ending } = standingOf(played);
  if ((standing?.score ?? score) !== score)
    throw new InputError(`its keys score ${score}, which is not the "score" of its last line`, line);
  return {
    ...timedSessionOf(game, played),
    // The board shows the walls. The odds are always stated, so that `fit` need not infer them.
    rules: overridden({ ...rules, walls: undefined, goal: rules.goal ?? undefined }),
    undos: keys.split(UNDO).length - 1,
    ending,
    level,
    seed,
  };
}
