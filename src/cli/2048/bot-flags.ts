import { botUsages, checkBot, needsLoading } from '../../2048/bots/table.js';
import { checkedFlag } from '../shell/flags.js';

export const BOT_CHOICES = `${botUsages()}, PLAYER.json, NAME.net[:D] or a module such as ./mine.js, with ~P for mistakes; or 'exec:COMMAND'`;

/** A user's own bot is checked later, when it is loaded. */
export const botFlag = checkedFlag((name) => needsLoading(name) || checkBot(name));
