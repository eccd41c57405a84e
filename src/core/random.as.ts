// AssemblyScript. The streams of random.ts, for kernels that play whole games. A stream is known by the address of its
// state, whose four words lie 64 bytes apart, so that the states of 16 games can be interleaved as vectors.

export const STATE_BYTES = 256;

export function startStream(state: usize, seed: u32, stream: i64): void {
  const key = inline.always(scrambled(seed + 0x9e3779b9));
  const low = inline.always(scrambled(<u32>stream ^ key));
  const b = inline.always(scrambled(low ^ 0x7f4a7c15));
  const c = inline.always(scrambled((low ^ 0x3c6ef372) - key + <u32>(stream >> 32)));
  store<u32>(state, inline.always(scrambled(key + low)));
  store<u32>(state, b, 64);
  store<u32>(state, c, 128);
  store<u32>(state, inline.always(scrambled(b + c)), 192);
}

/** A word has 32 bits. It is returned in 64, ready to be multiplied by a bound. */
export function nextWord(state: usize): u64 {
  const b = load<u32>(state, 64);
  const c = load<u32>(state, 128);
  const counter = load<u32>(state, 192);
  const word = load<u32>(state) + b + counter;
  store<u32>(state, b ^ (b >> 9));
  store<u32>(state, c + (c << 3), 64);
  store<u32>(state, rotl<u32>(c, 21) + word, 128);
  store<u32>(state, counter + 1, 192);
  return word;
}

function scrambled(value: u32): u32 {
  const first = (value ^ (value >> 16)) * 0x85ebca6b;
  const second = (first ^ (first >> 13)) * 0xc2b2ae35;
  return second ^ (second >> 16);
}
