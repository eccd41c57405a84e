// `npm run bench` runs every suite in bench/suites; `npm run bench -- NAME...` runs some. Run nothing else meanwhile.
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { basename } from 'node:path';

const all = readdirSync('bench/suites').map((file) => basename(file, '.js'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : all;
if (!chosen.every((name) => all.includes(name))) {
  console.error(`The suites are: ${all.join(', ')}`);
  process.exit(2);
}

// Node would read these certificates at every start, which takes longer than a whole replay.
delete process.env.NODE_EXTRA_CA_CERTS;
console.log(`${cpus().length} cores of ${cpus()[0].model}, Node ${process.versions.node}`);
for (const name of chosen) {
  console.log(`\n${name}`);
  await (await import(`./suites/${name}.js`)).default();
}
