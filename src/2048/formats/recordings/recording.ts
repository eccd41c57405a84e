// Reads recorded games in any form, which is detected from the first lines. docs/formats.md describes the forms.

import { checkOptions, checkWhole, InputError } from '../../../core/input-error.js';
import { type Memory, withMemories } from '../../../core/kernel.js';
import type { Input } from '../../../core/text/chunks.js';
import { peek } from '../../../core/text/head.js';
import { type ReadOptions, RecordReader } from '../../../core/text/records.js';
import { counted, printableName } from '../../../core/wording.js';
import { parseSize } from '../../rules/size.js';
import { overridden, type StatedRules } from '../../rules/stated.js';
import { ENOUGH_HEAD, formOf, parseColumns } from '../form.js';
import type { FoundGame } from '../found-game.js';
import type { Session } from '../session.js';
import { type PlayerSteps, playSession, type SessionPlayer } from '../session-player.js';
import { SessionReader } from '../session-reader.js';
import { readOutsideForm } from './outside-forms.js';

/** How to read a board log, where its fields leave that open. The other forms need none of these. */
export interface BoardLogOptions {
  /** The columns of a table that hold the field, counted from 1, such as `'3-18'`. */
  boardColumns?: number | string;
  /** The size of a field whose cells are listed in one run, such as `'4x5'`. */
  size?: number | string;
  /** Whether a cell holds 1 for the tile 2, 11 for 2048. */
  exponents?: boolean;
}

/** The rules among these override those that the recording states. */
export interface RecordingOptions extends ReadOptions, BoardLogOptions, StatedRules {
  /** Which of the file's games to read, from 1. */
  game?: number;
  /** Called where a log disagrees with its own moves, or leaves something open. */
  onNote?: (note: string, line: number) => void;
  /** If given, a damaged game is left out, and this gets its error and its number. Otherwise the error is thrown. */
  onDamaged?: (error: InputError, game: number) => void;
}

/** A session's text is played while it is read, since it may be of any length. */
export type RecordedGame = Session | SessionReader;

/** A list of games that is longer than this is cut short. */
const LISTED_GAMES = 30;
const memories: Memory[] = [];

/** Reads a whole recorded game into memory, and checks that every move is legal. */
export function parseSession(input: Input | Session, options?: RecordingOptions): Session {
  const [session] = Array.from(onlyGameIn(input, options), sessionOf);
  return session;
}

/** The same for each game of a file. */
export function* parseGames(input: Input | Session, options?: RecordingOptions): Generator<Session, void> {
  for (const game of gamesIn(input, options)) yield sessionOf(game);
}

/** Yields before the first move, and again after every `stride` moves or sooner. */
export function* progressOf(game: RecordedGame, stride: number): PlayerSteps {
  if (!(game instanceof SessionReader)) return yield* playSession(game);
  do yield game;
  while (game.playMoves(stride));
}

/** Plays a game through in one call, so that all such games can share a WebAssembly memory. */
export function playWhole(game: RecordedGame, stride: number, onStep?: (player: SessionPlayer) => void): SessionPlayer {
  return withMemories(memories, () => {
    let player!: SessionPlayer;
    for (player of progressOf(game, stride)) onStep?.(player);
    return player;
  });
}

/** What a recording says of a game besides its moves. */
export function detailsOf(recorded: RecordedGame): Omit<Session, 'board' | 'moves' | 'rules'> {
  if (recorded instanceof SessionReader) return {};
  const { startScore, undos, game, tester, ending, level, seed } = recorded;
  for (const count of [startScore, undos])
    checkWhole(count ?? 0, 'startScore and undos each', 0, Number.MAX_SAFE_INTEGER);
  return {
    ...(startScore && { startScore }),
    ...(undos && { undos }),
    ...(typeof game === 'number' ? { game } : game && { game: String(game) }),
    ...(tester && { tester: String(tester) }),
    ...(ending && { ending }),
    ...(level && { level: checkWhole(level, 'the level', 1, Number.MAX_SAFE_INTEGER) }),
    ...(seed !== undefined && { seed }),
  };
}

