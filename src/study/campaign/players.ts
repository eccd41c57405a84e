// The players who are set beside the one that a campaign is for.
import { STYLE_NAMES } from '../../2048/bots/people/styles.js';
import { parseBotName } from '../../2048/bots/table.js';
import type { Plan } from './plan.js';

/** A built-in person who is clearly stronger than the plan's player, or for the strongest a clearly weaker one. */
export function referenceBot({ bot: { person, simple } }: Plan): string {
  const score = person?.classicScore ?? (simple ? 0 : Infinity);
  if (score <= 5000) return 'human:casual';
  return score > 9000 && score <= 30_000 ? 'human:expert' : 'human:regular';
}

/** The names of bots that play as well as the plan's, in other styles. Empty for a bot that is no person. */
export function otherStylesOf({ bot: { person }, wanted }: Plan): string[] {
  const mistakes = wanted.bot.slice(parseBotName(wanted.bot).base.length);
  return person?.otherStyles.map((name) => name + mistakes) ?? [];
}

/** The grabber keeps no corner, so it shows well whether a level helps one style and hinders another. */
export function contrastingStyle(plan: Plan): string | undefined {
  const styles = otherStylesOf(plan);
  // A fitted audience's other styles have no plain names, but they are in the usual order.
  return styles.find((style) => style.includes(':grabber')) ?? styles[STYLE_NAMES.indexOf('grabber')];
}
