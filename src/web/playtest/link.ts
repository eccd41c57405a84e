import type { Offer } from '../../2048/formats/playtests/game.js';
import { playtestRulesOf } from '../../2048/formats/playtests/rules.js';
import { SETTINGS, settingsExcept } from '../../2048/rules/settings.js';
import { parseQuery } from '../browser/address.js';
import { settingsIn } from '../browser/setting-fields.js';
import { contentId } from '../jobs/content-id.js';

/** A collector's link has its secret, and any other link its rules. `id` sets its games apart from other links'. */
export type Link = { id: string } & ({ secret: string; offers?: undefined } | { secret?: undefined; offers: Offer[] });

const NAMES = settingsExcept('maxMoves');

export function parseLink(query: string): Link {
  const secret = new URLSearchParams(query).get('secret');
  if (secret !== null) return { id: contentId(secret), secret: encodeURIComponent(secret) };
  const fields = parseQuery(query, Object.fromEntries(NAMES.map((name) => [SETTINGS[name].flag, ''])));
  const given = NAMES.filter((name) => fields[SETTINGS[name].flag] !== '');
  const rules = playtestRulesOf(settingsIn(fields, given));
  return { id: contentId(rules), offers: [{ rules }] };
}
