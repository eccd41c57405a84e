// Brings a spool of games from an earlier release to today's form. Only its reader calls this.
import { createHash } from 'node:crypto';
import type { Setup } from '../../games/setup.js';

/** What a block's checksum covers besides its lines. */
export type BlockIdentity = [engine: number, seed: number, setup: Setup, firstGame: number, games: number];

export const SPOOL_1_SIGNATURE = 'tilelab games 1\n';
const SPOOL_1_HEADING = 'rows,columns,bot,game,score,moves,topTile,ending,spawn,newTiles\n';
const GAME_VALUES = /\d+,\d+,\d+,\d+,(won|lost|capped)(?=,)/g;

/** Cuts a block of spool format 1, which held whole CSV lines, down to each game's values. Undefined if it is damaged. */
export function migrateBlock(identity: BlockIdentity, lines: Buffer, checksum: Buffer): string | undefined {
  const prefixes = [
    JSON.stringify(identity) + SPOOL_1_HEADING,
    // The first release's checksums covered neither the heading nor `botVersion`.
    JSON.stringify(identity, (key, value) => (key === 'botVersion' ? undefined : value)),
  ];
  const sums = prefixes.map((prefix) => createHash('sha256').update(prefix).update(lines).digest().subarray(0, 16));
  const games = lines.toString().match(GAME_VALUES);
  const isWhole = sums.some((sum) => sum.equals(checksum)) && games?.length === identity[4];
  return isWhole ? `${games.join('\n')}\n` : undefined;
}
