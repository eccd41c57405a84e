import type { Command } from 'commander';
import { type Replay, replay, replayOf, type Step, trace } from '../../2048/replay/replay.js';
import { BOT_SETTINGS } from '../../2048/rules/settings.js';
import { pathsOrStandardInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { addRecordingFlags, RECORDING_FORMS, type RecordingFlags, withRecording } from './recordings.js';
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
    .option('--json', 'print the score, moves, top tile and field as JSON')
    .option('--trace', 'show the field after each move')
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  for (const path of pathsOrStandardInput(paths)) {
    const result = withRecording(path, flags, (input, options) =>
      flags.trace ? printSteps(trace(input, options), flags) : replay(input, options),
    );
    if (flags.json) printJson(result);
    else print(`${result.score}\n`);
  }
}

function printSteps(steps: Iterable<Step>, flags: Flags): Replay {
  let last!: Step;
  for (last of steps) {
    if (flags.json) printJson(last);
    else print(drawStep(last));
  }
  return replayOf(last.position);
}
