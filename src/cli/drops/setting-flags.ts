import { type Command, Option } from 'commander';
import { MAX_BURST, MAX_TANK } from '../../drops/game.js';
import { RULE_SETS } from '../../drops/rules.js';
import { wholeFlag } from '../shell/flags.js';

/** The flags that the verbs on boards share. They stay undefined unless given, so a board's own settings can apply. */
export function addSettingsFlags(command: Command, usualTank = '10 for arcade, 1000 for judge'): Command {
  return command
    .addOption(new Option('--rules <RULES>', 'the rule set; arcade unless given').choices(RULE_SETS))
    .option('--burst <K>', 'the size at which a blob bursts (default: 5)', wholeFlag(1, MAX_BURST))
    .option('--tank <M>', `drops at the start (default: ${usualTank})`, wholeFlag(0, MAX_TANK));
}
