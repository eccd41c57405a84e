// Results outlast a reload under a key of their own, which leaves that of the games as it was released.
import { type Design, parseReport } from '../../entries/2048.js';
import { ENGINE } from '../../study/setup.js';
import { readStored, writeStored } from '../browser/storage.js';

export interface Kept {
  /** That of its address. */
  query: string;
  design: Design;
}

const KEY = 'tilelab-designs';
const FORMAT = 1;
const MOST_KEPT = 20;

/** The latest first. What is damaged, or was played by another engine, is left out. */
export function loadKept(): Kept[] {
  const { format, results } = readStored('localStorage', KEY);
  return format === FORMAT && Array.isArray(results) ? results.filter(isSound) : [];
}

/** False if it could not be kept. Reads afresh, since another tab may have kept a result of its own. */
export function saveKept(result: Kept): boolean {
  if (Number(readStored('localStorage', KEY).format) > FORMAT) return false;
  const results = withResult(loadKept(), result).slice(0, MOST_KEPT);
  return writeStored('localStorage', KEY, { format: FORMAT, results });
}

/** A search that was cut short does not replace one that got further. */
export function withResult(results: Kept[], result: Kept): Kept[] {
  const before = results.find(({ query }) => query === result.query);
  const isWorse = before && result.design.partial && before.design.games > result.design.games;
  return [isWorse ? before : result, ...results.filter((one) => one !== before)];
}

function isSound(result: Kept): boolean {
  try {
    const report = parseReport(JSON.stringify(result.design));
    return typeof result.query === 'string' && 'designs' in report && report.engine === ENGINE;
  } catch {
    return false;
  }
}
