import type { OwnBot } from '../../2048/bots/own.js';
import { checkSettings, type GivenSettings, MAX_COUNT, SETTINGS, usualOf } from '../../2048/rules/settings.js';
import { makeSize } from '../../2048/rules/size.js';
import { checkObject, checkWhole, InputError } from '../../core/input-error.js';
import { checkSeed, drawSeed } from '../../core/random.js';
import { type Range, rangeText } from '../../core/text/ranges.js';
import { parseMovesRange, parseNewTiles, parseSizes, parseWinRange } from '../games/ranges.js';
import { checkRow, type Games } from '../games/setup.js';

/** `size` (or `rows` and `columns`), `bot` and `spawn` serve where their plurals are not given. */
export interface StudySettings extends Omit<GivenSettings, 'newTiles'> {
  /** Such as `'3-6,8,4x5'`, or a list of such parts. Default: `'3-6'`. */
  sizes?: string | readonly (string | number)[];
  /** Default: `random` and `greedy`. */
  bots?: readonly (string | OwnBot)[];
  bot?: string | OwnBot;
  /** Spawn odds, each studied in turn. Default: only the usual odds. */
  spawns?: readonly string[];
  /** Tiles after each move: a number, or a list such as `'1-3'` or `[1, 3]`, each studied in turn. Default: 1. */
  newTiles?: number | string | readonly (string | number)[];
  /** For each row of the results. Default: 1,000. */
  games?: number;
  /** Default: drawn. */
  seed?: number;
  /** The win rate that a size and goal should give, as `'20%-60%'` or `[0.2, 0.6]`. */
  wantWin?: string | Range;
  /** The mean moves to the goal that they should give, as `'200-500'` or `[200, 500]`. */
  wantMoves?: string | Range;
}

export interface Wishes {
  win?: Range;
  moves?: Range;
}

/** Checked settings. */
export interface Plan extends Games {
  wishes: Wishes;
}

export const DEFAULT_STUDY = { sizes: '3-6', bots: ['random', 'greedy'], games: 1000 } as const;

export function planStudy(settings: StudySettings): Plan {
  const bots = botsIn(settings);
  const { sizes = sizeIn(settings), spawns = [settings.spawn ?? usualOf('spawn', settings)].flat() } = settings;
  const { wantWin, wantMoves } = settings;
  for (const [what, list] of Object.entries({ bots, spawns })) {
    if (!Array.isArray(list) || list.length === 0) throw new InputError(`${what} must be a list of at least one`);
  }
  const counts = parseNewTiles(String(settings.newTiles ?? SETTINGS.newTiles.usual));
  const rules = spawns.flatMap((spawn) => counts.map((newTiles) => ({ ...settings, spawn, newTiles })));
  const rows = parseSizes(String(sizes)).flatMap((size) =>
    rules.flatMap((given) => bots.map((bot) => checkRow({ ...given, size: makeSize(size), ...size }, bot))),
  );
  return {
    seed: checkSeed(settings.seed ?? drawSeed()),
    games: checkWhole(settings.games ?? DEFAULT_STUDY.games, 'the number of games', 1, MAX_COUNT),
    // A row that is asked for twice is kept once, since it would play the same games.
    rows: [...new Map(rows.map((row) => [JSON.stringify(row.setup), row])).values()],
    ownBots: bots.filter((bot) => typeof bot !== 'string'),
    wishes: {
      win: wantWin === undefined ? undefined : parseWinRange(rangeText(wantWin)),
      moves: wantMoves === undefined ? undefined : parseMovesRange(rangeText(wantMoves)),
    },
  };
}

export function botsIn<Bot>(settings: { bots?: readonly Bot[]; bot?: Bot }): readonly (Bot | string)[] {
  const { bot, bots = bot === undefined ? DEFAULT_STUDY.bots : ([bot].flat() as Bot[]) } = checkObject(settings);
  return bots;
}

function sizeIn({ size, rows, columns }: StudySettings): string | number {
  if (rows === undefined && columns === undefined) return size ?? DEFAULT_STUDY.sizes;
  return makeSize(checkSettings({ size, rows, columns }, ['size']).size);
}