/** Each game must be played before the next is asked for. */
export function* gamesIn(input: Input | Session, given?: RecordingOptions): Generator<RecordedGame, void> {
  const options = checkOptions(given);
  const wanted =
    options.game === undefined ? undefined : checkWhole(options.game, 'the game', 1, Number.MAX_SAFE_INTEGER);
  const told = new Set<string>();
  let count = 0;
  for (const found of foundGamesIn(input, options)) {
    if (++count < (wanted ?? 0)) continue;
    if ('fault' in found) {
      const isNamed = count > 1 || found.game;
      const error = new InputError((isNamed ? `${nameOf(found, count)}: ` : '') + found.fault, found.faultLine);
      if (!options.onDamaged || wanted) throw error;
      options.onDamaged(error, count);
    } else yield opened(found, told, options);
    if (wanted) return;
  }
  if (wanted) throw new InputError(`there is no game ${wanted}: the file holds ${counted(count, 'game')}`);
}

/** As `gamesIn`, for a caller that takes one game. Without the option `game`, a file of several is refused with a list. */
export function* onlyGameIn(input: Input | Session, given?: RecordingOptions): Generator<RecordedGame, void> {
  const options = checkOptions(given);
  if (options.game !== undefined) return yield* gamesIn(input, options);
  const listed: FoundGame<RecordedGame>[] = [];
  let count = 0;
  for (const found of foundGamesIn(input, options)) {
    if ('session' in found && found.session instanceof SessionReader) return yield found.session;
    if (++count <= LISTED_GAMES) listed.push(found);
  }
  const [first] = listed;
  if (count === 1 && 'fault' in first) throw new InputError(first.fault, first.faultLine);
  if (count === 1 && 'session' in first) return yield opened(first, new Set(), options);
  const lines = listed.map((found, at) => {
    const state =
      'fault' in found
        ? `damaged at line ${found.faultLine}`
        : counted((found.session as Session).moves.length, 'move');
    return `\n  ${nameOf(found, at + 1)}, from line ${found.line}: ${state}`;
  });
  const rest = count > LISTED_GAMES ? `\n  and ${count - LISTED_GAMES} more` : '';
  throw new InputError(`the file holds ${count} games; choose one with --game N, from 1${lines.join('')}${rest}`);
}

/** Such as `game 2 (id 17, by t1)`. */
export function nameOf({ game, tester }: Pick<Session, 'game' | 'tester'>, number: number): string {
  const parts = [game && String(game) !== String(number) && `id ${game}`, tester && `by ${tester}`].filter(Boolean);
  return `game ${number}${parts.length > 0 ? ` (${printableName(parts.join(', ').slice(0, 100))})` : ''}`;
}

function* foundGamesIn(input: Input | Session, options: RecordingOptions): Generator<FoundGame<RecordedGame>, void> {
  if (typeof input === 'object' && input !== null && 'board' in input) return yield { line: 1, session: input };
  const { onTitle, boardColumns, size: sizeGiven, exponents } = options;
  const columns = boardColumns === undefined ? undefined : parseColumns(String(boardColumns));
  const size = sizeGiven === undefined ? undefined : parseSize(String(sizeGiven));
  const text = peek(input, ENOUGH_HEAD);
  try {
    const form = formOf(text.head);
    if (form === 'session')
      yield { line: 1, session: new SessionReader(new RecordReader(text.pieces, { onTitle }), options) };
    else yield* readOutsideForm(form, text, { onTitle, columns, size, exponents, rules: overridden({}, options) });
  } finally {
    text.close();
  }
}

/** Passes on the notes of kinds that are not yet `told`. */
function opened(
  { session, game, tester, notes = [] }: Exclude<FoundGame<RecordedGame>, { fault: string }>,
  told: Set<string>,
  options: RecordingOptions,
): RecordedGame {
  for (const { kind, text, line } of notes) {
    if (!told.has(kind)) options.onNote?.(text, line);
    told.add(kind);
  }
  if (session instanceof SessionReader) return session;
  const id = game && /^(?:0|[1-9]\d{0,14})$/.test(game) ? Number(game) : game;
  return {
    ...session,
    ...(game && { game: id }),
    ...(tester && { tester }),
    rules: overridden(session.rules, options),
  };
}

function sessionOf(game: RecordedGame): Session {
  const parsed: Session = { board: [], moves: [] };
  playWhole(game, 1, (player) => {
    if (player.movesPlayed === 0) Object.assign(parsed, { board: player.position().board }, player.stated);
    else parsed.moves.push(player.lastMove());
  });
  return { ...parsed, ...detailsOf(game) };
}
