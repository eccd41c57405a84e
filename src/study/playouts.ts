import { type OwnBot, parseBotName } from '../2048/bots/names.js';
import { BotFault } from '../2048/bots/players.js';
import { fitsLanes, Lanes } from '../2048/playout/lanes/lanes.js';
import { SingleGame } from '../2048/playout/single.js';
import { makeSize } from '../2048/size.js';
import { InputError } from '../core/input-error.js';
import { printable } from '../core/wording.js';
import { recordCommand } from './command-line.js';
import { kernelSettings, type Setup } from './setup.js';

export function playsInLanes(setup: Setup): boolean {
  const { kind } = parseBotName(setup.bot);
  return kind !== 'own' && kind !== 'expectimax' && fitsLanes(kernelSettings(setup));
}

/** Only for a setup that `playsInLanes`. */
export function createLanes(setup: Setup): Lanes {
  const { kind, mistakeThreshold } = parseBotName(setup.bot);
  return new Lanes({ ...kernelSettings(setup), bot: kind as 'random' | 'greedy' | 'ordered', mistakeThreshold });
}

/** The name comes first, since two files alike may import different things. On other machines only the hash is known. */
export function findBot<T extends OwnBot>(bots: readonly T[], { bot, botHash }: Setup): T | undefined {
  const alike = bots.filter(({ hash }) => hash === botHash);
  return alike.find(({ name }) => name === bot) ?? (botHash === undefined ? undefined : alike[0]);
}

export function createSingleGame(setup: Setup, ownBots: readonly OwnBot[]): SingleGame {
  const name = parseBotName(setup.bot);
  if (name.kind !== 'own') return new SingleGame(kernelSettings(setup), name);
  const own = findBot(ownBots, setup);
  if (typeof own?.play !== 'function')
    throw new InputError(`the bot ${printable(setup.bot)} is not loaded here, or has no play function`);
  return new SingleGame(kernelSettings(setup), name, own.play);
}

/** Turns a bot's fault into an error that names its game. Any other error is returned as it is. */
export function explained(error: unknown, playout: SingleGame, setup: Setup, seed: number): unknown {
  if (!(error instanceof BotFault)) return error;
  const { game, moves } = playout;
  const where = `on move ${moves + 1} of game ${game} (${makeSize(setup)}, seed ${seed})`;
  return new InputError(
    `${where}, the bot ${printable(setup.bot)} ${error.message}\nTo see the game up to there: ${printable(recordCommand(setup, seed, game))}`,
  );
}
