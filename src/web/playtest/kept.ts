// What a browser keeps of one playtest. Each game has a key of its own, so two tabs cannot overwrite each other's.
import type { Offer, PlaytestGame } from '../../2048/formats/playtests/game.js';
import { drawSeed } from '../../core/random.js';
import { nextOffer, offerKey } from '../../study/playtest/offers.js';
import { newId } from '../browser/kept-games.js';
import { readStored, storedKeys, writeStored } from '../browser/storage.js';

export interface KeptGame extends PlaytestGame {
  /** Later games have higher numbers. */
  number: number;
}

interface Profile {
  tester?: string;
  /** As the collector last gave them. */
  offers?: Offer[];
}

const FORMAT = 1;

export class KeptPlaytest {
  /** By their keys in the storage, without the prefix. */
  private readonly values = new Map<string, object>();
  /** The keys that the storage refused. Their values last as long as this tab. */
  private readonly unsaved = new Set<string>();
  private readonly prefix: string;

  constructor(
    linkId: string,
    private readonly onChange: () => void,
  ) {
    this.prefix = `tilelab-playtest-${linkId}:`;
    this.rereadAll();
  }

  get willOutlastTab(): boolean {
    return this.unsaved.size === 0;
  }

  get profile(): Profile {
    return this.values.get('profile') ?? {};
  }

  /** Of everybody who played in this browser, the latest last. */
  get games(): KeptGame[] {
    const games = [...this.values].flatMap(([name, game]) => (name.startsWith('game-') ? (game as KeptGame) : []));
    return games.filter(({ keys }) => typeof keys === 'string').sort((a, b) => a.number - b.number);
  }

  get ownGames(): KeptGame[] {
    return this.games.filter(({ tester }) => tester === this.profile.tester);
  }

  /** How many of each game's keys the collector has acknowledged. */
  get sent(): Record<string, number> {
    return (this.values.get('sent') ?? {}) as Record<string, number>;
  }

  changeProfile(change: Profile): void {
    this.write('profile', { ...this.profile, ...change });
  }

  noteSent({ game }: KeptGame, keys: number): void {
    this.write('sent', { ...this.sent, [game]: keys });
  }

  startGame(offers: readonly Offer[]): void {
    const [tester, own] = [this.profile.tester as string, this.ownGames];
    const played = own.filter(({ keys }) => keys !== '');
    const game = newId();
    const number = (this.games.at(-1)?.number ?? 0) + 1;
    const offer = nextOffer(offers, played, Math.random);
    this.write(`game-${game}`, { game, tester, ...offer, seed: drawSeed(), keys: '', ms: [], number });
  }

  /**
   * The tester's latest game. Undefined if it has no move yet and its rules have been withdrawn, or if the collector has
   * moves of it that this browser failed to store, since playing on would then mix two games.
   */
  gameInPlay(offers: readonly Offer[]): KeptGame | undefined {
    const game = this.ownGames.at(-1);
    if (!game || this.sent[game.game] > game.keys.length) return undefined;
    return game.keys || offers.some((offer) => offerKey(offer) === offerKey(game)) ? game : undefined;
  }

  /** Does nothing if another tab has moved since this one drew the game. */
  addKey(seen: KeptGame, key: string, ms: number): void {
    const name = `game-${seen.game}`;
    this.reread(this.prefix + name);
    if ((this.values.get(name) as KeptGame).keys !== seen.keys) this.onChange();
    else this.write(name, { ...seen, keys: seen.keys + key, ms: [...seen.ms, ms] });
  }

  /** Takes in what other tabs have stored. The keys are read together, since they must agree. */
  rereadAll(): void {
    for (const key of storedKeys('localStorage')) this.reread(key);
  }

  private reread(key: string): void {
    const name = key.slice(this.prefix.length);
    if (!key.startsWith(this.prefix) || this.unsaved.has(name)) return;
    const stored = readStored('localStorage', key);
    if (stored.format === FORMAT) this.values.set(name, stored);
  }

  private write(name: string, value: object): void {
    this.values.set(name, value);
    if (writeStored('localStorage', this.prefix + name, { ...value, format: FORMAT })) this.unsaved.delete(name);
    else this.unsaved.add(name);
    this.onChange();
  }
}
