import { type Command, Option } from 'commander';
import { finalFields, replay, type Step, trace } from '../../drops/replay/replay.js';
import { RULE_SETS, type RuleSet } from '../../drops/rules.js';
import { pathsOrStandardInput, withInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { describeTrace } from './trace-text.js';

interface Flags {
  json?: boolean;
  trace?: boolean;
  rules?: RuleSet;
}

export const example = 'tilelab drops replay cases.in --rules arcade --trace';

export function define(command: Command): void {
  const rules = new Option('--rules <RULES>', 'the rule set; unless given, that of a "# rules" comment, or judge');
  command
    .description('print the tank and the field after each recorded case')
    .argument('[FILE...]', 'files of cases; none or - reads standard input')
    .option('--json', 'print the tank and the field as JSON, a line for each case')
    .option('--trace', 'show the field after each click and tick')
    .addOption(rules.choices(RULE_SETS))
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
      else if (flags.trace) for (const text of describeTrace(trace(input, options), separate)) print(text);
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

function printStepsAsJson(steps: Iterable<Step>): void {
  for (const step of steps) printJson(step.kind === 'end' ? { tank: step.state.tank, board: step.state.board } : step);
}
