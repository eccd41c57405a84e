// The lane kernel's random draws: core/random.ts for 16 games at once.

import { RANDOM } from './offsets.js';
import type { SimdWriter, Value } from './simd-writer.js';

/** A 32-bit word for each game, as four vectors. */
export type Words = Value[];

/** Draws `count` words for every game, loading and storing the state once. Games outside `only` keep their state. */
export function drawWords(code: SimdWriter, count: number, only?: Words): Words[] {
  const drawn: Words[] = Array.from({ length: count }, () => []);
  const shifted = (way: 'shiftLeft32' | 'shiftRight32', value: Value, bits: number): Value =>
    code[way](value, code.whole(bits));
  for (let quarter = 0; quarter < 4; quarter++) {
    const addresses = [0, 1, 2, 3].map((part) => RANDOM + 64 * part + 16 * quarter);
    const one = code.words(1);
    const before = addresses.map((address) => code.load(address));
    let [a, b, c, counter] = before;
    for (const words of drawn) {
      const word = code.add32(code.add32(a, b), counter);
      a = code.xor(b, shifted('shiftRight32', b, 9));
      b = code.add32(c, shifted('shiftLeft32', c, 3));
      c = code.add32(code.or(shifted('shiftLeft32', c, 21), shifted('shiftRight32', c, 11)), word);
      counter = code.add32(counter, one);
      words.push(word);
    }
    for (const [part, value] of [a, b, c, counter].entries()) {
      code.store(addresses[part], only ? code.select(value, before[part], only[quarter]) : value);
    }
  }
  return drawn;
}

/** Widens each game's byte to a word. */
export function widened(code: SimdWriter, bytes: Value): Words {
  const halves = [code.lowTo16(bytes), code.highTo16(bytes)];
  return halves.flatMap((half) => [code.lowTo32(half), code.highTo32(half)]);
}

/** floor(word * bound / 2^32) for bounds up to 255, from the word's two halves so that nothing overflows. */
export function scaledWords(code: SimdWriter, words: Words, bounds: Words): Value {
  const lowBits = code.words(0xffff);
  const top = (value: Value): Value => code.shiftRight32(value, code.whole(16));
  const scaled = words.map((word, quarter) => {
    const high = code.multiply32(top(word), bounds[quarter]);
    const low = code.multiply32(code.and(word, lowBits), bounds[quarter]);
    return top(code.add32(high, top(low)));
  });
  return narrowed(code, scaled, 'narrowTo8Unsigned');
}

/** All ones for each game whose word is at least `threshold`, which may be 2^32. */
export function wordsAtLeast(code: SimdWriter, words: Words, threshold: number): Words {
  if (threshold >= 2 ** 32) return words.map(() => code.zeros());
  const bound = code.words(threshold);
  return words.map((word) => code.atLeast32(word, bound));
}

/** Words that each fit a byte, as one vector of bytes. */
export function narrowed(
  code: SimdWriter,
  [a, b, c, d]: Words,
  last: 'narrowTo8' | 'narrowTo8Unsigned' = 'narrowTo8',
): Value {
  return code[last](code.narrowTo16(a, b), code.narrowTo16(c, d));
}
