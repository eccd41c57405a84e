// `npm start` shows the bundled examples; `npm start -- ARGS` is `tilelab ARGS`.
import { spawnSync } from 'node:child_process';

const tour = [
  ['2048', 'replay', 'examples/2048.in'],
  ['drops', 'replay', 'examples/drops.in'],
  ['2048', 'study'],
  [
    '2048',
    'design',
    '--want',
    'human:casual win=35%-60% minutes=3-8',
    ...'--sizes 4-5 --new-tiles 1-2 --seed 1'.split(' '),
  ],
];

if (process.argv.length > 2) {
  // npm moves to the package's folder, but the user's paths start from where they typed.
  if (process.env.npm_lifecycle_event === 'start') process.chdir(process.env.INIT_CWD ?? '.');
  await import('../dist/cli.js');
} else {
  for (const args of tour) {
    console.log(`$ tilelab ${args.map((word) => (word.includes(' ') ? `'${word}'` : word)).join(' ')}`);
    const { status } = spawnSync(process.execPath, ['dist/cli.js', ...args], { stdio: 'inherit' });
    if (status !== 0) process.exit(status ?? 130);
    console.log();
  }
}
