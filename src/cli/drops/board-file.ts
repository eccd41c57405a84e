import { parseBoard } from '../../drops/formats/board.js';
import type { State } from '../../drops/rules.js';
import { type Settings, withDefaults } from '../../drops/settings.js';
import { withInput } from '../shell/inputs.js';

/** Reads the board of a verb, from standard input if there is no path. The flags override its own settings. */
export function readBoardFile(path: string | undefined, flags: Settings): State {
  // Flags that clash are refused first, so that the file is not blamed.
  withDefaults(flags);
  return withInput(path ?? '-', (input, options) => parseBoard(input, { ...options, ...flags }));
}
