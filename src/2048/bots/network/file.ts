// NAME.net: docs/storage.md#networks describes it. Apart from the signature and heading, it is little-endian u32s.
import { blaming, checkWhole, InputError } from '../../../core/input-error.js';
import { makeOdds } from '../../rules/odds.js';
import { checkSettings, MOVE_SETTINGS } from '../../rules/settings.js';
import { createNetwork, type Network } from './network.js';
import { STRIP, WEIGHTS } from './offsets.js';
import { checkLayout, countWeights } from './tuples.js';

export const NETWORK_SIGNATURE = 'tilelab network\n';
const FORMAT = 2;
/** Offsets in 32-bit words. */
const [FORMAT_AT, LENGTH_AT, HEADING_LENGTH_AT, HEADING_AT] = [4, 5, 6, 7];
/** A mask tells which weights of a block have been learned, and another which blocks of a strip have any. */
const BLOCK = 32;
/** A stored weight's low byte holds the exponent of its summed absolute errors, which resumed learning needs. */
const LOW_BYTE = 0xff;
const EXPONENT_SHIFT = 23;

/** Serialises a network that is learning. Other threads may keep learning meanwhile. */
export function makeNetworkFile(network: Network): Uint8Array {
  const { rules, groups, movesLearned } = network;
  const heading = { ...rules.size, spawn: makeOdds(rules.spawn), newTiles: rules.newTiles, movesLearned, groups };
  const text = JSON.stringify(heading);
  const headingWords = Math.ceil(text.length / 4);
  const { table, count } = tableOf(network);
  const words = new Uint32Array(mostWords(HEADING_AT + headingWords, count));
  const bytes = new Uint8Array(words.buffer);
  bytes.set(new TextEncoder().encode(NETWORK_SIGNATURE));
  bytes.set(new TextEncoder().encode(text.padEnd(4 * headingWords)), 4 * HEADING_AT);

  let end = HEADING_AT + headingWords;
  for (let strip = 0; strip < count; strip += STRIP) {
    const stripMask = end++;
    for (let block = strip; block < strip + STRIP; block += BLOCK) {
      const blockMask = end++;
      for (let index = block; index < block + BLOCK; index++) {
        const weight = table[2 * index];
        if (weight === 0) continue;
        words[blockMask] |= 1 << index;
        words[end++] = ((weight + 0x80) & ~LOW_BYTE) | (table[2 * index + 1] >>> EXPONENT_SHIFT);
      }
      if (words[blockMask] === 0) end--;
      else words[stripMask] |= 1 << (block / BLOCK);
    }
  }
  words.set([FORMAT, end + 1, headingWords], FORMAT_AT);
  words[end] = checksumOf(words.subarray(0, end));
  return bytes.subarray(0, 4 * (end + 1));
}

/** `learners` is as for `createNetwork`. */
export function parseNetworkFile(bytes: Uint8Array, learners = 0): { network: Network; checksum: number } {
  const { rules, layout, movesLearned, bodyAt, size } = checkNetworkHead(bytes, bytes.length);
  if (bytes.length < size) throw wrongSize('is cut short', bytes.length, size);
  const words = wordsIn(bytes);
  if (checksumOf(words.subarray(0, -1)) !== words.at(-1))
    throw new InputError('the network is damaged: its checksum does not match');
  const network = { ...createNetwork(rules, layout, learners), movesLearned };
  readWeights(words.subarray(bodyAt, -1), network);
  return { network, checksum: words[words.length - 1] };
}

