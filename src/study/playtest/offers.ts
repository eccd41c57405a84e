// Which rules a playtest gives its testers, and in which order.
import type { Offer } from '../../2048/formats/playtests/game.js';
import { playtestRulesOf } from '../../2048/formats/playtests/rules.js';
import type { GivenSettings } from '../../2048/rules/settings.js';
import { overridden } from '../../2048/rules/stated.js';
import { blaming, InputError } from '../../core/input-error.js';
import { groupedBy } from '../../core/lists.js';
import type { Campaign } from '../campaign/campaign.js';
import type { Design } from '../design/design.js';

const MOST_DESIGNS = 3;

/** The `given` settings replace those of each design or level. */
export function offersOf(
  source: Design | Campaign | undefined,
  given: GivenSettings,
  onNotice?: (notice: string) => void,
): Offer[] {
  if (source === undefined) return [{ rules: playtestRulesOf(given) }];
  const { designs, levels } = Object(source) as Partial<Design & Campaign>;
  if (Array.isArray(levels) && levels.length > 0)
    return levels.map(({ level, settings }) => ({
      rules: blaming(`level ${level}: `, () => changed(settings, given)),
      level,
    }));
  if (!Array.isArray(designs))
    throw new InputError('a playtest takes a design or a campaign of 2048, but this is neither');
  if (designs.length === 0) throw new InputError('this design holds no rules, since its search was stopped too early');
  const fitting = designs.filter(({ match }) => match !== 'nearest');
  if (fitting.length === 0) onNotice?.('all rules of this design miss a wish, so the testers get the nearest');
  const best = fitting.length > 0 ? fitting.slice(0, MOST_DESIGNS) : designs.slice(0, 1);
  const offers = best.map((rules, at) => ({ rules: blaming(`design ${at + 1}: `, () => changed(rules, given)) }));
  return groupedBy(offers, offerKey).map(([offer]) => offer);
}

export function offerKey({ rules, level }: Offer): string {
  return JSON.stringify([rules, level]);
}

/**
 * One of the offers that a tester has met least often, so that each round is a new shuffle. `played` has the latest
 * game last, and its rules do not come twice in a row.
 */
export function nextOffer(offers: readonly Offer[], played: readonly Offer[], random: () => number): Offer {
  const keys = played.map(offerKey);
  const times = offers
    .map(offerKey)
    .map((key) => keys.filter((one) => one === key).length + (key === keys.at(-1) ? 0.5 : 0));
  const rarest = offers.filter((_, at) => times[at] === Math.min(...times));
  return rarest[Math.floor(random() * rarest.length)];
}

function changed(settings: GivenSettings, given: GivenSettings): Offer['rules'] {
  const own = playtestRulesOf(settings);
  const { size = own.size, rows, columns, startTiles = own.startTiles } = given;
  return playtestRulesOf({ size, rows, columns, startTiles, ...overridden(own, given) });
}
