/** The part of the WebAssembly API that we use. Node's own types leave it out. */
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports?: object) => { exports: unknown };
  Memory: new (limits: { initial: number; maximum?: number; shared?: boolean }) => Memory;
};

export interface Memory {
  readonly buffer: ArrayBuffer;
}

const NO_ROOM =
  'out of memory for WebAssembly. Under a limit such as ulimit -v, raise it, or start Node with ' +
  '--disable-wasm-trap-handler (from Node 20.15 and 22.2; NODE_OPTIONS takes it too)';
/** Pages of 64 KB, enough for any kernel's static data. */
const STATIC_PAGES = 3;

/** Set while `withMemories` runs. */
let reusable: { memories: Memory[]; taken: number } | undefined;

/** Returns a function that makes instances. Nothing is compiled until the first. */
export function instantiator<Exports>(binary: string | Uint8Array): (imports?: object) => Exports {
  let module: object | undefined;
  return (imports) => {
    module ??= new WebAssembly.Module(typeof binary === 'string' ? fromBase64(binary) : binary);
    return reserving(() => new WebAssembly.Instance(module as object, imports).exports as Exports);
  };
}

/** For a kernel that imports its memory. The static data is zeroed, but what `heap.alloc` gives may not be. */
export function takeMemory(): Memory {
  const used = reusable?.memories[reusable.taken++];
  if (used) new Uint8Array(used.buffer).fill(0, 0, STATIC_PAGES << 16);
  const memory = used ?? createMemory();
  if (!used) reusable?.memories.push(memory);
  return memory;
}

/** For a kernel that imports its memory and keeps it for good. */
export function createMemory(): Memory {
  return reserving(() => new WebAssembly.Memory({ initial: STATIC_PAGES }));
}

/** Zeroed, and of a fixed size. Only the pages that are written to take up room. */
export function createSharedMemory(bytes: number): Memory {
  const pages = Math.ceil(bytes / 65536);
  return reserving(() => new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true }));
}

/**
 * The kernels that `make` starts take over these memories, and add to them if they need more. Their previous kernels
 * must never run again. A memory reserves 10 GB of addresses until it is collected, and Chromium allows a page about 124.
 */
export function withMemories<T>(memories: Memory[], make: () => T): T {
  reusable = { memories, taken: 0 };
  try {
    return make();
  } finally {
    reusable = undefined;
  }
}

function reserving<T>(make: () => T): T {
  try {
    return make();
  } catch (error) {
    throw error instanceof RangeError && /memory/i.test(error.message)
      ? new RangeError(NO_ROOM, { cause: error })
      : error;
  }
}

function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
