import { existsSync, realpathSync } from 'node:fs';
import { Session } from 'node:inspector';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { LIBRARY_URL } from './hooks.js';
import { installedLibrary } from './import-bot.js';

/** The user's own files that `load` imports, apart from `path`. It misses any that this thread has loaded before. */
export async function localModulesOf(path: string, load: () => Promise<unknown>): Promise<string[]> {
  const loaded = await filesLoadedBy(load);
  const entry = realpathSync(path);
  const libraries = [fileURLToPath(`${LIBRARY_URL}2048.js`), installedLibrary(path)].map(
    (file) => file && dirname(file),
  );
  const isLocal = (file: string): boolean =>
    !libraries.includes(dirname(file)) && [undefined, packageOf(entry)].includes(packageOf(file));
  const place = (file: string): string => relative(dirname(entry), file).replaceAll(sep, '/');
  return loaded
    .filter((file) => file !== entry && isLocal(file))
    .sort((one, other) => (place(one) < place(other) ? -1 : 1));
}

/** Uses the debugger, which reports every script on every version of Node. Module hooks miss some ways of loading. */
async function filesLoadedBy(load: () => Promise<unknown>): Promise<string[]> {
  const scripts: string[] = [];
  const session = new Session();
  session.connect();
  session.post('Debugger.enable');
  session.post('Debugger.setSkipAllPauses', { skip: true });
  // Unlike `url`, this name is not changed by a sourceURL comment.
  session.on('Debugger.scriptParsed', ({ params }) =>
    scripts.push((params as { embedderName?: string }).embedderName ?? ''),
  );
  await load().finally(() => session.disconnect());
  // The debugger does not report JSON, but Node keeps it in this cache even when it is imported.
  const names = [...scripts, ...Object.keys(createRequire(import.meta.url).cache)];
  const paths = names.map((name) => (name.startsWith('file:') ? fileURLToPath(name) : name));
  return [...new Set(paths)].filter((path) => isAbsolute(path) && existsSync(path));
}

/** The folder of the installed package that holds this file. */
function packageOf(path: string): string | undefined {
  return /^.*[/\\]node_modules[/\\](@[^/\\]+[/\\])?[^/\\]+/s.exec(path)?.[0];
}
