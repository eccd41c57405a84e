// How the imports of a user's bot are resolved. A Node without `registerHooks` runs this file on a thread of its own.

import type { ResolveFnOutput, ResolveHookContext } from 'node:module';

type Next<Output> = (specifier: string, context: ResolveHookContext) => Output;

/** A module whose URL has this query passes it on to its local imports, so Node loads those again too. */
export const RELOAD_QUERY = '?tilelab-reload=';
export const LIBRARY_URL = new URL('.', import.meta.url).href;

/** Our own copy of an entry of tilelab, for a bot that has none installed beside it. */
export function ownEntryUrl(specifier: string): string | undefined {
  const entry = /^tilelab\/(2048|drops|node)$/.exec(specifier)?.[1];
  return entry && `${LIBRARY_URL}${entry}.js`;
}

export function resolveSync(
  specifier: string,
  context: ResolveHookContext,
  next: Next<ResolveFnOutput>,
): ResolveFnOutput {
  try {
    return passOnReload(next(specifier, context), specifier, context);
  } catch (error) {
    return fallBack(specifier, error);
  }
}

export async function resolve(
  specifier: string,
  context: ResolveHookContext,
  next: Next<Promise<ResolveFnOutput>>,
): Promise<ResolveFnOutput> {
  try {
    return passOnReload(await next(specifier, context), specifier, context);
  } catch (error) {
    return fallBack(specifier, error);
  }
}

function fallBack(specifier: string, notFound: unknown): ResolveFnOutput {
  const url = ownEntryUrl(specifier);
  if (!url) throw notFound;
  return { url, shortCircuit: true };
}

function passOnReload(found: ResolveFnOutput, specifier: string, { parentURL }: ResolveHookContext): ResolveFnOutput {
  const version = parentURL?.split(RELOAD_QUERY)[1];
  const { url } = found;
  const isPackage = url.startsWith(LIBRARY_URL) || (url.includes('/node_modules/') && !specifier.startsWith('.'));
  return version && url.startsWith('file:') && !isPackage ? { ...found, url: url + RELOAD_QUERY + version } : found;
}
