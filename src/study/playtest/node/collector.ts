// Checks uploads against the games so far, and keeps what is new in them.
import {
  addMoves,
  checkSameOpening,
  makeLine,
  type Offer,
  type PlaytestGame,
  replayed,
  type Standing,
  standingOf,
} from '../../../2048/formats/playtests/game.js';
import { InputError } from '../../../core/input-error.js';
import { groupedBy, sum } from '../../../core/lists.js';
import type { FileLock } from '../../../node/file-lock.js';
import { offerKey } from '../offers.js';
import type { Receipt, Refusal, Upload } from '../protocol.js';
import { GamesFile } from './games-file.js';

/** The games of one tester under one set of rules. `moves` includes those that were taken back. */
export interface PlaytestCount extends Offer, Record<Standing['ending'], number> {
  tester: string;
  games: number;
  moves: number;
}

interface Kept {
  game: PlaytestGame;
  ending: Standing['ending'];
}

interface Waiting {
  upload: Upload;
  resolve(answer: Receipt | Refusal): void;
  reject(cause: unknown): void;
}

export class Collector {
  /** The one that changed last comes last. */
  private games = new Map<string, Kept>();
  /** Also those of the file's games, so that a page which was opened before a restart can hand its games in. */
  private readonly offerKeys: Set<string>;
  private readonly file: GamesFile;
  private readonly waiting: Waiting[] = [];

  /** Reads the file, or creates it. */
  constructor(
    path: string,
    offers: readonly Offer[],
    private readonly lock: FileLock,
  ) {
    this.offerKeys = new Set(offers.map(offerKey));
    this.file = new GamesFile(path, (gathered) => {
      const games = gathered.flatMap(({ game, standing }) =>
        game ? { game, ending: standing?.ending ?? 'unfinished' } : [],
      );
      this.games = new Map(games.map((kept) => [kept.game.game, kept]));
      for (const { game } of games) this.offerKeys.add(offerKey(game));
    });
    this.file.append(() => '');
  }

  /** Resolves once the moves are on disk, or with the reason why they are wrong. Rejects if the file takes nothing. */
  take(upload: Upload): Promise<Receipt | Refusal> {
    return new Promise((resolve, reject) => {
      // Uploads that come while the disk is busy share the next write, so a slow disk does not limit the testers.
      if (this.waiting.push({ upload, resolve, reject }) === 1) setImmediate(() => this.flush());
    });
  }

  /** In the order of their latest moves. */
  counts(): PlaytestCount[] {
    const latestFirst = [...this.games.values()].reverse();
    const groups = groupedBy(latestFirst, ({ game }) => offerKey(game) + game.tester).reverse();
    return groups.map((group) => {
      const { tester, rules, level } = group[0].game;
      const ended = (how: Standing['ending']): number => group.filter(({ ending }) => ending === how).length;
      const moves = sum(group.map(({ game }) => game.keys.replaceAll('Z', '').length));
      const endings = { won: ended('won'), lost: ended('lost'), unfinished: ended('unfinished') };
      return { tester, rules, ...(level && { level }), games: group.length, ...endings, moves };
    });
  }

  flush(): void {
    const batch = this.waiting.splice(0);
    if (batch.length === 0) return;
    const changed = new Map<string, Kept>();
    let answers: { reply: Receipt | Refusal; line?: string }[] = [];
    try {
      if (!this.lock.isHeld()) throw new InputError('another collector has taken the file over');
      this.file.append(() => {
        answers = batch.map(({ upload }) => this.answer(upload, changed));
        return answers.map(({ line = '' }) => line).join('');
      });
    } catch (error) {
      for (const { reject } of batch) reject(error);
      return;
    }
    for (const [id, kept] of changed) {
      this.games.delete(id);
      this.games.set(id, kept);
    }
    for (const [at, { resolve }] of batch.entries()) resolve(answers[at].reply);
  }

  /** A game that grows goes into `changed`, which counts only once its line is on disk. */
  private answer(upload: Upload, changed: Map<string, Kept>): { reply: Receipt | Refusal; line?: string } {
    const { from, keys, ms, ...opening } = upload;
    const known = (changed.get(opening.game) ?? this.games.get(opening.game))?.game ?? { ...opening, keys: '', ms: [] };
    const before = known.keys.length;
    try {
      if (!this.offerKeys.has(offerKey(opening))) throw new InputError('these rules are not part of this playtest');
      checkSameOpening(known, opening);
      if (from > before) return { reply: { kept: before } };
      const game = { ...known, ms: [...known.ms] };
      addMoves(game, upload);
      if (game.keys.length === before) return { reply: { kept: from + keys.length } };
      const standing = standingOf(replayed(game));
      changed.set(game.game, { game, ending: standing.ending });
      return { reply: { kept: game.keys.length }, line: makeLine(game, before, standing) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { reply: { error: error.message } };
    }
  }
}
