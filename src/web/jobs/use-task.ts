// A task is a study or a design's search: long work that an address names, and that is saved as it goes.
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Fields, ViewProps } from '../browser/address.js';
import type { Entry, Store } from '../browser/database.js';
import { useEntries } from '../browser/use-entries.js';
import { messageOf } from '../browser/wording.js';

export interface TaskRequest {
  fields: Fields;
  query: string;
  /** The key under which the task is saved. */
  key: string;
}

export interface SavedTask extends Entry {
  /** True if nobody stopped the task, so that it resumes when its address is opened. */
  underWay: boolean;
}

interface TaskKind<Request, Saved extends SavedTask, Result, Progress> {
  store: Store<Saved>;
  /** The warning for when the store refuses a write. */
  notKept: string;
  parseQuery(query: string): Fields;
  /** Throws if the fields are bad. */
  requestOf(fields: Fields): Request;
  resultOf(saved: Saved, request: Request): Result | undefined;
  run(request: Request, run: Run<Saved, Progress>): Promise<void>;
}

export interface Run<Saved, Progress> {
  /** What was saved of this task before: the store's copy, which another tab may have changed, and then this tab's. */
  copies: Saved[];
  signal: AbortSignal;
  onProgress(progress: Progress): void;
  save(entry: Saved): Promise<void>;
  /** Shows the message, and aborts the run. */
  fail(text: string): void;
}

/**
 * The address decides what is shown, so Back, a reload and a copied link all show the same task.
 * It is read again when `dependency` changes.
 */
export function useTask<
  Request extends TaskRequest,
  Saved extends SavedTask,
  Result extends { partial: boolean },
  Progress,
>(kind: TaskKind<Request, Saved, Result, Progress>, { query, setQuery }: ViewProps, dependency?: unknown) {
  const { entries, remember } = useEntries(kind.store);
  const [running, setRunning] = useState<TaskRequest & { progress?: Progress }>();
  const [fault, setFault] = useState<{ key: string; text: string }>();
  const latest = useRef<{ controller: AbortController; ended: Promise<void> }>(undefined);

  const { request, addressFault } = useMemo(() => {
    try {
      return query === '' ? {} : { request: kind.requestOf(kind.parseQuery(query)) };
    } catch (error) {
      return { addressFault: `This address cannot be used: ${messageOf(error)}.` };
    }
  }, [query, dependency]);
  const savedAs = (key?: string) => entries?.find((entry) => entry.key === key);
  const saved = savedAs(request?.key);
  const result = useMemo(() => request && saved && kind.resultOf(saved, request), [request, saved]);
  const isRunning = running !== undefined && running.key === request?.key;

  /** One task runs at a time, so this stops the one before, which saves what it has. */
  function start(next: Request): void {
    const [before, controller] = [latest.current, new AbortController()];
    before?.controller.abort();
    setFault(undefined);
    setRunning(next);
    // The task before may be this one under another time limit, so its games must be saved first.
    latest.current = { controller, ended: Promise.allSettled([before?.ended]).then(() => run(next, controller)) };
  }

  async function run(next: Request, controller: AbortController): Promise<void> {
    const { key } = next;
    await kind.run(next, {
      copies: [await kind.store.get(key), savedAs(key)].filter((copy) => copy !== undefined),
      signal: controller.signal,
      onProgress(progress) {
        if (!controller.signal.aborted) setRunning({ ...next, progress });
      },
      async save(entry) {
        // An entry is saved before it is shown, so a reload never shows fewer games.
        if (!(await kind.store.put(entry))) setFault((shown) => shown ?? { key, text: kind.notKept });
        remember(entry);
      },
      fail(text) {
        setFault({ key, text });
        controller.abort();
      },
    });
    if (latest.current?.controller === controller) setRunning(undefined);
  }

  // An address with settings is a task that somebody shared, or that a reload cut off, so it starts at once.
  useLayoutEffect(() => {
    if (!request) return;
    if (request.query !== query) setQuery(request.query, 'same');
    else if (entries && !isRunning && (!result || saved?.underWay)) start(request);
  }, [query, request === undefined, entries === undefined]);

  // The page scrolls to the answer whenever the work starts or ends, since on a phone the form fills the screen.
  const answer = useRef<HTMLDivElement>(null);
  const [submissions, setSubmissions] = useState(0);
  useEffect(() => {
    const isTyping = document.activeElement?.matches('input, select');
    if (!isTyping) answer.current?.firstElementChild?.scrollIntoView({ block: isRunning ? 'nearest' : 'start' });
  }, [submissions, isRunning, request?.key]);
  // "Stop" and "Carry on" vanish once they are pressed, and would leave the focus on the body.
  useEffect(() => {
    if (latest.current && document.activeElement === document.body) answer.current?.focus({ preventScroll: true });
  }, [running === undefined]);

  return {
    request,
    addressFault,
    saved,
    result,
    isRunning,
    running,
    /** The query of a task that runs on while the address shows another, or none. */
    runningElsewhere: isRunning ? undefined : running?.query,
    fault: fault?.key === request?.key && fault?.text,
    others: entries?.filter((other) => other !== saved) ?? [],
    answerProps: { class: 'stack answer', ref: answer, tabIndex: -1 },
    start,
    stop: () => latest.current?.controller.abort(),
    /** Throws if the fields are bad. */
    submit(fields: Fields): void {
      const next = kind.requestOf(fields);
      const before = savedAs(next.key);
      const isDone = before && kind.resultOf(before, next)?.partial === false;
      if (running?.query !== next.query && !isDone) start(next);
      setQuery(next.query, 'new');
      answer.current?.focus({ preventScroll: true });
      setSubmissions(submissions + 1);
    },
  };
}
