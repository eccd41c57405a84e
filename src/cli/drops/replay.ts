import { type Command, Option } from 'commander';
import { rulesOfCase } from '../../drops/formats/rules-comment.js';
import { finalFields, replay, type Step, trace } from '../../drops/replay/replay.js';
import { RULE_SETS } from '../../drops/rules.js';
import type { RuleSettings } from '../../drops/settings.js';
import { pathsOrStandardInput, withInput } from '../shell/inputs.js';
import { print, printJson } from '../shell/output.js';
import { addBonusFlags } from './setting-flags.js';
import { describeTrace } from './trace-text.js';

interface Flags extends RuleSettings {
  json?: boolean;
  trace?: boolean;
}

export const example = 'tilelab drops replay cases.in --rules arcade --trace';

export function define(command: Command): void {
  const rules = new Option(
    '--rules <RULES>',
    'the rule set; unless given, that of a "# rules" comment, or judge, or arcade with a bonus',
  );
  command
    .description('print the tank and the field after each recorded case')
    .argument('[FILE...]', 'files of cases; none or - reads standard input')
    .option('--json', 'print the tank and the field as JSON, a line for each case')
    .option('--trace', 'show the field after each click and tick')
    .addOption(rules.choices(RULE_SETS));
  addBonusFlags(command).action(run);
}

function run(paths: string[], flags: Flags): void {
  const { rules, bonus, clearBonus } = flags;
  // Flags that clash are refused here, so that no file is blamed.
  rulesOfCase(flags, {});
  let answers = 0;
  const separate = (): void => {
    if (answers++ > 0) print('\n');
  };
  for (const path of pathsOrStandardInput(paths)) {
    withInput(path, (input, readOptions) => {
      const options = { ...readOptions, rules, bonus, clearBonus };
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
