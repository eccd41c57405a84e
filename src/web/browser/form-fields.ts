// What a form does with its fields, however it lays them out.
import type { Fields } from './address.js';
import { faultOf } from './wording.js';

/** A field that holds its default follows it, if the change makes that default another. */
export function withChange<F extends Fields>(
  before: F,
  name: string,
  value: string,
  defaultsUnder?: (fields: F) => F,
): F {
  const changed = { ...before, [name]: value };
  if (!defaultsUnder) return changed;
  const [old, usual] = [before, changed].map(defaultsUnder);
  const following = Object.keys(usual).filter((other) => other !== name && before[other] === old[other]);
  return { ...changed, ...Object.fromEntries(following.map((other) => [other, usual[other]])) };
}

/** The library's errors name no input, so this applies the changes one by one until the same error appears. */
export function fieldToBlame<F extends Fields>(fault: string, good: F, bad: F, check: (fields: F) => unknown) {
  let fields = good;
  for (const name of Object.keys(bad).filter((one) => bad[one] !== good[one])) {
    fields = { ...fields, [name]: bad[name] };
    if (faultOf(() => check(fields)) === fault) return name;
  }
}
