import { resolveBot } from '../../2048/bots/node/modules.js';
import { type Design, type DesignOptions, runDesign } from '../design/design.js';
import { type DesignSettings, planDesign, wantsIn } from '../design/plan.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeDesignOptions extends Omit<DesignOptions, 'runner'> {
  /** Default: one for each core. */
  threads?: number;
}

/** The `design` of tilelab/2048, on every core. A bot may be the path of a player's file or of a module. */
export async function design(settings: DesignSettings<string>, options: NodeDesignOptions = {}): Promise<Design> {
  const threads = checkThreads(options.threads);
  const want = await Promise.all(wantsIn(settings).map(async (one) => ({ ...one, bot: await resolveBot(one.bot) })));
  const plan = planDesign({ ...settings, want });
  const runner = await startThreadRunner(
    threads,
    want.flatMap(({ bot }) => (typeof bot === 'string' ? [] : bot)),
  );
  try {
    return await runDesign(plan, { ...options, runner });
  } finally {
    await runner.close();
  }
}
