// The audiences that were fitted or opened in this browser. A wish names one as the command would name its file.
import { quoted } from '../../core/wording.js';
import { InputError, type OwnBot, type PlayerFit, parsePlayer } from '../../entries/2048.js';
import { type Entry, Store } from '../browser/database.js';
import { checkPageBot } from '../browser/page-bots.js';
import { faultOf } from '../browser/wording.js';

/** The key is the name, which follows from the player file, so a link never means two audiences. */
export interface SavedAudience extends Entry {
  playerFile: string;
  /** Undefined if the player file was opened, and not fitted here. */
  fit?: PlayerFit;
}

const NAME = /^testers-[\da-f]{6}\.json$/;
const CAPACITY = 100;

const store = new Store<SavedAudience>('audiences', CAPACITY, (saved) =>
  faultOf(() => parsePlayer(saved.playerFile)) ? undefined : saved,
);
/** A copy of the store, since an address is checked without waiting. */
const known = new Map<string, SavedAudience>();

export async function loadAudiences(): Promise<void> {
  for (const saved of await store.all()) known.set(saved.key, saved);
}

export function audienceNamed(name: string | undefined): SavedAudience | undefined {
  return known.get(name ?? '');
}

/** Returns its name. If the store refuses it, it lasts as long as this tab. */
export function saveAudience(playerFile: string, fit?: PlayerFit): string {
  const key = `testers-${parsePlayer(playerFile).hash?.slice(0, 6)}.json`;
  const saved = { key, time: Date.now(), playerFile, fit: fit ?? known.get(key)?.fit };
  known.set(key, saved);
  void store.put(saved);
  return key;
}

/** A built-in bot's name, or the player of a saved audience. */
export function wishedBot(name: string): string | OwnBot {
  if (!NAME.test(name)) return checkPageBot(name);
  const saved = known.get(name);
  if (saved) return parsePlayer(saved.playerFile, name);
  throw new InputError(`this browser does not have the audience ${quoted(name)}; open that file under "Your testers"`);
}