/** Checks a file by its first 64 kB and its size, so that a wrong file need not be read to its end. */
export function checkNetworkHead(head: Uint8Array, leastSize: number) {
  if (head.length === 0) throw new InputError('the file is empty');
  if (!NETWORK_SIGNATURE.startsWith(new TextDecoder().decode(head.subarray(0, NETWORK_SIGNATURE.length))))
    throw new InputError('this is not a network from tilelab 2048 learn');
  const words = wordsIn(head.subarray(0, 4 * HEADING_AT));
  if (words.length < HEADING_AT) throw new InputError('the network is damaged: the file is cut short');
  const format = words[FORMAT_AT];
  if (format < 1 || format > FORMAT)
    throw new InputError(`the network has format ${format}, but this version of tilelab reads formats 1 to ${FORMAT}`);
  const [size, bodyAt] = [4 * words[LENGTH_AT], HEADING_AT + words[HEADING_LENGTH_AT]];
  if (leastSize > size) throw wrongSize('is too long', leastSize, size);
  if (leastSize < Math.min(size, 4 * bodyAt)) throw wrongSize('is cut short', leastSize, size);
  const heading = blaming('the network is damaged: ', () =>
    parseHeading(head.subarray(4 * HEADING_AT, 4 * bodyAt), format),
  );
  if (size > 4 * mostWords(bodyAt, countWeights(heading.layout)))
    throw new InputError('the network is damaged: it states more weights than its tuples have');
  return { ...heading, bodyAt, size };
}

function wrongSize(fault: string, found: number, stated: number): InputError {
  return new InputError(`the network is damaged: the file ${fault}, with ${found} bytes for ${stated}`);
}

/** The masks add under 4% to the weights. */
function mostWords(bodyAt: number, weights: number): number {
  return bodyAt + Math.ceil(weights * 1.04) + 3;
}

/** Views bytes as words. They are copied first if they are not aligned. */
function wordsIn(bytes: Uint8Array): Uint32Array {
  const { buffer, byteOffset } = bytes.byteOffset % 4 === 0 ? bytes : new Uint8Array(bytes);
  return new Uint32Array(buffer, byteOffset, bytes.length >> 2);
}

function parseHeading(bytes: Uint8Array, format: number) {
  try {
    const heading = JSON.parse(new TextDecoder().decode(bytes));
    const rules = checkSettings(heading, ['size', ...MOVE_SETTINGS]);
    const movesLearned = checkWhole(heading.movesLearned, 'the moves learned', 0, Number.MAX_SAFE_INTEGER);
    if (format === 1 && Array.isArray(heading.groups))
      heading.groups = heading.groups.map((group: object) => ({ skipped: 0, ...group }));
    return { rules, layout: checkLayout(rules.size, heading), movesLearned };
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError('its heading is not JSON') : error;
  }
}

function readWeights(body: Uint32Array, network: Network): void {
  const { table, count } = tableOf(network);
  const stride = network.weightBytes / 4;
  let next = 0;
  for (let strip = 0; strip < count; strip += STRIP) {
    for (let blocks = body[next++]; blocks; blocks &= blocks - 1) {
      const block = strip + BLOCK * lowestBit(blocks);
      for (let learned = body[next++]; learned; learned &= learned - 1) {
        const at = stride * (block + lowestBit(learned));
        const word = body[next++];
        table[at] = word & ~LOW_BYTE;
        if (stride > 1) table[at + 1] = (word & LOW_BYTE) << EXPONENT_SHIFT;
      }
    }
  }
  if (next !== body.length) throw new InputError('the network is damaged: its weights do not fit its tuples');
}

/** Views the network's `count` weights as integers. If it can learn, each is followed by a word with its sums. */
function tableOf(network: Network): { table: Int32Array; count: number } {
  return { table: new Int32Array(network.memory.buffer, WEIGHTS), count: countWeights(network) };
}

/** Each step is one to one, so a change to any one word changes the sum. */
function checksumOf(words: Uint32Array): number {
  let sum = 0;
  for (let index = 0; index < words.length; index++) {
    sum = Math.imul(sum ^ words[index], 0x9e3779b1);
    sum ^= sum >>> 15;
  }
  return sum >>> 0;
}

function lowestBit(bits: number): number {
  return 31 - Math.clz32(bits & -bits);
}
