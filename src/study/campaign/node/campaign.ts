import { checkObject } from '../../../core/input-error.js';
import { type RunnerOptions, withRunner } from '../../games/node/runner.js';
import { type Campaign, type CampaignOptions, campaign as campaignOn } from '../campaign.js';
import { type CampaignSettings, DEFAULT_CAMPAIGN } from '../plan.js';

export interface NodeCampaignOptions extends Omit<CampaignOptions, 'runner'>, RunnerOptions {}

/** The `campaign` of tilelab/2048, on every core. The bot may be the path of a player's file or of a module, or a program. */
export async function campaign(
  settings: CampaignSettings<string> = {},
  options: NodeCampaignOptions = {},
): Promise<Campaign> {
  return withRunner([checkObject(settings).bot ?? DEFAULT_CAMPAIGN.bot], options, (runner, [bot]) =>
    campaignOn({ ...settings, bot }, { ...options, runner }),
  );
}
