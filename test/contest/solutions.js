// Solutions to both problems that share no code with the project, each with mistakes to switch on by name.
// As a program: node solutions.js GAME [MISTAKE] < INPUT
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export function solve2048(input, mistake) {
  const words = input.trim().split(/\s+/).reverse();
  const number = () => Number(words.pop());
  const n = number();
  const Cells = { 'tiles in 16 bits': Uint16Array, 'tiles in signed 16 bits': Int16Array }[mistake] ?? Int32Array;
  const cells = new Cells(n * n);
  const cellRead = () => (number() - 1) * n + number() - 1;
  let latest = -1;
  for (let tiles = number(); tiles > 0; tiles--) {
    const [value, cell] = [number(), cellRead()];
    if (mistake === 'expects tiles in row order' && cell < latest) continue;
    cells[cell] = value;
    latest = cell;
  }

  let score = 0;
  const merged = (value) => {
    if (mistake !== 'scores nothing past 2^20' || value < 2 ** 20) score += 2 * value;
    if (mistake === 'score in a float') score = Math.fround(score);
    return 2 * value;
  };
  const mostMerges = mistake === 'one merge to a line' ? 1 : Infinity;
  const tooLarge = mistake === 'stops merging at 2048' ? 2048 : Infinity;
  const slideLine = (tiles, key) => {
    const backward = mistake === 'merges from the wrong end' || (mistake === 'merges D from the top' && key === 'D');
    const slid = [];
    let mayMerge = false;
    let merges = 0;
    for (const value of backward ? tiles.reverse() : tiles) {
      if (mayMerge && slid[slid.length - 1] === value && merges < mostMerges && value < tooLarge) {
        slid.push(merged(slid.pop()));
        merges++;
        mayMerge = mistake === 'merges twice';
      } else {
        slid.push(value);
        mayMerge = true;
      }
    }
    return backward ? slid.reverse() : slid;
  };

  const lines =
    mistake === 'fails only at N = 100' ? Math.min(n, 99) : mistake === 'lines in 64 bits' ? Math.min(n, 64) : n;
  const moves = Math.min(number(), mistake === 'holds 9,999 moves' ? 9999 : Infinity);
  let idleMoves = 0;
  let previousKey;
  for (let move = 0; move < moves; move++) {
    const key = words.pop();
    const [first, along, across] = { L: [0, 1, n], R: [n - 1, -1, n], U: [0, n, 1], D: [n * n - n, -n, 1] }[key];
    if (mistake === 'takes a full field for lost' && !cells.includes(0)) break;
    let changed = false;
    const skips = mistake === 'skips a repeated key' && key === previousKey;
    for (let line = 0; line < lines && !skips; line++) {
      const start = first + line * across;
      const tiles = [];
      for (let at = 0; at < n; at++) if (cells[start + at * along]) tiles.push(cells[start + at * along]);
      if (tiles.length === 0) continue;
      const slid = slideLine(tiles, key);
      for (let at = 0; at < n; at++) {
        const value = at < slid.length ? slid[at] : 0;
        changed ||= cells[start + at * along] !== value;
        cells[start + at * along] = value;
      }
    }
    const [value, cell] = [number(), cellRead()];
    idleMoves = changed ? 0 : idleMoves + 1;
    previousKey = key;
    if (mistake === 'gives up after three idle moves' && idleMoves === 3) break;
    if (changed || mistake !== 'no tile after an idle move')
      cells[cell] = mistake === 'every new tile is 2' ? 2 : value;
  }
  return `${score}\n`;
}

const STEPS = { S: [1, 0], N: [-1, 0], E: [0, 1], W: [0, -1] };

/** The mistake `order NSEW` lands drops by those headings. */
export function solveDrops(input, mistake = '') {
  const lines = input.split(/\r?\n/).filter(Boolean).reverse();
  const numbers = () => (lines.pop() ?? '').split(' ').map(Number);
  const answers = [];
  const stale = [];
  while (lines.length > 0) {
    let [n, tank, burst, clicks] = numbers();
    const row = () =>
      mistake === 'expects spaced rows' ? numbers() : [...lines.pop().replaceAll(' ', '')].map(Number);
    const field = Array.from({ length: n }, row);
    if (mistake === 'keeps the field before') {
      for (const [at, sizes] of field.entries()) field[at] = stale[at] = [...sizes, ...(stale[at] ?? []).slice(n)];
    }
    for (let click = 0; click < clicks; click++) {
      const [r, c] = numbers();
      if (mistake === 'holds 1,000 clicks' && click >= 1000) continue;
      if (tank === 0 && mistake !== 'clicks with an empty tank') continue;
      if (field[r][c] > 0 || (mistake === 'charges for an empty cell' && tank > 0)) tank = Math.max(0, tank - 1);
      if (field[r][c] > 0) runChain(field, burst, r, c, mistake);
    }
    answers.push(`${tank}\n${field.map((sizes) => `${sizes.slice(0, n).join('')}\n`).join('')}`);
    if (mistake === 'holds 1,000 cases' && answers.length === 1000) break;
  }
  return answers.join('\n') + (mistake === 'blank line after the last' ? '\n' : '');
}

function runChain(field, burst, clickedRow, clickedColumn, mistake) {
  const order = mistake.startsWith('order ') ? mistake.slice(6) : 'SNEW';
  const headings = [...order].map((name, turn) => ({ turn, down: STEPS[name][0], right: STEPS[name][1] }));
  const absorbs = mistake === 'a burst absorbs all arrivals';
  let next = [];
  let made = 0;
  const burstNow = new Set();
  const grow = (r, c) => {
    if (++field[r][c] < burst) return;
    field[r][c] = 0;
    if (absorbs) burstNow.add(100 * r + c);
    for (const { turn, down, right } of headings) {
      if (mistake !== 'a queue of 500 drops' || made++ < 500) next.push({ r, c, turn, down, right });
    }
  };
  grow(clickedRow, clickedColumn);
  for (let tick = 0; next.length > 0 && !(mistake === 'stops after 255 ticks' && tick === 255); tick++) {
    let drops = mistake === '500 drops in flight' ? next.slice(0, 500) : next;
    if (mistake === 'a bit set per heading' || mistake === 'two bits per heading') {
      const counts = new Map();
      const most = mistake === 'a bit set per heading' ? 1 : 3;
      drops = drops.filter(({ r, c, turn }) => {
        const key = 400 * r + 4 * c + turn;
        counts.set(key, (counts.get(key) ?? 0) + 1);
        return counts.get(key) <= most;
      });
    }
    if (mistake !== 'lands in queue order') drops.sort((a, b) => a.turn - b.turn);
    next = [];
    burstNow.clear();
    for (const drop of drops) {
      drop.r += drop.down;
      drop.c += drop.right;
      const { r, c } = drop;
      const isOutside = r < 0 || c < 0 || r >= field.length || c >= field[r].length;
      if (isOutside || (mistake === 'fails only at n = 19' && c === 18)) continue;
      if (field[r][c] > 0) grow(r, c);
      else if (!burstNow.has(100 * r + c)) next.push(drop);
    }
  }
}

export const SOLVERS = { 2048: solve2048, drops: solveDrops };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  process.stdout.write(SOLVERS[process.argv[2]](readFileSync(0, 'utf8'), process.argv[3]));
}
