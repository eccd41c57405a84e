import { type RunnerOptions, withRunner } from '../../games/node/runner.js';
import { type Design, type DesignOptions, design as designOn } from '../design.js';
import { type DesignSettings, wantsIn } from '../plan.js';

export interface NodeDesignOptions extends Omit<DesignOptions, 'runner'>, RunnerOptions {}

/** The `design` of tilelab/2048, on every core. A bot may be the path of a player's file or of a module, or a program. */
export async function design(settings: DesignSettings<string>, options: NodeDesignOptions = {}): Promise<Design> {
  const wants = wantsIn(settings);
  const names = wants.map(({ bot }) => bot);
  return withRunner(names, options, (runner, bots) => {
    const want = wants.map((one, at) => ({ ...one, bot: bots[at] }));
    return designOn({ ...settings, want }, { ...options, runner });
  });
}
