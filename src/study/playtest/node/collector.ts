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
import type { Gathered } from '../../../2048/formats/playtests/read.js';
import { UNDO } from '../../../2048/playout/playthrough.js';
import { InputError } from '../../../core/input-error.js';
import { groupedBy, sum } from '../../../core/lists.js';
import { counted } from '../../../core/wording.js';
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

interface Collected {
  game: PlaytestGame;
  standing: Standing;
}

interface Waiting {
  upload: Upload;
  resolve(answer: Receipt | Refusal): void;
  reject(cause: unknown): void;
}

export class Collector {
  /** The one that changed last comes last. */
  private games = new Map<string, Collected>();
  /** The lines that an edit has taken out of the file, until they are written again. */
  private missingLines: string[] = [];
  private readonly file: GamesFile;
  private readonly waiting: Waiting[] = [];

  /** Reads the file, or creates it. */
  constructor(
    path: string,
    private readonly lock: FileLock,
    private readonly onNotice?: (notice: string) => void,
  ) {
    this.file = new GamesFile(path, (gathered) => this.takeIn(gathered));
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
      const ended = (how: Standing['ending']): number => group.filter(({ standing }) => standing.ending === how).length;
      const moves = sum(group.map(({ game }) => game.keys.replaceAll(UNDO, '').length));
      const endings = { won: ended('won'), lost: ended('lost'), unfinished: ended('unfinished') };
      return { tester, rules, ...(level && { level }), games: group.length, ...endings, moves };
    });
  }

  /** Writes what is waiting. A failure goes to the uploads. */
  flush(): void {
    const batch = this.waiting.splice(0);
    const changed = new Map<string, Collected>();
    let answers: { reply: Receipt | Refusal; line?: string }[] = [];
    try {
      if (!this.lock.isHeld())
        throw new InputError("the file's lock was removed or taken over; start the playtest again");
      this.file.append(() => {
        answers = batch.map(({ upload }) => this.answer(upload, changed));
        return [...this.missingLines, ...answers.map(({ line = '' }) => line)].join('');
      });
    } catch (error) {
      for (const { reject } of batch) reject(error);
      return;
    }
    for (const [id, collected] of changed) {
      this.games.delete(id);
      this.games.set(id, collected);
    }
    for (const [at, { resolve }] of batch.entries()) resolve(answers[at].reply);
    const restored = this.missingLines.splice(0).length;
    if (restored > 0)
      this.onNotice?.(
        `an edit took moves of ${counted(restored, 'game')} out of the file, so they were put back; to remove games, end the playtest first`,
      );
  }

  /**
   * An editor that saves the file drops the moves that came since it was opened, and no page would send those again.
   * A file without any game was moved away or emptied on purpose.
   */
  private takeIn(gathered: Gathered[]): void {
    const known = gathered.length > 0 ? this.games : [];
    this.games = new Map();
    this.missingLines = [];
    for (const { game, standing: { score = 0, ending = 'unfinished' } = {} } of gathered)
      if (game) this.games.set(game.game, { game, standing: { score, ending } });
    for (const [id, collected] of known) {
      const { game, standing } = collected;
      const keys = this.games.get(id)?.game.keys ?? '';
      if (game.keys === keys || !game.keys.startsWith(keys)) continue;
      this.games.set(id, collected);
      this.missingLines.push(makeLine(game, keys.length, standing));
    }
  }

  /**
   * A game that grows goes into `changed`, which counts only once its line is on disk. Its rules need not be on offer,
   * since its page may have been opened before a restart with others.
   */
  private answer(upload: Upload, changed: Map<string, Collected>): { reply: Receipt | Refusal; line?: string } {
    const { from, keys, ms, ...opening } = upload;
    const known = (changed.get(opening.game) ?? this.games.get(opening.game))?.game ?? { ...opening, keys: '', ms: [] };
    const before = known.keys.length;
    try {
      checkSameOpening(known, opening);
      if (from > before) return { reply: { kept: before } };
      const game = { ...known, ms: [...known.ms] };
      addMoves(game, upload);
      if (game.keys.length === before) return { reply: { kept: from + keys.length } };
      const standing = standingOf(replayed(game));
      changed.set(game.game, { game, standing });
      return { reply: { kept: game.keys.length }, line: makeLine(game, before, standing) };
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      return { reply: { error: error.message } };
    }
  }
}
