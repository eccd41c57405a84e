import { build } from 'esbuild';
import { kernelImports } from './kernels.js';

/** Imports parts of src/ that the package does not export. `contents` is a module that exports them. */
export async function importSource(contents) {
  const { outputFiles } = await build({
    stdin: { contents, resolveDir: '.' },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
    plugins: [kernelImports],
  });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`);
}
