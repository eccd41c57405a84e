import type { CheckedBot } from '../bots/table.js';
import { fitsLanes, LanePlayout, suitsLanes } from '../engine/lanes/lanes.js';
import { fitsMiddle, MiddlePlayout } from '../engine/middle/middle.js';
import type { Playout } from '../engine/outcomes.js';
import type { Rules } from '../rules/rules.js';
import { BatchPlayout } from './batch.js';
import { fitsPeople, PeoplePlayout } from './people/people.js';
import { SinglePlayout } from './single.js';

/** A playout starts all its kernels as it is made, on memories from `takeMemory`. */
export type PlayoutClass = new (rules: Rules, bot: CheckedBot) => Playout;

/** With fewer games than this, most lanes would idle. */
const FEWEST_GAMES_FOR_LANES = 4;

/** The quickest way to play so many games. The last two follow any rules. */
export function choosePlayout(rules: Rules, bot: CheckedBot, games: number): PlayoutClass {
  const hasMiddle = fitsMiddle(rules, bot);
  if (games >= FEWEST_GAMES_FOR_LANES && (hasMiddle ? suitsLanes : fitsLanes)(rules, bot)) return LanePlayout;
  if (hasMiddle) return MiddlePlayout;
  if (games >= FEWEST_GAMES_FOR_LANES && fitsPeople(rules, bot)) return PeoplePlayout;
  return bot.batch ? BatchPlayout : SinglePlayout;
}

/** Whether a kernel plays several of these games at once, and so idles in part if it is given only a few. */
export function playsInLanes(rules: Rules, bot: CheckedBot): boolean {
  return fitsLanes(rules, bot) || fitsMiddle(rules, bot) || fitsPeople(rules, bot);
}
