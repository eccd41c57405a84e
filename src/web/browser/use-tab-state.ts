import { useLayoutEffect, useState } from 'preact/hooks';
import { readStored, writeStored } from './storage.js';

/** State that belongs to this tab and survives a reload. The setter replaces only the fields that it is given. */
export function useTabState<State extends object>(key: string, start: State) {
  const [state, setState] = useState<State>(() => ({ ...start, ...readStored('sessionStorage', key) }));
  useLayoutEffect(() => void writeStored('sessionStorage', key, state), [state]);
  return [state, (change: Partial<State>): void => setState((before) => ({ ...before, ...change }))] as const;
}
