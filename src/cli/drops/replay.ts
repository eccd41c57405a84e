import { type Command, Option } from 'commander';
import { makeAnswer } from '../../drops/formats/cases.js';
import { finalFields, replay, type Step, trace } from '../../drops/replay/replay.js';
import { RULE_SETS, type RuleSet } from '../../drops/rules.js';
import { pathsOrStandardInput, withInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { createStepDrawer } from './trace-text.js';

interface Flags {
  json?: boolean;
  trace?: boolean;
  rules?: RuleSet;
}

export const example = 'tilelab drops replay cases.in --rules arcade --trace';

export function define(command: Command): void {
  command
    .description('print the tank and the field after each recorded case')
    .argument('[FILE...]', 'files of cases; none or - reads standard input')
    .option('--json', 'print the tank and the field as JSON, a line for each case')
    .option('--trace', 'show the field after each click and tick')
    .addOption(
      new Option('--rules <RULES>', 'the rule set; unless given, that of a "# rules" comment, or judge').choices(
        RULE_SETS,
      ),
    )
    .action(run);
}

function run(paths: string[], flags: Flags): void {
  let answers = 0;
  const separate = (): void => {
    if (answers++ > 0) print('\n');
  };
  for (const path of pathsOrStandardInput(paths)) {
    withInput(path, (input, readOptions) => {
      const options = { ...readOptions, rules: flags.rules };
      if (flags.trace && flags.json) printStepsAsJson(trace(input, options));
      else if (flags.trace) printSteps(trace(input, options), separate);
      else if (flags.json) for (const answer of replay(input, options)) printJson(answer);
      else {
        for (const field of finalFields(input, options)) {
          separate();
          print(`${field.tank}\n`);
          print(field.digits());
        }
      }
    });
  }
}

function printSteps(steps: Iterable<Step>, separate: () => void): void {
  const draw = createStepDrawer();
  for (const step of steps) {
    if (step.kind === 'start') separate();
    print(step.kind === 'end' ? makeAnswer(step.state) : draw(step));
  }
}

function printStepsAsJson(steps: Iterable<Step>): void {
  for (const step of steps) printJson(step.kind === 'end' ? { tank: step.state.tank, board: step.state.board } : step);
}
