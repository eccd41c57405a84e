// Simulated testers, who play and upload as the page does.
import { createBot, createRandom, Playthrough } from '../../dist/lib/2048.js';

/** A game as a page keeps it. It is played to its win, its loss or `most` keys, with any undos spent at the tenth moves. */
export function testerGame(
  { rules, level },
  { tester = 'Ann', seed = 1, bot = 'human:novice', ms = 500, most = 1000 } = {},
) {
  const [choose, random] = [createBot(bot, rules), createRandom(seed)];
  let game = Playthrough.start({ ...rules, seed });
  while (!game.lost && !game.won && game.keys.length < most) {
    const undoes = game.undosLeft > 0 && game.keys.length % 10 === 9;
    game = undoes ? game.undo() : game.play(choose(game.position, random)).game;
  }
  const { keys } = game;
  return {
    format: 1,
    kind: 'playtest',
    game: `g${seed}`,
    tester,
    rules,
    level,
    seed,
    keys,
    ms: [...keys].map(() => ms),
  };
}

export function partOf(game, from = 0, end = undefined) {
  return { ...game, from, keys: game.keys.slice(from, end), ms: game.ms.slice(from, end) };
}

/** Asks the collector behind a testers' link for its offers, or with a `body` uploads that. */
export async function ask(link, body, secret = link.split('secret=')[1].trim()) {
  const response = await fetch(new URL('playtest', link), {
    headers: { authorization: `Bearer ${secret}` },
    ...(body && { method: 'POST', body: typeof body === 'string' ? body : JSON.stringify(body) }),
  });
  return { status: response.status, ...(await response.json()) };
}
