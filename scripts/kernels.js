// Compiles each src/**/NAME.as.ts, which is AssemblyScript, to the module that `import 'kernel:NAME'` finds.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import asc from 'assemblyscript/asc';

export const KERNEL_FOLDER = resolve('dist/.kernels');
const FLAGS = [
  '-O3',
  '--runtime',
  'stub',
  '--noAssert',
  '--use',
  'abort=',
  '--enable',
  'simd',
  '--outFile',
  'kernel.wasm',
];

export async function compileKernels() {
  mkdirSync(KERNEL_FOLDER, { recursive: true });
  const paths = readdirSync('src', { recursive: true });
  const wrappers = paths.filter((path) => path.endsWith('.ts')).map((path) => readFileSync(join('src', path), 'utf8'));
  // The other AssemblyScript files are parts that these import.
  const isKernel = (path) => wrappers.some((text) => text.includes(`'kernel:${basename(path, '.as.ts')}'`));
  for (const source of paths.filter((path) => path.endsWith('.as.ts') && isKernel(path))) {
    let binary;
    const writeFile = (_name, contents) => {
      binary = Buffer.from(contents);
    };
    const importsMemory = readFileSync(join('src', source), 'utf8').startsWith(
      '// AssemblyScript, with imported memory.',
    );
    const flags = importsMemory ? [...FLAGS, '--importMemory'] : FLAGS;
    const { error } = await asc.main([join('src', source), ...flags], { writeFile, stderr: process.stderr });
    if (error) throw error;
    writeFileSync(
      join(KERNEL_FOLDER, `${basename(source, '.as.ts')}.js`),
      `export default '${binary.toString('base64')}';\n`,
    );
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
