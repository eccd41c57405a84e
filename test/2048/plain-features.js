// The features of a move as docs/players.md defines them, written to be read. The kernel is held to this.
import { rankOf } from '../../src/2048/tiles.js';
import { slide } from '../../src/entries/2048.js';

const OPPOSITE = { L: 'R', R: 'L', U: 'D', D: 'U' };
const sum = (values) => values.reduce((total, value) => total + value, 0);
const heightOf = (tile) => rankOf(tile) ** 2;
const columnsOf = (board) => board[0].map((_, column) => board.map((row) => row[column]));
const pairsIn = (line) => line.slice(1).map((far, at) => [line[at], far]);
const isAcross = (key) => key === 'L' || key === 'R';
const fromWall = (list, key) => (key === 'L' || key === 'U' ? list : list.toReversed());

/** The lines along which `key` slides, each from its wall. */
const linesToward = (board, key) => (isAcross(key) ? board : columnsOf(board)).map((line) => fromWall(line, key));

/** The mass of each line that runs along the wall of `key`, the nearest first. */
function layersFrom(board, key, massOf) {
  return fromWall(isAcross(key) ? columnsOf(board) : board, key).map((line) => sum(line.map(massOf)));
}

function pull(board, key, massOf) {
  const layers = layersFrom(board, key, massOf);
  const last = layers.length - 1;
  return sum(layers.map((mass, distance) => mass * (last - 2 * distance))) / (sum(layers) * last);
}

export function plainFeatures(board, key) {
  const toward = (wall) => pull(board, wall, heightOf);
  const side = toward('R') > 0 ? 'R' : 'L';
  const end = toward('D') > 0 ? 'D' : 'U';
  const home = toward(end) >= toward(side) ? end : side;

  const { position, movements } = slide({ board, score: 0, moves: 0 }, key);
  const after = position.board;
  const merged = movements.filter(({ merged }) => merged).map(({ value }) => 2 * value);
  const moved = movements.filter(({ from, to }) => from.row !== to.row || from.column !== to.column);
  const slidLines = linesToward(board, key);

  const lines = [...after, ...columnsOf(after)];
  const neighbours = lines.flatMap(pairsIn).filter(([near, far]) => near && far);
  const ranked = neighbours.map((pair) => pair.map(rankOf)).map(([a, b]) => [Math.min(a, b), Math.abs(a - b)]);
  const lesserRanks = (wanted) => ranked.filter(([, gap]) => gap === wanted).map(([lesser]) => lesser);
  const rise = ([near, far]) => Math.abs(heightOf(near) - heightOf(far));
  const climb = sum(lines.flatMap(pairsIn).map(rise));

  return {
    heightPull: toward(key),
    valuePull: pull(board, key, (tile) => tile),
    retreat: Number(key === OPPOSITE[home]),
    drift: sum(layersFrom(after, home, heightOf).map((mass, distance) => mass * distance)) / 64,
    corner: Number(fromWall(fromWall(after, end)[0], side)[0] === Math.max(...after.flat())),
    merges: merged.length / 2,
    largestMerge: Math.max(0, ...merged.map((tile) => rankOf(tile) - 2)) / 4,
    largestPair: Math.max(0, ...lesserRanks(0)) / 4,
    steps: sum(lesserRanks(1)) / 4,
    roughness: sum(ranked.map(([, gap]) => gap)) / 8,
    climb: climb / 64,
    disorder: (climb - sum(lines.map((line) => rise([line[0], line.at(-1)])))) / 64,
    movedTiles: moved.length / movements.length,
    movedLines: new Set(moved.map(({ from }) => (isAcross(key) ? from.row : from.column))).size / slidLines.length,
    gappedLines:
      slidLines.filter((line) => pairsIn(line).some(([near, far]) => !near && far)).length / slidLines.length,
  };
}
