import { type Command, Option } from 'commander';
import { MAX_CLEAR_BONUS, parseBonus } from '../../drops/bonus.js';
import { MAX_BURST, MAX_TANK } from '../../drops/game.js';
import { RULE_SETS } from '../../drops/rules.js';
import { BONUS_DEFAULTS } from '../../drops/settings.js';
import { checkedFlag, wholeFlag } from '../shell/flags.js';

/** The flags that the verbs on boards share. They stay undefined unless given, so a board's own settings can apply. */
export function addSettingsFlags(command: Command, usualTank = '10 for arcade, 1000 for judge'): Command {
  command
    .addOption(new Option('--rules <RULES>', 'the rule set; arcade unless given').choices(RULE_SETS))
    .option('--burst <K>', 'the size at which a blob bursts (default: 5)', wholeFlag(1, MAX_BURST))
    .option('--tank <M>', `drops at the start (default: ${usualTank})`, wholeFlag(0, MAX_TANK));
  return addBonusFlags(command);
}

export function addBonusFlags(command: Command): Command {
  return command
    .option(
      '--bonus <LIST>',
      `arcade rules: the bursts in one chain at which the tank gains a drop; "..." repeats the last step, and "none" gives no drop (default: ${BONUS_DEFAULTS.bonus})`,
      checkedFlag((bonus) => parseBonus({ bonus })),
    )
    .option(
      '--clear-bonus <N>',
      `arcade rules: the drops gained for clearing the field (default: ${BONUS_DEFAULTS.clearBonus})`,
      wholeFlag(0, MAX_CLEAR_BONUS),
    );
}
