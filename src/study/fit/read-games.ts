import { nameOf, parseGames, type RecordingOptions } from '../../2048/formats/recordings/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { overridden } from '../../2048/rules/stated.js';
import { blaming, InputError } from '../../core/input-error.js';
import { groupedBy } from '../../core/lists.js';
import type { Input } from '../../core/text/chunks.js';
import type { FitSettings } from './fit.js';
import type { Playtest } from './playtests.js';

/** A damaged game is left out, with a line in `notes`. If no game is sound, the first error is thrown. */
export function* readGames(
  inputs: readonly (Input | Session)[],
  settings: FitSettings,
  notes: string[],
): Generator<void, Playtest[]> {
  if (!Array.isArray(inputs) || inputs.length === 0) throw new InputError('a fit needs a list of at least one game');
  const { names = [], boardColumns, size, exponents } = settings;
  // The odds and the new tiles are held against the games later, in rule-sets.ts.
  const { spawn: _spawn, newTiles: _newTiles, ...rules } = overridden(undefined, settings);
  const games: Playtest[] = [];
  const errors: InputError[] = [];
  for (const [at, input] of inputs.entries()) {
    const name = names[at] ?? `game ${at + 1}`;
    const onNote = (note: string, line?: number): void => void notes.push(`${name}${line ? `:${line}` : ''}: ${note}`);
    const onDamaged = ({ message, line }: InputError): void => {
      errors.push(new InputError(`${name}: ${message}`, line));
      onNote(`${message}; the game is left out`, line);
    };
    const options = { ...rules, boardColumns, size, exponents, onNote, onDamaged };
    for (const game of blaming(`${name}: `, () => soundGamesIn(input, name, options))) games.push(game);
    yield;
  }
  if (games.length === 0) throw errors[0];
  return groupedBy(games, identityOf).map((copies) => copies.reduce(furtherOf));
}

/** A playtest's game may be in several files, as when a tester hands in a file twice. Other logs' ids mean too little. */
function identityOf(game: Playtest): unknown {
  return game.seed === undefined ? game : JSON.stringify([game.game, game.seed]);
}

function furtherOf(one: Playtest, other: Playtest): Playtest {
  return ((other.undos ?? 0) - (one.undos ?? 0) || other.moves.length - one.moves.length) > 0 ? other : one;
}

/** A file that goes wrong at some line counts as a damaged game too. */
export function soundGamesIn(
  input: Input | Session,
  fileName: string,
  options: RecordingOptions & Required<Pick<RecordingOptions, 'onDamaged'>>,
): Playtest[] {
  const games: Playtest[] = [];
  let count = 0;
  const onDamaged = (error: InputError): void => options.onDamaged(error, ++count);
  try {
    for (const game of parseGames(input, { ...options, onDamaged }))
      games.push({ ...game, name: `${fileName}, ${nameOf(game, ++count)}` });
  } catch (error) {
    if (!(error instanceof InputError) || error.line === undefined) throw error;
    onDamaged(error);
  }
  return count === 1 ? games.map((game) => ({ ...game, name: fileName })) : games;
}
