// A design's search as the browser saves it: the best result so far, and the games that let the search resume.
import { type Design, parseReport } from '../../entries/2048.js';
import { ENGINE } from '../../study/games/setup.js';
import { Store } from '../browser/database.js';
import type { SavedTask } from '../jobs/use-task.js';

/** The key is the query of the search's address, without its time limit. */
export interface SavedSearch extends SavedTask {
  /** The whole query. Default: the key. */
  query?: string;
  /** In seconds, if that is what ended the latest run. */
  timeLimit?: number;
  engine: number;
  /** Undefined until the search has ended or been stopped. */
  design?: Design;
  /** Maps each finished shard to its tally, both as JSON, which is quicker to store. Empty once the design is whole. */
  tallies: Map<string, string>;
}

const CAPACITY = 25;

export const searchStore = new Store('searches', CAPACITY, usable, merged);

function usable(search: SavedSearch): SavedSearch | undefined {
  const isUsable = search.engine === ENGINE && search.tallies instanceof Map;
  return isUsable ? { ...search, design: checked(search.design) } : undefined;
}

/** A result that was cut short does not replace one that got further, and the games of both are kept. */
export function merged(before: SavedSearch | undefined, after: SavedSearch): SavedSearch {
  const [old, fresh] = [before?.design, after.design];
  const design = !fresh || (old && fresh.partial && (!old.partial || old.games >= fresh.games)) ? old : fresh;
  if (design?.partial === false) return { ...after, design, tallies: new Map(), underWay: false };
  return { ...after, design, tallies: new Map([...(before?.tallies ?? []), ...after.tallies]) };
}

/** Undefined if the design is missing or damaged, and it is then searched for anew. */
function checked(stored?: Design): Design | undefined {
  try {
    const report = stored && parseReport(JSON.stringify(stored));
    return report && 'designs' in report ? report : undefined;
  } catch {
    return undefined;
  }
}
