export { type CampaignSettings, campaignLevel, outcome } from '../drops/campaign.js';
