// The campaigns that were opened, and how far each has been played. docs/storage.md describes the format.
import { checkSettings, settingsOf } from '../../2048/rules/settings.js';
import { drawSeed } from '../../core/random.js';
import { Playthrough } from '../../entries/2048.js';
import type { LevelSettings } from '../../study/campaign/campaign.js';
import { readStored, writeStored } from '../browser/storage.js';
import { faultOf } from '../browser/wording.js';
import { contentId } from '../jobs/content-id.js';

export interface SavedCampaign {
  /** A hash of the levels' rules, so that the same file finds its progress under any name. */
  id: string;
  name: string;
  levels: SavedLevel[];
  /** The index of the level that is shown. */
  shown: number;
}

export interface SavedLevel {
  settings: LevelSettings;
  /** The latest try. A level has none until the player has got there. */
  game?: { seed: number; keys: string };
  won?: true;
}

const KEY = 'tilelab-campaigns';
const FORMAT = 1;
const CAPACITY = 20;

/** The latest first. */
export function savedCampaigns(): SavedCampaign[] {
  const { format, campaigns } = readStored('localStorage', KEY);
  return format === FORMAT && Array.isArray(campaigns) ? campaigns.filter(isSound) : [];
}

/** False if the storage refused, or holds the format of a later version. */
export function saveCampaign(campaign: SavedCampaign): boolean {
  if (Number(readStored('localStorage', KEY).format) > FORMAT) return false;
  const campaigns = [campaign, ...savedCampaigns().filter(({ id }) => id !== campaign.id)].slice(0, CAPACITY);
  return writeStored('localStorage', KEY, { format: FORMAT, campaigns });
}

export function newCampaign(name: string, all: LevelSettings[]): SavedCampaign {
  const levels = all.map((settings, at) => ({ settings, ...(at === 0 && { game: newTry() }) }));
  return { id: contentId(all.map((settings) => settingsOf(checkSettings(settings)))), name, levels, shown: 0 };
}

export function newTry(): NonNullable<SavedLevel['game']> {
  return { seed: drawSeed(), keys: '' };
}

/** A try that is damaged starts again. */
export function gameOf({ settings, game }: SavedLevel): Playthrough {
  const start = ({ seed, keys } = newTry()): Playthrough =>
    Playthrough.start({ ...settingsOf(checkSettings(settings)), seed }, keys);
  try {
    return start(game);
  } catch {
    return start();
  }
}

function isSound(campaign?: SavedCampaign): boolean {
  if (typeof campaign?.name !== 'string' || !Array.isArray(campaign.levels)) return false;
  const { levels, shown } = campaign;
  return (
    Number.isInteger(shown) && shown in levels && !faultOf(() => levels.map(({ settings }) => checkSettings(settings)))
  );
}
