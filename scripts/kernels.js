// Compiles each kernel's AssemblyScript, src/**/NAME.as.ts, to the module that `import 'kernel:NAME'` finds.
import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import asc from 'assemblyscript/asc';

const KERNEL_FOLDER = resolve('dist/.kernels');
const FLAGS = '-O3 --runtime stub --noAssert --use abort= --enable simd --bindings raw -o kernel.wasm'.split(' ');
/** For a kernel that is given its memory by `takeMemory` or `createMemory`. */
const LENT_MEMORY = ['--importMemory', '--zeroFilledMemory'];
/** For one that leaves the first addresses to routines written at run time. See 2048/bots/search/offsets.ts. */
const WITH_ROUTINES = [...LENT_MEMORY, '--memoryBase', '26624'];
/** For one that runs on several threads, in a memory from `createSharedMemory`. */
const SHARED_MEMORY = '--importMemory --sharedMemory --maximumMemory 65536 --enable threads'.split(' ');
/** Each kernel, with any flags of its own. The other AssemblyScript files are parts that these import. */
const KERNELS = {
  '2048/bots/network/network': SHARED_MEMORY,
  '2048/bots/people/judgement': LENT_MEMORY,
  '2048/bots/search/search': WITH_ROUTINES,
  '2048/playout/people/people': WITH_ROUTINES,
  '2048/exact/layer': [],
  '2048/engine/general/general-field': LENT_MEMORY,
  '2048/engine/packed/packed-field': LENT_MEMORY,
  '2048/engine/lanes/driver': LENT_MEMORY,
  // Warning 112 is for vectors that pass between its own files, though none reaches JavaScript.
  '2048/engine/middle/middle': [...LENT_MEMORY, '--disableWarning', '112'],
  'core/text/plain-lines': [],
  'drops/replay/chain-field': [],
  'drops/solver/turn-search': [],
};
/** These are compiled a second time, as `kernel:NAME-fibonacci`. See 2048/bots/search/merge.as.ts. */
const FIBONACCI_KERNELS = ['2048/bots/people/judgement', '2048/bots/search/search', '2048/playout/people/people'];

export async function compileKernels() {
  mkdirSync(KERNEL_FOLDER, { recursive: true });
  for (const kernel of Object.keys(KERNELS)) await compile(kernel, basename(kernel), 0);
  for (const kernel of FIBONACCI_KERNELS) await compile(kernel, `${basename(kernel)}-fibonacci`, 1);
}

async function compile(kernel, name, mergeGap) {
  const outputs = {};
  const writeFile = (path, contents) => {
    outputs[basename(path)] = contents;
  };
  const flags = [...FLAGS, ...KERNELS[kernel], '--use', `MERGE_GAP=${mergeGap}`];
  const { error } = await asc.main([`src/${kernel}.as.ts`, ...flags], { writeFile, stderr: process.stderr });
  if (error) throw error;
  writeFileSync(join(KERNEL_FOLDER, `${name}.js`), moduleOf(outputs['kernel.wasm']));
  writeFileSync(join(KERNEL_FOLDER, `${name}.d.mts`), typesOf(outputs['kernel.d.ts']));
}

/** The kernel as the function that makes its instances. */
function moduleOf(binary) {
  return `import { instantiator } from '../../src/core/kernel.ts';
export default /* @__PURE__ */ instantiator('${Buffer.from(binary).toString('base64')}');
`;
}

/** The compiler's declarations of the exports, so that no wrapper has to restate them. */
function typesOf(declarations) {
  const calls = [...declarations.matchAll(/export function (\w+)(\(.*\)): (\w+);/g)];
  const globals = [...declarations.matchAll(/export const (\w+): \{/g)];
  return `export default function instantiate(imports?: object): {
  memory: { buffer: ArrayBuffer };
${globals.map(([, name]) => `  ${name}: { readonly value: number };\n`).join('')}${calls.map(([, name, parameters, result]) => `  ${name}: ${parameters} => ${result};\n`).join('')}};
`;
}

export const kernelImports = {
  name: 'kernel-imports',
  setup(bundler) {
    bundler.onResolve({ filter: /^kernel:/ }, ({ path }) => ({
      path: join(KERNEL_FOLDER, `${path.split(':')[1]}.js`),
    }));
  },
};
