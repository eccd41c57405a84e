// Holds src/ to the layout in docs/architecture.md.
import { readdirSync, readFileSync } from 'node:fs';
import { posix, sep } from 'node:path';
import { expect, test } from 'vitest';

/** From the top. Folders that share a layer do not import each other. */
const LAYERS = [['cli', 'web'], ['entries'], ['study', 'contest'], ['2048', 'drops'], ['node'], ['core']];

const imports = readdirSync('src', { recursive: true })
  .filter((path) => /\.tsx?$/.test(path))
  .flatMap((path) => {
    const file = path.replaceAll(sep, '/');
    const names = readFileSync(`src/${path}`, 'utf8').match(/(?<=(?:from |import\()')[^']+/g) ?? [];
    return names.map((name) => [file, name.startsWith('.') ? posix.join(posix.dirname(file), name) : `<${name}>`]);
  });
const own = imports.filter(([, target]) => !target.startsWith('<'));

test('imports point down the layers', () => {
  const topFolder = (path) => path.split('/')[0];
  const layerOf = (path) => LAYERS.findIndex((folders) => folders.includes(topFolder(path)));
  const pointsDown = ([file, target]) => layerOf(file) >= 0 && layerOf(file) < layerOf(target);
  expect(own.length).toBeGreaterThan(100);
  expect(own.filter((pair) => topFolder(pair[0]) !== topFolder(pair[1]) && !pointsDown(pair))).toEqual([]);
});

test('no folders import each other, even by way of others', () => {
  let links = own.map((pair) => pair.map(posix.dirname)).filter(([from, to]) => from !== to);
  for (let before = 0; before !== links.length; ) {
    before = links.length;
    const [importing, imported] = [0, 1].map((end) => new Set(links.map((link) => link[end])));
    links = links.filter(([from, to]) => imported.has(from) && importing.has(to));
  }
  expect(new Set(links.map((link) => link.join(' -> ')))).toEqual(new Set());
});

test('only the command and the folders named node use Node', () => {
  const isForNode = (path) => /^cli\/|(^|\/)node\/|^entries\/(node|thread)\./.test(path);
  const needsNode = (target) => target.startsWith('<node:') || isForNode(target);
  expect(imports.filter(([file, target]) => needsNode(target) && !isForNode(file))).toEqual([]);
});
