// An address is `#/VIEW?NAME=VALUE&...`. It is all in the fragment, so any host can serve the page under any path.

import { ungrouped } from '../../core/text/numerals.js';
import { quoted } from '../../core/wording.js';
import { InputError } from '../../entries/2048.js';

const VIEWS = ['2048', 'campaign', 'drops', 'replay', 'design', 'study', 'playtest'] as const;
export type View = (typeof VIEWS)[number];

/** Settings as text, the way that a form and an address both hold them. */
export type Fields = Record<string, string>;

export interface ViewProps {
  query: string;
  /** A new object whenever the browser navigates to this view, even to the same address, but not on `setQuery`. */
  visit: Visit;
  /** False while another view is shown. */
  active: boolean;
  /**
   * A `new` entry in the history is one that Back undoes. An `id` tells apart entries that have the same address, and
   * comes back with a visit to that entry. A view that is not shown only changes where its tab leads.
   */
  setQuery(query: string, entry: 'new' | 'same', id?: string): void;
}

export interface Visit {
  id?: string;
  /** Why the address was refused, and the first view shown instead. */
  fault?: string;
}

export function parseAddress(hash: string): { view: View; query: string; fault?: string } {
  const [, name = '', query = ''] = /^#?\/?([^?]*?)\/?(?:\?(.*))?$/s.exec(hash) ?? [];
  const view = VIEWS.find((known) => known === (name || '2048'));
  if (view) return { view, query };
  const fault = `This address cannot be used: there is no view ${quoted(name)}, only ${VIEWS.join(', ')}.`;
  return { view: '2048', query: '', fault };
}

export function makeAddress(view: View, query: string): string {
  return `#/${view}${query && `?${query}`}`;
}

/** The `defaults`, overridden by the query. Throws on an unknown or repeated name. */
export function parseQuery<F extends Fields>(query: string, defaults: F): F {
  const given = [...new URLSearchParams(query)];
  for (const [at, [name]] of given.entries()) {
    if (!Object.hasOwn(defaults, name)) {
      throw new InputError(`there is no setting ${quoted(name)}, only ${Object.keys(defaults).join(', ')}`);
    }
    if (given.findIndex(([other]) => other === name) < at) throw new InputError(`it gives ${name} twice`);
  }
  return { ...defaults, ...Object.fromEntries(given) };
}

/**
 * Leaves out blank fields and defaults, so a query stays the same when a setting is added. Punctuation that is safe in
 * a fragment stays readable.
 */
export function makeQuery(fields: Fields, defaults: Fields = {}): string {
  const filled = Object.entries(fields).filter(([name, text]) => text !== '' && text !== defaults[name]);
  return String(new URLSearchParams(filled)).replace(/%(3A|2C|3B|3D|7E)/g, decodeURIComponent);
}

/** Trims every field, puts the default in a blank one, and draws a seed if there is none. */
export function completed<F extends Fields>(fields: F, defaults: F): F {
  const filled = Object.entries(defaults).map(([name, usual]) => [name, fields[name].trim() || usual]);
  const all = Object.fromEntries(filled);
  return { ...all, seed: all.seed || String(crypto.getRandomValues(new Uint32Array(1))[0]) };
}

/** Reads a whole number. The library checks its range later. */
export function wholeField(text: string, what: string): number {
  if (/^\d+$/.test(ungrouped(text))) return Number(ungrouped(text));
  throw new InputError(`${what} must be a whole number, not ${quoted(text)}`);
}
