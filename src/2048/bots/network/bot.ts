import { checkWhole, InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { checkBoard } from '../../game.js';
import { KEYS } from '../../rules.js';
import { ranksOf } from '../../tiles.js';
import { type Bot, type OwnBot, withStrategy } from '../own.js';
import { MAX_DEPTH } from '../search/search.js';
import { type BotSettings, FIRST_OF_THE_BEST, type Strategy } from '../strategy.js';
import { isNetworkPath, parseBotName } from '../table.js';
import { parseNetworkFile } from './file.js';
import { checkField, type Network } from './network.js';
import { createNetworkSearch, type NetworkSearch } from './search.js';

/** The bot that a NAME.net holds. `name` is what results call it, and may end in `:D`, and then in a mistake rate. */
export function parseNetwork(bytes: Uint8Array, name = 'network'): OwnBot {
  if (!(bytes instanceof Uint8Array)) throw new InputError('give a network as the bytes of its file, in a Uint8Array');
  const { network, checksum } = parseNetworkFile(bytes);
  return { name, play: networkBot(network, name), hash: checksum.toString(16).padStart(8, '0') };
}

/** If it is called directly, it expects the new tiles that it learned with. */
export function networkBot(network: Network, name: string): Bot {
  const { base } = parseBotName(name);
  const strategy = networkStrategy(network, base, 1);
  let rate: ReturnType<Strategy['createRater']> | undefined;
  return withStrategy((position, random) => {
    checkField(network, checkBoard(position?.board), printable(base));
    rate ??= strategy.createRater(network.rules);
    const direction = strategy.choice.pick(rate(position, random), random);
    if (direction === undefined) throw new InputError('no move is legal, so the game is over');
    return KEYS[direction];
  }, strategy);
}

/** The depth goes by the name, as a mistake rate does, so a worker with one copy of the file can play every depth. */
function networkStrategy(network: Network, name: string, usualDepth: number): Strategy {
  const [, text] = /(?:\.net:|:(?=\d+$))([^:/\\]*)$/i.exec(name) ?? [];
  const given = text === undefined ? (isNetworkPath(name) ? 1 : usualDepth) : /^\d+$/.test(text) ? Number(text) : text;
  const depth = checkWhole(given, 'the D in NAME.net:D', 1, MAX_DEPTH);

  function checkRules({ size, spawn }: BotSettings): void {
    checkField(network, size, printable(name));
    const [{ tile: smallest }] = network.rules.spawn;
    if (spawn[0].tile < smallest)
      throw new InputError(
        `the network ${printable(name)} knows no tile below ${smallest}, but the odds give ${spawn[0].tile}s`,
      );
  }

  function createSearch(settings: BotSettings): NetworkSearch {
    checkRules(settings);
    return createNetworkSearch(network, settings, depth);
  }

  return {
    cost: 30 ** depth / 2,
    learnedRules: network.rules,
    named: (other) => networkStrategy(network, other, depth),
    checkRules,
    createRater(settings) {
      const search = createSearch(settings);
      return ({ board }, _random, onShare) => search(ranksOf(board), depth > 2 ? onShare : undefined);
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer(field, settings) {
      const search = createSearch(settings);
      return (random) => FIRST_OF_THE_BEST.pick(search(field.ranks()), random);
    },
  };
}
