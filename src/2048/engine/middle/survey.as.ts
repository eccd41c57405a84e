// AssemblyScript. The legal moves and the points on the middle field, which a bot needs before it moves.
import * as field from './field.as';
import { bit, lengthOf, occupiedOf, packedPlaceSum, pointsOf } from './lines.as';

/** The moves that change the field, as bits with L lowest. It may line the tiles up. */
export function legalMoves(): i32 {
  // A constant lets the processor start on the next move before this one's new tile has been placed.
  if (inline.always(obviousWays()) === 15) return 15;
  const ways = exactWays();
  return select(ways, (ways >> 2) | ((ways & 3) << 2), field.linesAreRows);
}

/** Above 0 if a move left or right scores more than one up or down, and below if less. Ask `legalMoves` first. */
export function horizontalLead(): i64 {
  field.lineUpBothWays();
  const lead = <i64>(pointsOf(field.along) - pointsOf(field.across));
  return select(lead, -lead, field.linesAreRows);
}

/** A quick subset of the legal moves, usually all: bits 0 and 1 along the lines, 2 and 3 across, near wall first. */
function obviousWays(): i32 {
  // No loose tile comes before the first, or after the last, so only a run can stand in their way.
  const first = <i32>load<u8>(field.LOOSE);
  const firstPlace = <i32>load<u8>(field.LOOSE, field.PLACE);
  const last = <i32>load<u8>(field.looseEnd - 4);
  const lastPlace = <i32>load<u8>(field.looseEnd - 4, field.PLACE);
  let ways = inline.always(isOpen(first, firstPlace - 1)) | (inline.always(isOpen(last, lastPlace + 1)) << 1);
  ways |= (inline.always(isOpen(first - 1, firstPlace)) << 2) | (inline.always(isOpen(last + 1, lastPlace)) << 3);
  if (ways === 15 || field.looseEnd > field.LOOSE + 4) return ways;
  // A run can leave its wall unless its line is full, and can go toward a line that is empty.
  const runs = occupiedOf(field.along);
  const emptyLines = ~(runs | bit(first)) & (~(<u64>0) >> (64 - field.lineCount));
  const hasRoom = field.rows * field.columns - field.emptyCells < <i32>popcnt(runs) * field.lineLength;
  ways |= (<i32>hasRoom) << (<i32>!field.atFarWall);
  return ways | ((<i32>(((runs >> 1) & emptyLines) !== 0)) << 2) | ((<i32>(((runs << 1) & emptyLines) !== 0)) << 3);
}

/** 1 for a cell of the field that no run covers. */
function isOpen(line: i32, place: i32): i32 {
  const isOnField = <i32>(<u32>line < <u32>field.lineCount) & <i32>(<u32>place < <u32>field.lineLength);
  return isOnField & <i32>(field.depthOf(place) >= lengthOf(field.along, line));
}

/** All legal moves, in the bits of `obviousWays`. A move without a merge is legal if it changes the sum of places. */
function exactWays(): i32 {
  let placeSum = 0;
  let lineSum = 0;
  for (let rest = occupiedOf(field.along); rest !== 0; rest &= rest - 1) {
    const length = lengthOf(field.along, <i32>ctz(rest));
    placeSum += length * field.startOf(length) + ((length * (length - 1)) >> 1);
    lineSum += length * <i32>ctz(rest);
  }
  for (let tile = field.LOOSE; tile < field.looseEnd; tile += 4) {
    placeSum += load<u8>(tile, field.PLACE);
    lineSum += load<u8>(tile);
  }
  field.lineUpBothWays();
  return waysOn(field.along, field.lineLength, placeSum) | (waysOn(field.across, field.lineCount, lineSum) << 2);
}

function waysOn(lines: usize, length: i32, placeSum: i32): i32 {
  if (pointsOf(lines) > 0) return 3;
  const least = packedPlaceSum(lines);
  const most = (field.rows * field.columns - field.emptyCells) * (length - 1) - least;
  return <i32>(placeSum > least) | ((<i32>(placeSum < most)) << 1);
}
