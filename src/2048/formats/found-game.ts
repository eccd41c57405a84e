// What the readers of logs and of apps' files give for each game. It is plain data, since they may be bundled apart.

import { InputError } from '../../core/input-error.js';
import type { Session } from './session.js';

/** Something that a user should know of a game. Only the first of each kind in a file is shown. */
export interface Note {
  kind: string;
  line: number;
  text: string;
}

/** The id and the tester are as the file writes them, and empty if it does not say. */
interface Origin {
  line: number;
  game?: string;
  tester?: string;
}

export type FoundGame<Game = Session> = Origin &
  ({ session: Game; notes?: Note[] } | { fault: string; faultLine?: number });

/** A damaged game does not end the reading, since the other games of its file may be sound. */
export function foundGame({ line, game, tester }: Origin, read: () => { session: Session; notes?: Note[] }): FoundGame {
  try {
    return { line, game, tester, ...read() };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { line, game, tester, fault: error.message, faultLine: error.line };
  }
}
