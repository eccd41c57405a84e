// A game as one field after another, whether JSON or a table held them: docs/formats.md describes it.

import { blaming, InputError } from '../../core/input-error.js';
import { sum } from '../../core/lists.js';
import { counted } from '../../core/wording.js';
import { createField } from '../engine/field.js';
import { listNewTiles } from '../rules/chance.js';
import { classicOn } from '../rules/rules.js';
import type { Size } from '../rules/size.js';
import { boardOfRanks, EMPTY } from '../rules/tiles.js';
import { Clock } from './clock.js';
import { holdsExponents, sampleOf, sizeOfLog, whyMisread } from './log-sample.js';
import { type LoggedField, ranksIn } from './logged-field.js';
import { moveBetween, whyNoMove } from './move-between.js';
import { type Move, tilesOf } from './session.js';
import { type PlayerSteps, SessionPlayer } from './session-player.js';

export interface LogOptions {
  size?: Size;
  exponents?: boolean;
  onNote?: (note: string, line: number) => void;
}

/** If at most one move in this many brings extra tiles, that is not a rule: the log has skipped a field. */
const RARE = 30;

export function* readBoardLog(fields: Generator<LoggedField, void>, options: LogOptions): PlayerSteps {
  const sample = sampleOf(fields);
  const [first] = sample;
  if (!first) throw new InputError('the log holds no field with a tile on it', 1);
  const rules = classicOn(blaming(first.line, () => sizeOfLog(first, options.size)));
  const scratch = createField(rules);
  const exponents = options.exponents ?? holdsExponents(sample, scratch);
  const clock = new Clock(sample.map(({ time }) => time));
  clock.advanceTo(first.time, first.line);
  let untimed = 0;

  const player = new SessionPlayer(rules);
  const start = blaming(first.line, () => ranksIn(first, rules, exponents));
  for (const tile of tilesOf(boardOfRanks(start, rules))) blaming(first.line, () => player.place(tile));
  yield player;

  const tileCounts = new TileCounts();
  let before = { line: first.line, ranks: start };
  for (const part of [sample, fields]) {
    for (const field of part) {
      const { line } = field;
      const ranks = blaming(line, () => ranksIn(field, rules, exponents));
      if (ranks.every((rank, cell) => rank === before.ranks[cell])) continue;
      const move = moveBetween(before.ranks, ranks, scratch);
      if (!move) {
        const cause = whyMisread(sample, exponents, scratch) ?? whyNoMove(start, before.ranks, ranks, scratch);
        const origin = before.line < line ? `of line ${before.line}` : `after ${counted(player.movesPlayed, 'move')}`;
        throw new InputError(`no move leads here from the field ${origin}: ${cause}`, line);
      }
      const ms = clock.advanceTo(field.time, line);
      if (ms === undefined) untimed++;
      else move.ms = ms;
      blaming(line, () => player.play(move));
      if (!move.ambiguous) tileCounts.add(move, ranks.includes(EMPTY), line);
      before = { line, ranks };
      yield player;
    }
  }
  tileCounts.checkNoGap();
  if (clock.fault && untimed > 0)
    options.onNote?.(`no time is known for ${counted(untimed, 'move')}: ${clock.fault.cause}`, clock.fault.line);
}

/** How many new tiles the moves bring. Where a field is missing, two moves can look like one with more of them. */
class TileCounts {
  private readonly seen = new Map<number, { moves: number; firstLine: number }>();

  add(move: Move, leavesRoom: boolean, line: number): void {
    if (!leavesRoom) return; // a full field may have cut the new tiles short
    const tiles = listNewTiles(move).length;
    const entry = this.seen.get(tiles) ?? { moves: 0, firstLine: line };
    entry.moves++;
    this.seen.set(tiles, entry);
  }

  checkNoGap(): void {
    const counts = Array.from(this.seen, ([tiles, entry]) => ({ tiles, ...entry }));
    const total = sum(counts.map(({ moves }) => moves));
    const usual = counts.find(({ moves }) => RARE * (total - moves) <= total);
    const odd = usual && counts.find(({ tiles }) => tiles > usual.tiles);
    if (!odd) return;
    const cause = `it would take ${odd.tiles} new tiles to lead here, where the other moves bring ${usual.tiles}`;
    throw new InputError(`${cause}: a field is missing above this one (a gap)`, odd.firstLine);
  }
}
