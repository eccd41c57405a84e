import { randomBytes } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { Offer } from '../../../2048/formats/playtests/game.js';
import type { GivenSettings } from '../../../2048/rules/settings.js';
import { checkObject, checkOptions, InputError } from '../../../core/input-error.js';
import { printable, quoted } from '../../../core/wording.js';
import { writing } from '../../../node/descriptors.js';
import { destinationOf } from '../../../node/destination.js';
import { lockFile } from '../../../node/file-lock.js';
import { startServer } from '../../../node/http-server.js';
import type { Listening, PageServer } from '../../../node/page-server.js';
import type { Campaign } from '../../campaign/campaign.js';
import type { Design } from '../../design/design.js';
import { offersOf } from '../offers.js';
import { COLLECTOR_PATH, type Upload } from '../protocol.js';
import { Collector, type PlaytestCount } from './collector.js';
import { collectorRoute } from './routes.js';

/** The rules among these replace those of the design. */
export interface PlaytestSettings extends Omit<GivenSettings, 'maxMoves'>, Listening {
  /** The file that the games are added to. */
  out: string;
  design?: Design | Campaign;
}

export interface PlaytestOptions {
  /** Told of a game that is refused, and of any trouble with the file. */
  onNotice?: (notice: string) => void;
}

export interface RunningPlaytest extends PageServer {
  /** The rules that testers are given. */
  offers: Offer[];
  /** Of all games in the file. */
  counts(): PlaytestCount[];
}

const TOLD_REFUSALS = 20;
const SECRET = /^[\da-f]{32}$/;

/** Serves the testers' page at `url`, which holds the secret, and collects their games until it is closed. */
export async function playtest(settings: PlaytestSettings, options?: PlaytestOptions): Promise<RunningPlaytest> {
  const { out, design, host, port, ...given } = checkObject(settings);
  const { onNotice } = checkOptions(options);
  const offers = offersOf(design, given, onNotice);
  if (typeof out !== 'string') throw new InputError('a playtest needs the name of a file for its games, under "out"');
  const destination = destinationOf(out);
  if (destination.kind !== 'file') throw new InputError(`cannot collect games in ${printable(out)}: it is not a file`);
  const { realPath } = destination;
  const lock = await lockFile(realPath, `another playtest is collecting games in ${printable(out)}`);
  try {
    const collector = new Collector(realPath, lock, onNotice);
    const secret = secretIn(`${realPath}.secret`);
    const route = collectorRoute({ secret, offers, take: withNotices(collector, onNotice) });
    const server = await startServer({ host, port }, new Map([[`/${COLLECTOR_PATH}`, route]]));
    return {
      url: `${server.url}#/playtest?secret=${secret}`,
      offers,
      counts: () => collector.counts(),
      async close() {
        await server.close();
        collector.flush();
        lock.release();
      },
    };
  } catch (error) {
    lock.release();
    throw error;
  }
}

/** The secret outlasts a restart, so that the testers' link does. It has its own file, since games get passed around. */
function secretIn(path: string): string {
  const found = existsSync(path) ? writing(path, () => readFileSync(path, 'utf8').trim()) : '';
  if (SECRET.test(found)) return found;
  if (found) throw new InputError(`${printable(path)} does not hold a playtest's secret; remove it to get a new link`);
  const secret = randomBytes(16).toString('hex');
  writing(path, () => writeFileSync(path, `${secret}\n`, { mode: 0o600, flush: true }));
  return secret;
}

/** Tells of a failure once, and not at each of the testers' tries. */
function withNotices(collector: Collector, onNotice: PlaytestOptions['onNotice']): Collector['take'] {
  let told: string | undefined;
  let refusals = 0;
  return async (upload: Upload) => {
    try {
      const reply = await collector.take(upload);
      if ('error' in reply && ++refusals <= TOLD_REFUSALS)
        onNotice?.(`refused a game by ${quoted(upload.tester)}: ${reply.error}`);
      if (told && 'kept' in reply) {
        told = undefined;
        onNotice?.('games are being stored again');
      }
      return reply;
    } catch (error) {
      const { message } = error as Error;
      if (message !== told) onNotice?.(`${message}; meanwhile the testers' pages keep their moves, and try again`);
      told = message;
      throw error;
    }
  };
}
