// Opens a game from its settings, from the storage or from an address.
import { completed, type Fields, makeQuery, parseQuery, type View } from './address.js';
import { atOwnPlace, isPlayed, keptGames, newId } from './kept-games.js';
import type { Progress, SavedGame } from './saved.js';
import { messageOf } from './wording.js';

/** How one view's games are made from settings, and saved. */
export interface GameKind<F extends Fields, Game> {
  view: View;
  /** The values of the settings that an address leaves out. */
  defaults: F;
  /** The settings of a visitor's first game. Default: the `defaults`. */
  first?: F;
  /** Fills in the defaults that depend on other settings. */
  complete?(fields: F): F;
  /** Throws if the settings are bad, or if the progress does not fit them. */
  open(fields: F, progress?: Progress): Game;
  progressOf(game: Game): Progress;
  /** How far a game got, such as "level 2, 3 clicks". */
  describe(progress: Progress, fields: F): string;
}

export interface Opened<F, Game> {
  /** The same object for as long as this game is open. */
  fields: F;
  game: Game;
  saved: SavedGame;
  /** True if a link to the start of a game opened a saved game in progress. */
  resumed?: boolean;
  fault?: string;
}

/** Starts a new game, even if one is saved with these settings. Throws if they are bad. */
export function openNew<F extends Fields, Game>(kind: GameKind<F, Game>, given: F): Opened<F, Game> {
  const filled = completed(given, kind.defaults);
  const fields = kind.complete?.(filled) ?? filled;
  const game = kind.open(fields);
  const saved = {
    id: newId(),
    view: kind.view,
    query: makeQuery(fields, kind.defaults),
    progress: kind.progressOf(game),
    undone: 0,
  };
  return { fields, game, saved };
}

/** A damaged game starts again as a new one, and its entry stays in the storage. */
export function openSaved<F extends Fields, Game>(kind: GameKind<F, Game>, saved: SavedGame): Opened<F, Game> {
  let fields = kind.defaults;
  try {
    fields = openNew(kind, parseQuery(saved.query, kind.defaults)).fields;
    const { moves } = saved.progress;
    const game = kind.open(fields, { ...saved.progress, moves: moves.slice(0, moves.length - saved.undone) });
    return { fields, game, saved: { ...saved, query: makeQuery(fields, kind.defaults), slip: undefined } };
  } catch (error) {
    return { ...openNew(kind, fields), fault: `The saved game is damaged (${messageOf(error)}), so it starts again.` };
  }
}

/**
 * An entry of the browser's history has the `id` of its game. A link has none, and opens the latest with its settings.
 * An empty or bad query opens the game that is `shown`, or else the latest.
 */
export function openAddress<F extends Fields, Game>(
  kind: GameKind<F, Game>,
  query: string,
  id: string | undefined,
  shown?: Opened<F, Game>,
): Opened<F, Game> {
  const games = keptGames(kind.view);
  const latest = (): Opened<F, Game> =>
    shown ?? (games.length > 0 ? openSaved(kind, atOwnPlace(games[0])) : openNew(kind, kind.first ?? kind.defaults));
  if (query === '') return latest();
  try {
    const fresh = openNew(kind, parseQuery(query, kind.defaults));
    const isMeant = (game: SavedGame): boolean =>
      (id ?? game.id) === game.id && canonicalQuery(kind, game.query) === fresh.saved.query;
    if (shown && isMeant(shown.saved)) return shown;
    const saved = games.find(isMeant);
    if (!saved) return fresh;
    const opened = openSaved(kind, atOwnPlace(saved));
    return { ...opened, resumed: id === undefined && isPlayed(opened.saved) };
  } catch (error) {
    return { ...latest(), fault: `This address cannot be used: ${messageOf(error)}.` };
  }
}

/** The one spelling of a query, whatever the order of its settings and whether or not it names the defaults. */
export function canonicalQuery<F extends Fields, Game>(kind: GameKind<F, Game>, query: string): string {
  return makeQuery(fieldsOf(kind, { query }), kind.defaults);
}

/** The fields are not checked. A setting that the query leaves out has its default. */
export function fieldsOf<F extends Fields, Game>(kind: GameKind<F, Game>, { query }: { query: string }): F {
  const fields = { ...kind.defaults, ...Object.fromEntries(new URLSearchParams(query)) };
  return kind.complete?.(fields) ?? fields;
}
