// What a tester's page and the collector say to each other. Each request has the link's secret as its bearer token.
import type { Moves, Offer, Opening } from '../../2048/formats/playtests/game.js';

/** Beside the page. A GET gives the `Invitation`, and a POST takes an `Upload` and gives a `Receipt`. */
export const COLLECTOR_PATH = 'playtest';

export interface Invitation {
  offers: Offer[];
}

export type Upload = Opening & Moves;

export interface Receipt {
  /** How many of the game's keys are on disk. The page sends on from there, even if that is less than it thought. */
  kept: number;
}

/** The answer to any request that fails. */
export interface Refusal {
  error: string;
}

/** The status for an upload that will never be taken. After any other failure the page tries again. */
export const WRONG_UPLOAD = 422;
export const MAX_UPLOAD_KEYS = 1000;
export const MAX_UPLOAD_BYTES = 16_384;
