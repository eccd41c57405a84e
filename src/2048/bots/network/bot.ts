import { checkWhole, InputError } from '../../../core/input-error.js';
import { printable } from '../../../core/wording.js';
import { KEYS } from '../../rules/move.js';
import { rulesOnBoard } from '../../rules/pure-calls.js';
import { BASIC_RULES, CLASSIC, checkUsesOnly, ENDING_RULES, type Rules } from '../../rules/rules.js';
import { checkStated } from '../../rules/stated.js';
import { ranksOf } from '../../rules/tiles.js';
import { type Bot, type OwnBot, withStrategy } from '../own.js';
import { MAX_DEPTH } from '../search/create-search.js';
import { FIRST_OF_THE_BEST, type Strategy } from '../strategy.js';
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

/** When this bot is called outside a study, it assumes the rules that the network learned under. */
export function networkBot(network: Network, name: string): Bot {
  const { base } = parseBotName(name);
  const strategy = networkStrategy(network, base, 1);
  const learned = { ...CLASSIC, ...network.rules };
  let rate: ReturnType<Strategy['createRater']> | undefined;
  return withStrategy((position, random) => {
    strategy.checkRules?.(rulesOnBoard(position?.board, position?.rules ? checkStated(position.rules) : learned));
    rate ??= strategy.createRater(learned);
    const direction = strategy.choice.pick(rate(position, random), random);
    if (direction === undefined) throw new InputError('no move is legal, so the game is over');
    return KEYS[direction];
  }, strategy);
}

/** The depth comes from the name, as a mistake rate does, so a worker can play every depth from one file. */
function networkStrategy(network: Network, name: string, usualDepth: number): Strategy {
  const [, text] = /(?:\.net:|:(?=\d+$))([^:/\\]*)$/i.exec(name) ?? [];
  const given = text === undefined ? (isNetworkPath(name) ? 1 : usualDepth) : /^\d+$/.test(text) ? Number(text) : text;
  const depth = checkWhole(given, 'the D in NAME.net:D', 1, MAX_DEPTH);

  function checkRules(rules: Rules): void {
    const { size, spawn } = rules;
    checkUsesOnly(rules, [...BASIC_RULES, ...ENDING_RULES], `the network ${printable(name)}`);
    checkField(network, size, printable(name));
    const [{ tile: smallest }] = network.rules.spawn;
    if (spawn[0].tile < smallest)
      throw new InputError(
        `the network ${printable(name)} knows no tile below ${smallest}, but the odds give ${spawn[0].tile}s`,
      );
  }

  function createSearch(rules: Rules): NetworkSearch {
    checkRules(rules);
    return createNetworkSearch(network, rules, depth);
  }

  return {
    cost: 30 ** depth / 2,
    learnedRules: network.rules,
    named: (other) => networkStrategy(network, other, depth),
    checkRules,
    createRater(rules) {
      const search = createSearch(rules);
      return ({ board }, _random, onShare) => search(ranksOf(board, rules.merge), depth > 2 ? onShare : undefined);
    },
    choice: FIRST_OF_THE_BEST,
    createPlayer(field) {
      const search = createSearch(field.rules);
      return (random) => FIRST_OF_THE_BEST.pick(search(field.ranks()), random);
    },
  };
}
