import { checkWhole, InputError } from './input-error.js';

/** Four 32-bit words: plain JSON, fit for a saved game. */
export type RandomState = [number, number, number, number];

/** A seeded source of chance. Called as a function, it gives a number from 0 up to 1, as `Math.random` does. */
export interface Random {
  (): number;
  /** A whole number from 0 to 2^32 - 1. Every other draw uses exactly one of these. */
  word(): number;
  /** A whole number from 0 to `bound - 1`. */
  below(bound: number): number;
  save(): RandomState;
  restore(state: Readonly<RandomState>): void;
}

export const WORDS = 4294967296;
export const MAX_SEED = 4294967295;

/** A source that starts from a seed (0 to 2^32 - 1), or goes on from a saved state. */
export function createRandom(seed: number | Readonly<RandomState>): Random {
  if (!Array.isArray(seed)) return streamRandom(checkSeed(seed), 0);
  const random = randomOver(new Int32Array(4));
  random.restore(seed as RandomState);
  return random;
}

/** One of a seed's many independent sources, such as that of one game in a study. */
export function streamRandom(seed: number, stream: number): Random {
  const state = new Int32Array(4);
  startStream(state, seed, stream);
  return randomOver(state);
}

export function checkSeed(seed: unknown): number {
  return checkWhole(seed, 'the seed', 0, MAX_SEED);
}

export function checkRandom(random: Random): Random {
  if (typeof random?.word === 'function') return random;
  throw new InputError('give a source of chance from createRandom(seed)');
}

export function drawSeed(): number {
  return Math.floor(Math.random() * WORDS);
}

/** Every word of the state is well mixed, so the generator needs no warming up. */
function startStream(state: Int32Array, seed: number, stream: number): void {
  const key = scrambled((seed + 0x9e3779b9) | 0);
  const low = scrambled(stream ^ key);
  state[0] = scrambled((key + low) | 0);
  state[1] = scrambled(low ^ 0x7f4a7c15);
  state[2] = scrambled(((low ^ 0x3c6ef372) - key + (stream < WORDS ? 0 : Math.floor(stream / WORDS))) | 0);
  state[3] = scrambled((state[1] + state[2]) | 0);
}

/** Chris Doty-Humphrey's sfc32. It needs only additions and shifts, so SIMD lanes can run it too. */
export function nextWord(state: Int32Array): number {
  const b = state[1];
  const c = state[2];
  const word = (state[0] + b + state[3]) | 0;
  state[0] = b ^ (b >>> 9);
  state[1] = c + (c << 3);
  state[2] = ((c << 21) | (c >>> 11)) + word;
  state[3]++;
  return word >>> 0;
}

/** Maps a word to 0 .. bound - 1. Exact in doubles for bounds up to 2^21, which covers every field. */
export function scaled(word: number, bound: number): number {
  return Math.floor((word * bound) / WORDS);
}

/** The bits that `scaled` drops, which are as good as another word. */
export function leftOver(word: number, bound: number): number {
  return Math.imul(word, bound) >>> 0;
}

/** MurmurHash3's finaliser: one to one, so different streams never start alike. */
function scrambled(value: number): number {
  const first = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const second = Math.imul(first ^ (first >>> 13), 0xc2b2ae35);
  return second ^ (second >>> 16);
}

function randomOver(state: Int32Array): Random {
  return Object.assign(() => nextWord(state) / WORDS, {
    word: (): number => nextWord(state),
    below: (bound: number): number => scaled(nextWord(state), bound),
    save: (): RandomState => [state[0] >>> 0, state[1] >>> 0, state[2] >>> 0, state[3] >>> 0],
    restore(saved: Readonly<RandomState>): void {
      if (saved?.length !== 4) throw new InputError('a saved random state is the list of 4 numbers that save() gave');
      state.set(saved.map((word) => checkWhole(word, 'each number of a saved random state', 0, MAX_SEED)));
    },
  });
}
