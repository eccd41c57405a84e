import type { ProgramOptions } from '../../2048/bots/node/bot-seconds.js';
import { resolveBots } from '../../2048/bots/node/modules.js';
import { type Design, type DesignOptions, runDesign } from '../design/design.js';
import { type DesignSettings, planDesign, wantsIn } from '../design/plan.js';
import { checkThreads, startThreadRunner } from './threads/thread-runner.js';

export interface NodeDesignOptions extends Omit<DesignOptions, 'runner'>, ProgramOptions {
  /** Default: one for each core. */
  threads?: number;
  /** Gets news of a bot that seems stuck. */
  onNotice?: (notice: string) => void;
}

/** The `design` of tilelab/2048, on every core. A bot may be the path of a player's file or of a module, or a program. */
export async function design(settings: DesignSettings<string>, options: NodeDesignOptions = {}): Promise<Design> {
  const threads = checkThreads(options.threads);
  const { signal, onNotice, botSeconds } = options;
  const wants = wantsIn(settings);
  const names = wants.map(({ bot }) => bot);
  const bots = await resolveBots(names, { signal, onNotice });
  const plan = planDesign({ ...settings, want: wants.map((one, at) => ({ ...one, bot: bots[at] })) });
  const modules = bots.filter((bot) => typeof bot !== 'string');
  const runner = await startThreadRunner(threads, modules, onNotice, { botSeconds });
  try {
    return await runDesign(plan, { ...options, runner });
  } finally {
    await runner.close();
  }
}
