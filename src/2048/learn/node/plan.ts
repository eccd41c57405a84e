import { blaming, checkWhole, InputError } from '../../../core/input-error.js';
import { checkSeed, drawSeed } from '../../../core/random.js';
import { counted, printable } from '../../../core/wording.js';
import { readChecked } from '../../../node/read-file.js';
import { checkNetworkHead, parseNetworkFile } from '../../bots/network/file.js';
import { checkField, createNetwork, type Network } from '../../bots/network/network.js';
import { chooseLayout, MAX_MEGABYTES } from '../../bots/network/tuples.js';
import type { LearnedRules } from '../../bots/strategy.js';
import { makeOdds } from '../../rules/odds.js';
import { checkUsesOnly } from '../../rules/rules.js';
import {
  checkSettings,
  type GivenSettings,
  MAX_COUNT,
  MOVE_SETTINGS,
  type MoveSetting,
  VARIANT_SETTINGS,
} from '../../rules/settings.js';

export interface LearnSettings extends Pick<GivenSettings, 'size' | 'rows' | 'columns' | MoveSetting> {
  /** The file to write, whose name ends in `.net`. */
  out: string;
  /** A network to carry on from, under its own rules. It may be `out`. */
  from?: string;
  /** How long to learn. Default: 120, unless `moves` is given. */
  seconds?: number;
  moves?: number;
  /** The most megabytes that the weights may take while it learns. Default: 1,024. */
  memory?: number;
  /** Default: drawn. */
  seed?: number;
}

/** Checked settings. One of `seconds` and `moves` is Infinity. */
export interface LearnPlan {
  seed: number;
  seconds: number;
  moves: number;
  network: Network;
}

export const DEFAULT_LEARNING = { seconds: 120, memory: 1024 } as const;

export function planLearning(settings: LearnSettings, threads: number): LearnPlan {
  const { from, moves, seconds = DEFAULT_LEARNING.seconds, memory = DEFAULT_LEARNING.memory } = settings;
  if (moves !== undefined && settings.seconds !== undefined) throw new InputError('give seconds or moves, not both');
  if (!(Number.isFinite(seconds) && seconds > 0))
    throw new InputError(`the seconds must be a number above 0, not ${seconds}`);
  if (from !== undefined && settings.memory !== undefined)
    throw new InputError('a network that carries on keeps its tuples, so its memory cannot be set');
  const megabytes = checkWhole(memory, 'the megabytes of memory', 1, MAX_MEGABYTES);
  checkUsesOnly(checkSettings(settings, VARIANT_SETTINGS), [], 'learning');
  const rules = checkSettings(settings, ['size', ...MOVE_SETTINGS]);
  return {
    seed: checkSeed(settings.seed ?? drawSeed()),
    seconds: moves === undefined ? seconds : Infinity,
    moves: moves === undefined ? Infinity : checkWhole(moves, 'the number of moves', 1, MAX_COUNT),
    network:
      from === undefined
        ? createNetwork(rules, chooseLayout(rules, megabytes), threads)
        : carryOn(from, settings, threads),
  };
}

export function checkNetworkPath(path: string): string {
  if (typeof path === 'string' && /\.net$/i.test(path)) return path;
  throw new InputError("a network's name must end in .net, which is how --bot knows it");
}

function carryOn(path: string, given: LearnSettings, threads: number): Network {
  const name = printable(String(path));
  const { network } = blaming(`cannot carry on from ${name}: `, () =>
    parseNetworkFile(readChecked(path, checkNetworkHead), threads),
  );
  const { size, spawn, newTiles } = network.rules;
  const asked = checkSettings(
    {
      ...(given.size === undefined ? { rows: given.rows ?? size.rows, columns: given.columns ?? size.columns } : given),
      spawn: given.spawn ?? makeOdds(spawn),
      newTiles: given.newTiles ?? newTiles,
    },
    ['size', ...MOVE_SETTINGS],
  );
  checkField(network, asked.size, name);
  if (tilesText(asked) === tilesText(network.rules)) return network;
  throw new InputError(`the network ${name} learned with ${tilesText(network.rules)}, not with ${tilesText(asked)}`);
}

function tilesText({ spawn, newTiles }: LearnedRules): string {
  return `${counted(newTiles, 'new tile')} a move at odds ${makeOdds(spawn)}`;
}
