// Random games with undos, and writers of the shapes in which programs log them, under random names.
import { createRandom } from '../../src/entries/2048.js';
import { exponentOf, randomGame } from './recordings.js';

const KEY_WORDS = { L: 'left', R: 'right', U: 'up', D: 'down' };

/** `steps` has a `{ board, score, key }` for each field shown, those that an undo brings back included. */
export function gameWithUndos({ undos, seed, ...settings }) {
  const random = createRandom(seed);
  const { positions, moves } = randomGame({ ...settings, seed });
  const steps = positions.map(({ board, score }, at) => [{ board, score, key: KEY_WORDS[moves[at - 1]?.key] }]);
  let undone = 0;
  for (let undo = 0; undo < undos && positions.length > 4; undo++) {
    const at = 3 + random.below(positions.length - 4);
    const detour = randomGame({ ...settings, from: positions[at], length: 1 + random.below(3), seed: random.word() });
    if (steps[at].length > 1 || detour.moves.length === 0) continue;
    const taken = detour.moves.map(({ key }, step) => ({ ...detour.positions[step + 1], key: KEY_WORDS[key] }));
    steps[at].push(...taken, { ...steps[at][0], key: undefined });
    undone++;
  }
  return { steps: steps.flat(), score: positions.at(-1).score, moves: moves.length, undos: undone };
}

const lines = (rows) => `${rows.join('\n')}\n`;
const pairsOf = (steps) => steps.slice(1).map((after, at) => [steps[at], after]);
/** The games' records, one of each in turn. */
const mixed = (games) =>
  games
    .flatMap((records) => records.map((record, at) => ({ record, at })))
    .sort((one, other) => one.at - other.at)
    .map(({ record }) => record);

/** Each takes the steps of each game, and `how`: some names, and ways to write a field and the values beside it. */
export const SHAPES = {
  'JSON lines': (games, { name, grid, beside }) =>
    lines(games.flat().map((step) => JSON.stringify({ ...beside(step), [name[0]]: grid(step) }))),
  'interleaved JSON lines': (games, { name, grid, beside }) =>
    lines(
      mixed(
        games.map((steps, id) =>
          steps.map((step) => JSON.stringify({ [name[1]]: `g${id}`, [name[0]]: grid(step), ...beside(step) })),
        ),
      ),
    ),
  'JSON transitions': (games, { name, grid, beside }) =>
    lines(
      games
        .flatMap(pairsOf)
        .map(([before, after]) =>
          JSON.stringify({ [name[0]]: grid(after), ...beside(after), [name[1]]: grid(before) }),
        ),
    ),
  'a game on each line, after its last field': (games, { name, grid }) =>
    lines(games.map((steps) => JSON.stringify({ [name[0]]: grid(steps.at(-1)), [name[1]]: steps.map(grid) }))),
  'a first field, and the moves': (games, { name, grid, beside }) =>
    JSON.stringify(
      games.map(([first, ...rest]) => ({
        [name[0]]: grid(first),
        [name[1]]: rest.map((step) => ({ ...beside(step), [name[2]]: { [name[0]]: grid(step) } })),
      })),
      null,
      1,
    ),
  'games in an object': (games, { name, grid }) =>
    JSON.stringify(Object.fromEntries(games.map((steps, id) => [name[0] + id, steps.map(grid)]))),
  'parallel lists': (games, { name, grid }) => {
    const pairs = games.flatMap(pairsOf);
    return JSON.stringify({
      [name[0]]: pairs.map(([before]) => grid(before)),
      [name[2]]: pairs.map(([, after]) => after.key ?? null),
      [name[1]]: pairs.map(([, after]) => grid(after)),
    });
  },
  'an interleaved table': (games, how) =>
    table(how, mixed(games.map((steps, id) => steps.map((step) => ({ game: id, ...rowOf(step, how, 0) }))))),
  'a table without a header': (games, how) =>
    table(
      how,
      games.flat().map((step) => rowOf(step, how, 0)),
    ).replace(/.*\n/, ''),
  'a table of transitions': (games, how) =>
    table(
      how,
      games.flatMap(pairsOf).map(([before, after]) => ({ ...cellsOf(before, how, 0), ...rowOf(after, how, 1) })),
    ),
  'a column of lists': (games, how) =>
    table(
      how,
      games.flat().map((step, at) => ({ [how.name[1]]: at, [how.name[0]]: `"${JSON.stringify(how.grid(step))}"` })),
    ),
  'printed boards': (games, { cell }) =>
    lines(
      games
        .flat()
        .flatMap(({ board, key, score }) => [
          key ? `Your move (left, right, up, down): ${key}` : '',
          `Score: ${score}`,
          ...board.map((row) => row.map((tile) => String(cell(tile) || '.').padStart(5)).join('')),
        ]),
    ),
  'drawn boards': (games, { cell }) =>
    lines(
      games.flat().flatMap(({ board }) => {
        const rule = `+${'-----+'.repeat(board[0].length)}`;
        return [
          rule,
          ...board.flatMap((row) => [`|${row.map((tile) => `${cell(tile) || ''} |`.padStart(6)).join('')}`, rule]),
          '',
        ];
      }),
    ),
  'lines of a logger': (games, { name, grid }) =>
    lines(
      games.flat().map((step, at) => `INFO step=${at} ${name[0]}=${JSON.stringify(grid(step)).replaceAll(',', ', ')}`),
    ),
};

const cellsOf = ({ board }, { name, cell }, at) =>
  Object.fromEntries(board.flat().map((tile, place) => [name[at] + place, cell(tile)]));
const rowOf = (step, how, at) => ({ ...how.beside(step), ...cellsOf(step, how, at) });
const table = ({ separator }, rows) =>
  lines([Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.join(separator)));

export function writingOf({ name, isFlat, exponents, separator, hasScore, hasKey }) {
  const cell = exponents ? exponentOf : (tile) => tile;
  return {
    name,
    separator,
    cell,
    grid: ({ board }) => (isFlat ? board.flat().map(cell) : board.map((row) => row.map(cell))),
    beside: ({ score, key }) => ({ ...(hasScore && { [name[3]]: score }), ...(hasKey && { [name[4]]: key ?? '' }) }),
  };
}
