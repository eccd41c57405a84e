import type { Command } from 'commander';
import { makeSession } from '../../2048/formats/session.js';
import { BOT_SETTINGS } from '../../2048/rules/settings.js';
import { counted } from '../../core/wording.js';
import { print, tell } from '../shell/output.js';
import { addRecordingFlags, gameOption, RECORDING_FORMS, type RecordingFlags, readRecording } from './recordings.js';
import { addStatedFlags } from './setting-flags.js';

interface Flags extends RecordingFlags {
  json?: boolean;
}

export const example = 'tilelab 2048 convert playtest.csv --game 2 > playtest.in';

export function define(command: Command): void {
  command
    .description('print a recorded game as a session')
    .argument('[FILE]', `${RECORDING_FORMS}; none or - reads standard input`, '-');
  addStatedFlags(addRecordingFlags(command), BOT_SETTINGS)
    .addOption(gameOption())
    .option('--json', 'print the field and the moves as JSON, with their times')
    .action(run);
}

function run(path: string, flags: Flags): void {
  const session = readRecording(path, flags);
  print(flags.json ? `${JSON.stringify(session)}\n` : makeSession(session));
  if (session.startScore && !flags.json)
    tell(
      `note: the game had ${counted(session.startScore, 'point')} before its first field, which a session cannot hold`,
    );
  const guessed = session.moves.filter(({ ambiguous }) => ambiguous).length;
  if (guessed > 0 && !flags.json)
    tell(
      `note: several keys explain ${counted(guessed, 'move')}, which a session cannot mark; give fit and review the log itself`,
    );
}
