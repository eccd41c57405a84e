import { parseSession } from '../../2048/formats/recording.js';
import type { Session } from '../../2048/formats/session.js';
import { InputError } from '../../core/input-error.js';
import type { Input } from '../../core/text/chunks.js';
import type { FitSettings } from './fit.js';
import type { Playtest } from './playtests.js';

export function* readGames(
  sessions: readonly (Input | Session)[],
  { names = [], boardColumns, size, exponents }: FitSettings,
): Generator<void, Playtest[]> {
  if (!Array.isArray(sessions) || sessions.length === 0)
    throw new InputError('a fit needs a list of at least one game');
  const games: Playtest[] = [];
  for (const session of sessions) {
    const name = names[games.length] ?? `game ${games.length + 1}`;
    try {
      games.push({ ...parseSession(session, { boardColumns, size, exponents }), name });
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${name}: ${error.message}`, error.line) : error;
    }
    yield;
  }
  return games;
}
