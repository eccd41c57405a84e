// NAME.net: docs/learning.md describes it. All but the signature and the heading is 32-bit words, the low byte first.
import { blaming, checkWhole, InputError } from '../../../core/input-error.js';
import { makeOdds } from '../../odds.js';
import { checkSettings, MOVE_SETTINGS } from '../../settings.js';
import { createNetwork, type Network } from './network.js';
import { STRIP, WEIGHTS } from './offsets.js';
import { checkLayout, countWeights } from './tuples.js';

const SIGNATURE = 'tilelab network\n';
const FORMAT = 1;
/** In words. */
const [FORMAT_AT, LENGTH_AT, HEADING_LENGTH_AT, HEADING_AT] = [4, 5, 6, 7];
/** A mask tells which weights of a block have been learned, and another which blocks of a strip have any. */
const BLOCK = 32;
/** The low byte of a weight gives way to the exponent of its errors' summed sizes, by which learning carries on. */
const LOW_BYTE = 0xff;
const EXPONENT_SHIFT = 23;

/** Of a network that is learning. Other threads may go on with that meanwhile. */
export function makeNetworkFile(network: Network): Uint8Array {
  const { rules, groups, movesLearned } = network;
  const heading = { ...rules.size, spawn: makeOdds(rules.spawn), newTiles: rules.newTiles, movesLearned, groups };
  const text = JSON.stringify(heading);
  const headingWords = Math.ceil(text.length / 4);
  const { weights, sums } = wordsOf(network);
  const words = new Uint32Array(HEADING_AT + headingWords + Math.ceil(weights.length * 1.04) + 3);
  const bytes = new Uint8Array(words.buffer);
  bytes.set(new TextEncoder().encode(SIGNATURE));
  bytes.set(new TextEncoder().encode(text.padEnd(4 * headingWords)), 4 * HEADING_AT);

  let end = HEADING_AT + headingWords;
  for (let strip = 0; strip < weights.length; strip += STRIP) {
    const stripMask = end++;
    for (let block = strip; block < strip + STRIP; block += BLOCK) {
      const blockMask = end++;
      for (let index = block; index < block + BLOCK; index++) {
        const weight = weights[index];
        if (weight === 0) continue;
        words[blockMask] |= 1 << index;
        words[end++] = ((weight + 0x80) & ~LOW_BYTE) | (sums[2 * index + 1] >>> EXPONENT_SHIFT);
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
  const words = checkWords(bytes);
  const bodyAt = HEADING_AT + words[HEADING_LENGTH_AT];
  const { rules, layout, movesLearned } = blaming('the network is damaged: ', () =>
    parseHeading(bytes.subarray(4 * HEADING_AT, 4 * bodyAt)),
  );
  const network = { ...createNetwork(rules, layout, learners), movesLearned };
  readWeights(words.subarray(bodyAt, -1), network);
  return { network, checksum: words[words.length - 1] };
}

function checkWords(bytes: Uint8Array): Uint32Array {
  if (bytes.length === 0) throw new InputError('the file is empty');
  if (!SIGNATURE.startsWith(new TextDecoder().decode(bytes.subarray(0, SIGNATURE.length))))
    throw new InputError('this is not a network from tilelab 2048 learn');
  // A copy, since the bytes need not start at a multiple of 4.
  const words = new Uint32Array(new Uint8Array(bytes).buffer, 0, bytes.length >> 2);
  if (words.length < HEADING_AT) throw new InputError('the network is damaged: the file is cut short');
  if (words[FORMAT_AT] !== FORMAT)
    throw new InputError(
      `the network has format ${words[FORMAT_AT]}, but this version of tilelab reads format ${FORMAT}`,
    );
  if (bytes.length !== 4 * words[LENGTH_AT]) {
    const fault = words.length < words[LENGTH_AT] ? 'is cut short' : 'is too long';
    throw new InputError(
      `the network is damaged: the file ${fault}, with ${bytes.length} bytes for ${4 * words[LENGTH_AT]}`,
    );
  }
  if (checksumOf(words.subarray(0, -1)) !== words.at(-1))
    throw new InputError('the network is damaged: its checksum does not match');
  return words;
}

function parseHeading(bytes: Uint8Array) {
  try {
    const heading = JSON.parse(new TextDecoder().decode(bytes));
    const rules = checkSettings(heading, ['size', ...MOVE_SETTINGS]);
    const movesLearned = checkWhole(heading.movesLearned, 'the moves learned', 0, Number.MAX_SAFE_INTEGER);
    return { rules, layout: checkLayout(rules.size, heading), movesLearned };
  } catch (error) {
    throw error instanceof SyntaxError ? new InputError('its heading is not JSON') : error;
  }
}

function readWeights(body: Uint32Array, network: Network): void {
  const { weights, sums } = wordsOf(network);
  let next = 0;
  for (let strip = 0; strip < weights.length; strip += STRIP) {
    for (let blocks = body[next++]; blocks; blocks &= blocks - 1) {
      const block = strip + BLOCK * lowestBit(blocks);
      for (let learned = body[next++]; learned; learned &= learned - 1) {
        const index = block + lowestBit(learned);
        const word = body[next++];
        weights[index] = word & ~LOW_BYTE;
        if (network.isLearning) sums[2 * index + 1] = (word & LOW_BYTE) << EXPONENT_SHIFT;
      }
    }
  }
  if (next !== body.length) throw new InputError('the network is damaged: its weights do not fit its tuples');
}

/** The bits of its floats. */
function wordsOf(network: Network): { weights: Int32Array; sums: Int32Array } {
  const count = countWeights(network);
  const words = new Int32Array(network.memory.buffer, WEIGHTS);
  return { weights: words.subarray(0, count), sums: words.subarray(count, 3 * count) };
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
