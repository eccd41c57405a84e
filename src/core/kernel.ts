/** The part of the WebAssembly API that we use. Node's own types leave it out. */
declare const WebAssembly: {
  Module: new (binary: Uint8Array) => object;
  Instance: new (module: object, imports?: object) => { exports: unknown };
};

const NO_ROOM =
  'out of memory for WebAssembly. Under a limit such as ulimit -v, raise it, or start Node with ' +
  '--disable-wasm-trap-handler (from Node 20.15 and 22.2; NODE_OPTIONS takes it too)';

/** Returns a function that makes instances. Nothing is compiled until the first. */
export function instantiator<Exports>(binary: string | Uint8Array): (imports?: object) => Exports {
  let module: object | undefined;
  return (imports) => {
    module ??= new WebAssembly.Module(typeof binary === 'string' ? fromBase64(binary) : binary);
    try {
      return new WebAssembly.Instance(module, imports).exports as Exports;
    } catch (error) {
      throw error instanceof RangeError && /memory/i.test(error.message)
        ? new RangeError(NO_ROOM, { cause: error })
        : error;
    }
  };
}

function fromBase64(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
