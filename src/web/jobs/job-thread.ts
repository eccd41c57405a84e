import { InputError } from '../../entries/2048.js';
import type { JobOptions, Jobs, Reply, Request } from './worker.js';

export type InputOf<Name extends keyof Jobs> = Parameters<Jobs[Name]>[0];
export type ResultOf<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;
export type ProgressOf<Name extends keyof Jobs> = Parameters<Jobs[Name]>[1] extends JobOptions<infer P> ? P : never;

/** A web worker that runs one job at a time. It starts with its first job. */
export class JobThread {
  private worker: Worker | undefined;

  /** An abort ends the worker, which stops even a job that never pauses. */
  run<Name extends keyof Jobs>(
    name: Name,
    input: InputOf<Name>,
    { signal, onProgress }: JobOptions<ProgressOf<Name>>,
  ): Promise<ResultOf<Name>> {
    this.worker ??= new Worker(new URL('worker.js', globalThis.document?.baseURI ?? location.href), { type: 'module' });
    const { worker } = this;
    const listening = new AbortController();
    return new Promise<ResultOf<Name>>((resolve, reject) => {
      const fail = (cause: unknown): void => {
        this.close();
        reject(cause);
      };
      const receive = ({ data }: MessageEvent<Reply>): void => {
        if ('progress' in data) onProgress?.(data.progress as ProgressOf<Name>);
        else if ('fault' in data) reject(new InputError(data.fault, data.line));
        else resolve(data.result as ResultOf<Name>);
      };
      const broken = (): void =>
        fail(new Error('a web worker failed; the server that gave this page may have stopped'));
      worker.addEventListener('message', receive, { signal: listening.signal });
      worker.addEventListener('error', broken, { signal: listening.signal });
      signal?.addEventListener('abort', () => fail(signal.reason), { signal: listening.signal });
      worker.postMessage({ name, input } satisfies Request);
    }).finally(() => listening.abort());
  }

  /** Asks the job under way for its best answer so far. */
  hurry(): void {
    this.worker?.postMessage('hurry' satisfies Request);
  }

  close(): void {
    this.worker?.terminate();
    this.worker = undefined;
  }
}
