// A seed decides which shards a search asks for. So one that is run again on those it has played soon stands where it stood.
import type { Runner } from '../../entries/2048.js';
import { ENGINE } from '../../study/setup.js';
import { isTally } from '../../study/tally.js';
import { Shelf, type Shelved } from '../browser/shelf.js';
import { withCheckpoints } from '../jobs/checkpoints.js';

/** Of a search that has not ended. Its key is the query of its address. */
interface Played extends Shelved {
  engine: number;
  /** Each shard's tally by the shard, both as JSON, which is far quicker to store than objects. */
  tallies: Map<string, string>;
  /** True if nobody stopped it, so that it carries on when its address is opened. */
  underWay: boolean;
}

const MOST_KEPT = 5;

const shelf = new Shelf<Played>(
  'searches',
  MOST_KEPT,
  ({ engine, tallies }) => engine === ENGINE && tallies instanceof Map,
);

export async function isUnderWay(query: string): Promise<boolean> {
  return (await shelf.get(query))?.underWay ?? false;
}

/** Lends `search` a runner that plays only the shards which the search at this address has not played before. */
export async function carryingOn<T extends { partial: boolean }>(
  query: string,
  runner: Runner,
  search: (runner: Runner) => Promise<T>,
): Promise<T> {
  const tallies = (await shelf.get(query))?.tallies ?? new Map<string, string>();
  const keep = (underWay: boolean) => shelf.put({ key: query, time: Date.now(), engine: ENGINE, tallies, underWay });
  const play: Runner['play'] = async (shard, options) => {
    const name = JSON.stringify(shard);
    const tally = JSON.parse(tallies.get(name) ?? 'null');
    if (isTally(tally)) return { tally, games: [], seconds: 0 };
    const result = await runner.play(shard, options);
    tallies.set(name, JSON.stringify(result.tally));
    return result;
  };
  let found: T | undefined;
  try {
    found = await withCheckpoints(
      () => keep(true),
      () => search({ ...runner, play }),
    );
    return found;
  } finally {
    await (found?.partial === false ? shelf.remove(query) : keep(false));
  }
}
