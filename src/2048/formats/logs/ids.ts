// The values that tell a log's games apart.

import { type LogRecord, textIn } from './record.js';

const ending = (words: string): RegExp =>
  new RegExp(`(?:^|\\.)(?:${words})[ ._-]?(?:id|uuid|name|no|nr|num|number|idx|index|#)?$`, 'i');
/** The first that a log has names its games. Other names work too, where the fields show that they tell games apart. */
const GAME_NAMES = ['game', 'episode|ep', 'match|trial|attempt', 'session|run|env|worker'].map(ending);
const TESTER_NAME = ending('tester|playtester|player|user|participant|subject|person|nickname');

export interface Ids {
  /** All that tell games apart. */
  names: string[];
  game?: string;
  tester?: string;
}

export function isIdName(name: string): boolean {
  return [...GAME_NAMES, TESTER_NAME].some((pattern) => pattern.test(name));
}

export function idsOf(given: string[]): Ids {
  const [game] = GAME_NAMES.flatMap((pattern) => given.filter((name) => pattern.test(name)));
  const names = game ? [game, ...given.filter((name) => name !== game)] : given;
  return { names, game, tester: names.find((name) => TESTER_NAME.test(name)) };
}

/** Gives each record's ids in turn. A log may state them only once, in a heading or in a game's first record. */
export function idReader({ names }: Ids): (record: LogRecord, hasField: boolean) => string[] {
  const byGame = new Map<string, string[]>();
  let heading = names.map(() => '');
  let latest = heading;
  return (record, hasField) => {
    const own = names.map((name) => textIn(record, name));
    if (own.some((text, at) => text && text !== latest[at])) {
      const stated = own[0] ? (byGame.get(own[0]) ?? heading) : heading;
      latest = own.map((text, at) => text || stated[at]);
      byGame.set(latest[0], latest);
    }
    if (!hasField) heading = latest;
    return latest;
  };
}
