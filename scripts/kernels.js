// Compiles each kernel's AssemblyScript, src/**/NAME.as.ts, to the module that `import 'kernel:NAME'` finds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import asc from 'assemblyscript/asc';

const KERNEL_FOLDER = resolve('dist/.kernels');
const FLAGS = '-O3 --runtime stub --noAssert --use abort= --enable simd --outFile kernel.wasm'.split(' ');
/** Each kernel, with any flags of its own. The other AssemblyScript files are parts that these import. */
const KERNELS = {
  '2048/bots/search/search': [],
  '2048/exact/layer': [],
  '2048/field/packed-field': [],
  '2048/playout/lanes/keeper': ['--importMemory'],
  'core/text/plain-lines': [],
  'drops/replay/chain-field': [],
  'drops/solver/turn-search': [],
};

export async function compileKernels() {
  mkdirSync(KERNEL_FOLDER, { recursive: true });
  for (const [kernel, ownFlags] of Object.entries(KERNELS)) {
    const writeFile = (_name, binary) => {
      const module = `export default '${Buffer.from(binary).toString('base64')}';\n`;
      writeFileSync(join(KERNEL_FOLDER, `${basename(kernel)}.js`), module);
    };
    const { error } = await asc.main([`src/${kernel}.as.ts`, ...FLAGS, ...ownFlags], {
      writeFile,
      stderr: process.stderr,
    });
    if (error) throw error;
  }
}

export const kernelImports = {
  name: 'kernel-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^kernel:/ }, ({ path }) => ({
      path: join(KERNEL_FOLDER, `${path.split(':')[1]}.js`),
    }));
  },
};
