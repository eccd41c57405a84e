import { InputError, Playthrough } from '../../entries/2048.js';
import { goalField, wholeField } from '../browser/address.js';
import type { GameKind } from '../browser/use-game.js';
import { grouped } from '../browser/wording.js';

const DEFAULTS = { size: '4', goal: '2048', spawn: '2:0.9,4:0.1', 'start-tiles': '2', seed: '' };
export type Fields2048 = typeof DEFAULTS;

/** A move is played by the plain rules between two frames, which bounds the field. */
const MAX_CELLS = 10_000;

export const LOOKS = {
  size: { label: 'Size', help: '5, or 4x6' },
  goal: { label: 'Goal', help: 'A tile, or none' },
  spawn: { label: 'New tiles', help: 'Each tile with its odds', wide: true },
  'start-tiles': { label: 'Starting tiles', numeric: true },
  seed: { label: 'Seed', placeholder: 'random', numeric: true },
};

export const GAME_2048: GameKind<Fields2048, Playthrough> = {
  view: '2048',
  defaults: DEFAULTS,
  open(fields, progress = { keys: '' }) {
    const { keys } = progress as { keys: unknown };
    if (typeof keys !== 'string') throw new InputError('it has no list of moves');
    const settings = {
      size: fields.size,
      goal: goalField(fields.goal),
      spawn: fields.spawn,
      startTiles: wholeField(fields['start-tiles'], 'the number of starting tiles'),
      seed: wholeField(fields.seed, 'the seed'),
    };
    checkCells(Playthrough.start({ size: settings.size, seed: 0 }));
    return Playthrough.start(settings, keys);
  },
  progressOf: ({ keys }) => ({ keys }),
};

function checkCells({ position: { board } }: Playthrough): void {
  const cells = board.length * board[0].length;
  if (cells <= MAX_CELLS) return;
  throw new InputError(`a field to play on may have ${grouped(MAX_CELLS)} cells, not ${grouped(cells)}`);
}
