// What a study and its workers say to each other. Neither trusts what comes from the queue.

import { isProgramName } from '../../../../2048/bots/program.js';
import { isBuiltIn } from '../../../../2048/bots/table.js';
import type { BotModule } from '../../../../2048/external/node/modules.js';
import { MAX_COUNT } from '../../../../2048/rules/settings.js';
import { checkWhole, InputError } from '../../../../core/input-error.js';
import { checkSeed } from '../../../../core/random.js';
import { quoted } from '../../../../core/wording.js';
import { MAX_GAMES } from '../../batch-schedule.js';
import { ENGINE, findBot, rowOf } from '../../setup.js';
import { type Shard, type ShardResult, VALUES_PER_GAME } from '../../shard.js';
import { isTally } from '../../tally.js';

export interface ShardJob {
  format: number;
  engine: number;
  /** The id of the study that waits for it. */
  study: string;
  shard: Shard;
}

/** After a `refusal`, another worker may play the shard. A `fault`, such as a bot's error, would happen on any worker. */
export type JobReply =
  { result: ShardResult } | { refusal: string; worker: string } | { fault: string } | { abandoned: true };

/** Goes up whenever a job or a reply changes. A worker refuses every other format. */
const FORMAT = 3;
const SAME_VERSION = 'install the same version of tilelab on every machine';

export function makeJob(study: string, shard: Shard): ShardJob {
  return { format: FORMAT, engine: ENGINE, study, shard };
}

/** Rebuilds the shard from checked values. A user's bot is matched by its hash: the name in a job is never opened or run. */
export function parseJob(data: unknown, bots: readonly BotModule[]): Shard {
  const { format, engine, shard } = (data ?? {}) as ShardJob;
  if (format !== FORMAT || engine !== ENGINE) {
    const job = `format ${quoted(String(format))} and engine ${quoted(String(engine))}`;
    throw new InputError(
      `the job has ${job}, but the worker has format ${FORMAT} and engine ${ENGINE}; ${SAME_VERSION}`,
    );
  }
  if (typeof shard?.setup !== 'object' || shard.setup === null) throw new InputError('the job holds no shard');
  const { setup } = shard;
  if (!isBuiltIn(setup.bot) && !findBot(bots, setup)) {
    const needs = isProgramName(setup.bot)
      ? 'that very command, and copies of the files that it names'
      : 'a copy of that file and of what it imports';
    throw new InputError(
      `it does not have this version of the bot ${quoted(setup.bot)}; start it with --bots and ${needs}`,
    );
  }
  const checked = rowOf(setup, bots).setup;
  // Dropping a setting of a later version would play other games than the study means.
  const unknown = Object.keys(setup).find((name) => !(name in checked));
  if (unknown) throw new InputError(`it does not know the setting ${quoted(unknown)}; ${SAME_VERSION}`);
  const listGames = shard.listGames === true;
  return {
    setup: checked,
    seed: checkSeed(shard.seed),
    first: checkWhole(shard.first, 'the first game', 0, MAX_COUNT),
    count: checkWhole(shard.count, "a shard's games", 1, listGames ? MAX_GAMES.listed : MAX_GAMES.unlisted),
    listGames,
  };
}

export function isResultOf({ count, listGames }: Shard, result: ShardResult | undefined): result is ShardResult {
  if (!isTally(result?.tally) || result.tally.games !== count) return false;
  const { gamesWanted = 1 } = result;
  if (!Number.isSafeInteger(gamesWanted) || gamesWanted < 1) return false;
  if (!Number.isFinite(result.seconds) || !Array.isArray(result.games)) return false;
  return result.games.length === (listGames ? VALUES_PER_GAME * count : 0) && result.games.every(Number.isSafeInteger);
}

/** A worker's name tells a study how many threads it has. */
export function makeWorkerName(id: string, threads: number): string {
  return `${id}-threads-${threads}`;
}

export function threadsOfWorker(name: string): number {
  return Number(/-threads-(\d+)$/.exec(name)?.[1] ?? 1);
}
