import nodeModule from 'node:module';
import { extname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { attempt } from '../../../node/attempt.js';
import { errorCode } from '../../../node/descriptors.js';
import type { Bot } from '../../bots/own.js';
import { programAdvice } from '../../bots/program.js';
import { hasBotEnding, parseBotName } from '../../bots/table.js';
import { type BotFile, cannotLoad } from './bot-file.js';
import { LIBRARY_URL, ownEntryUrl, resolveSync } from './hooks.js';

/** What the types of Node 20 leave out. */
const loader = nodeModule as typeof nodeModule & {
  registerHooks?: (hooks: { resolve: typeof resolveSync }) => void;
  _resolveFilename: (specifier: string, ...context: unknown[]) => string;
};

const ADVICE: [symptom: RegExp, advice: string][] = [
  [/Unknown file extension "\.[cm]?ts"/, 'TypeScript needs Node 22.18 or later; or compile the bot to JavaScript'],
  [
    /Unexpected token 'export'|import statement outside/,
    'name the file .mjs, or set "type": "module" in its package.json',
  ],
  [/ERR_REQUIRE_ESM/, 'to require an ES module, such as tilelab, use Node 20.19, 22.12 or later'],
];

let hasHooks = false;

/** Runs a user's module on this thread, and gives its default export. `query` is appended to its URL. */
export async function importBot({ name, path }: BotFile, query = ''): Promise<Bot> {
  if (!installedLibrary(path)) addHooks();
  const { default: play } = await import(pathToFileURL(path) + query).catch((error: unknown) => {
    if (!hasBotEnding(path) && (errorCode(error) === 'ERR_UNKNOWN_FILE_EXTENSION' || !extname(path)))
      throw cannotLoad(name, `${whyNoModule(error)}; ${programAdvice(parseBotName(name).base)}`);
    const advice = ADVICE.find(([symptom]) => symptom.test(`${errorCode(error)} ${error}`))?.[1];
    throw cannotLoad(name, advice ? `${error} (${advice})` : String(error));
  });
  if (typeof play === 'function') return play;
  throw cannotLoad(name, 'its default export must be a function: (position, random) => key');
}

function whyNoModule(error: unknown): string {
  return errorCode(error) === 'ERR_UNKNOWN_FILE_EXTENSION' ? 'it is not JavaScript' : `as JavaScript it gives ${error}`;
}

/** The entry of the tilelab that is installed for this file. After `npm install -g` there is none. */
export function installedLibrary(path: string): string | undefined {
  return attempt(() => nodeModule.createRequire(path).resolve('tilelab/2048'));
}

export function addHooks(): void {
  if (hasHooks) return;
  hasHooks = true;
  // Node 20 has only `register`, which Node 26 warns of.
  if (loader.registerHooks) loader.registerHooks({ resolve: resolveSync });
  else {
    loader.register(`${LIBRARY_URL}bot-hooks.js`);
    hookRequire();
  }
}

/** The hooks of `register` never see a `require`. */
function hookRequire(): void {
  const resolveFilename = loader._resolveFilename.bind(loader);
  loader._resolveFilename = (specifier, ...context) => {
    try {
      return resolveFilename(specifier, ...context);
    } catch (error) {
      const url = ownEntryUrl(specifier);
      if (!url) throw error;
      return fileURLToPath(url);
    }
  };
}
