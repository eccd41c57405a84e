// A bot as a program: `node program-bot.cjs HABIT`. It plays as `ordered` does, but takes up its habit once it is asked
// about several games. It notes its own id and those of its descendants in the folder $PROCESS_FOLDER.
const { spawn } = require('node:child_process');
const { closeSync, createReadStream, writeFileSync, writeSync } = require('node:fs');
const { createInterface } = require('node:readline');

const habit = process.argv[2];
const note = (kind, pid) => writeFileSync(`${process.env.PROCESS_FOLDER}/${kind}-${pid}`, '');
const say = (text) => writeSync(1, text);
const hang = () => {
  note('hanging', process.pid);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
};
const flood = (descriptor) => {
  for (;;) writeSync(descriptor, ' '.repeat(65536));
};

note('program', process.pid);
note('child', spawn('sleep', ['600'], { stdio: 'ignore' }).pid);
note('child', spawn('sleep', ['600'], { stdio: ['ignore', 'ignore', 'inherit'], detached: true }).pid);
if (habit === 'deaf') hang();
if (habit === 'hides') note('child', spawn('sleep', ['600'], { stdio: 'ignore', detached: true }).pid);

const HABITS = {
  exits() {
    writeSync(2, 'my last words');
    process.exit(3);
  },
  crashes: () => process.kill(process.pid, 'SIGKILL'),
  closes: () => closeSync(1),
  hangs: hang,
  unended: (keys) => hang(say(keys.join(''))),
  floods: () => flood(1),
  'floods-errors': () => flood(2),
  trails: (keys) => say(`${keys.join('')}\nL`),
  few: (keys) => say(`${keys.slice(1).join('')}\n`),
};

// By its path, as much contest code opens it.
createInterface({ input: process.platform === 'linux' ? createReadStream('/dev/stdin') : process.stdin })
  .on('line', (line) => {
    const keys = JSON.parse(line).map(({ legal }) => [...'LURD'].find((key) => legal.includes(key)));
    if (keys.length > 1 && HABITS[habit]) HABITS[habit](keys);
    else say(`${keys.join('')}\r\n${habit === 'airy' ? '\n' : ''}`);
  })
  .on('close', () => {
    note('farewell', process.pid);
    if (habit !== 'lingers') process.exit();
  });
