import { checkOptions } from '../../core/input-error.js';
import { runPaced } from '../../core/pacing.js';
import { canonicalForm, chooseLevel, type RatedLevel } from './choose-level.js';
import { type Plan, type PlanSettings, planCampaign } from './plan.js';

export interface CampaignOptions extends PlanSettings {
  /** Makes the call reject with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: CampaignProgress) => void;
}

export interface CampaignProgress {
  made: number;
  levels: number;
}

export interface Campaign {
  format: 1;
  /** What was asked for, with the defaults and the seed filled in. It makes the same campaign again. */
  settings: Plan;
  /** The easiest first. */
  levels: RatedLevel[];
}

/** Levels whose clear rates fall evenly. Settings that allow no such levels are refused with an `InputError`. */
export async function campaign(given?: CampaignOptions): Promise<Campaign> {
  const plan = planCampaign(given);
  const { signal, onProgress } = checkOptions(given);
  signal?.throwIfAborted();
  const levels: RatedLevel[] = [];
  function* chooseAll(): Generator<unknown, void> {
    const taken = new Set<string>();
    // The last and the first level are made first, since a range that is out of reach fails there.
    const numbers = new Set([plan.levels, ...Array.from({ length: plan.levels }, (_, at) => at + 1)]);
    for (const number of numbers) {
      const level = yield* chooseLevel(plan, number, taken);
      taken.add(canonicalForm(level.board));
      levels.push(level);
    }
  }
  await runPaced(chooseAll(), () => onProgress?.({ made: levels.length, levels: plan.levels }), signal);
  // Sorting swaps neighbouring levels only where the steps are smaller than the tolerance.
  levels.sort((one, other) => other.clearRate.value - one.clearRate.value || one.level - other.level);
  return { format: 1, settings: plan, levels: levels.map((level, at) => ({ ...level, level: at + 1 })) };
}

/** One level of a campaign without the others, for a game that makes them as it goes. It may be past the last. */
export function ratedLevel(plan: Plan, level: number): Promise<RatedLevel> {
  return runPaced(chooseLevel(plan, level, new Set()), () => {});
}
