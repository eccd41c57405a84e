import type { Command } from 'commander';
import { gamesIn, type RecordedGame } from '../../2048/formats/recordings/recording.js';
import { answerOf, type Replay, replayOf, type Step, stepsOf } from '../../2048/replay/replay.js';
import { BOT_SETTINGS } from '../../2048/rules/settings.js';
import { pathsOrStandardInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { addRecordingFlags, gameOption, RECORDING_FORMS, type RecordingFlags, withRecording } from './recordings.js';
import { addStatedFlags } from './setting-flags.js';
import { drawStep } from './trace-text.js';

interface Flags extends RecordingFlags {
  json?: boolean;
  trace?: boolean;
}

export const example = 'tilelab 2048 replay game.in --trace';

export function define(command: Command): void {
  command
    .description('print the final score of each recorded game')
    .argument('[FILE...]', `each ${RECORDING_FORMS}; none or - reads standard input`);
  addStatedFlags(addRecordingFlags(command), BOT_SETTINGS)
    .addOption(gameOption())
    .option('--json', 'print the score, moves, top tile and field as JSON')
    .option('--trace', 'show the field after each move')
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  for (const path of pathsOrStandardInput(paths)) {
    withRecording(path, flags, (input, options) => {
      for (const game of gamesIn(input, options)) {
        const result = flags.trace ? printSteps(game, flags) : replayOf(game);
        if (flags.json) printJson(result);
        else print(`${result.score}\n`);
      }
    });
  }
}

function printSteps(game: RecordedGame, flags: Flags): Replay {
  let last!: Step;
  for (last of stepsOf(game)) {
    if (flags.json) printJson(last);
    else print(drawStep(last));
  }
  return answerOf(game, last.position);
}
