// The tester's side of study/playtest/protocol.ts.
import { movesIn, openingIn } from '../../2048/formats/playtests/game.js';
import {
  COLLECTOR_PATH,
  type Invitation,
  MAX_UPLOAD_KEYS,
  type Receipt,
  type Refusal,
  type Upload,
  WRONG_UPLOAD,
} from '../../study/playtest/protocol.js';
import type { KeptGame, KeptPlaytest } from './kept.js';

/** Moves that come within a pause share an upload, and so a line of the file. */
const PAUSE_MS = { usual: 500, catchingUp: 100, afterFailure: 2000 };
const PATIENCE_MS = 10_000;
const NO_ANSWER = 'there is no connection to it';

/** Sends moves until the collector has acknowledged them all. The collector ignores any that it already has. */
export class Uploader {
  /** Why the latest request failed. It will be tried again. */
  fault: string | undefined;
  /** The games that the collector will not take, with its reasons. */
  readonly refused = new Map<string, string>();
  private wantsOffers = true;
  private isRunning = false;

  constructor(
    private readonly secret: string,
    private readonly kept: KeptPlaytest,
    private readonly onChange: () => void,
    private readonly signal: AbortSignal,
  ) {}

  /** The designer may have restarted the collector with other rules. */
  askForOffers(): void {
    this.wantsOffers = true;
    void this.run();
  }

  async run(): Promise<void> {
    if (this.isRunning) return;
    this.isRunning = true;
    while (!this.signal.aborted && (this.wantsOffers || this.waiting().length > 0)) {
      await this.attempt(() => (this.wantsOffers ? this.fetchOffers() : this.send(this.waiting()[0])));
      const pause = this.fault ? 'afterFailure' : this.waiting().length > 1 ? 'catchingUp' : 'usual';
      await new Promise((resume) => setTimeout(resume, PAUSE_MS[pause]));
    }
    this.isRunning = false;
  }

  /** For a page that may be about to close, and cannot wait for the pause to end. */
  sendLatest(): void {
    const game = this.waiting().at(-1);
    if (game) void this.attempt(() => this.send(game));
  }

  private waiting(): KeptGame[] {
    const { games, sent } = this.kept;
    return games.filter(({ game, keys }) => (sent[game] ?? 0) < keys.length && !this.refused.has(game));
  }

  private async attempt(request: () => Promise<void>): Promise<void> {
    try {
      await request();
      this.fault = undefined;
    } catch (error) {
      this.fault = error instanceof CollectorError ? error.message : NO_ANSWER;
    }
    this.onChange();
  }

  private async fetchOffers(): Promise<void> {
    const { offers } = await this.ask<Invitation>();
    if (!Array.isArray(offers)) throw new CollectorError(NO_ANSWER);
    this.wantsOffers = false;
    this.kept.changeProfile({ offers });
  }

  private async send(game: KeptGame): Promise<void> {
    const from = this.kept.sent[game.game] ?? 0;
    try {
      const { kept } = await this.ask<Receipt>({ ...openingIn(game), ...movesIn(game, from, from + MAX_UPLOAD_KEYS) });
      if (!Number.isInteger(kept)) throw new CollectorError(NO_ANSWER);
      this.kept.noteSent(game, kept);
    } catch (error) {
      if (!(error instanceof CollectorError) || error.status !== WRONG_UPLOAD) throw error;
      this.refused.set(game.game, error.message);
    }
  }

  private async ask<Answer>(upload?: Upload): Promise<Answer> {
    const response = await fetch(COLLECTOR_PATH, {
      headers: { authorization: `Bearer ${this.secret}`, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(PATIENCE_MS),
      ...(upload && { method: 'POST', body: JSON.stringify(upload), keepalive: true }),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    throw new CollectorError((answer as Refusal).error ?? NO_ANSWER, response.status);
  }
}

class CollectorError extends Error {
  constructor(
    message: string,
    readonly status?: number,
  ) {
    super(message);
  }
}
