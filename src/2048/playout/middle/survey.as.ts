// AssemblyScript. What a bot asks of the middle field before it moves.
import {
  across,
  along,
  atFarWall,
  columns,
  depthOf,
  emptyCells,
  LOOSE,
  lineCount,
  lineLength,
  linesAreRows,
  lineUpBothWays,
  looseEnd,
  PLACE,
  rows,
  startOf,
} from './field.as';
import { bit, lengthOf, occupiedOf, packedPlaceSum, pointsOf } from './lines.as';

/** The moves that change the field, as bits with L lowest. It may line the tiles up. */
export function legalMoves(): i32 {
  // A constant lets the processor start on the next move before this one's new tile has been placed.
  if (inline.always(obviousWays()) === 15) return 15;
  const ways = exactWays();
  return select(ways, (ways >> 2) | ((ways & 3) << 2), linesAreRows);
}

/** Above 0 if a move left or right scores more than one up or down, and below if less. Ask `legalMoves` first. */
export function horizontalLead(): i64 {
  lineUpBothWays();
  const lead = <i64>(pointsOf(along) - pointsOf(across));
  return select(lead, -lead, linesAreRows);
}

/** Some of the legal moves, and mostly all: bits 0 and 1 along the lines, 2 and 3 across, the near wall first. */
function obviousWays(): i32 {
  // No loose tile comes before the first, or after the last, so only a run can stand in their way.
  const first = <i32>load<u8>(LOOSE);
  const firstPlace = <i32>load<u8>(LOOSE, PLACE);
  const last = <i32>load<u8>(looseEnd - 4);
  const lastPlace = <i32>load<u8>(looseEnd - 4, PLACE);
  let ways = inline.always(isOpen(first, firstPlace - 1)) | (inline.always(isOpen(last, lastPlace + 1)) << 1);
  ways |= (inline.always(isOpen(first - 1, firstPlace)) << 2) | (inline.always(isOpen(last + 1, lastPlace)) << 3);
  if (ways === 15 || looseEnd > LOOSE + 4) return ways;
  // A run can leave its wall unless its line is full, and can go toward a line that is empty.
  const runs = occupiedOf(along);
  const emptyLines = ~(runs | bit(first)) & (~(<u64>0) >> (64 - lineCount));
  const hasRoom = rows * columns - emptyCells < <i32>popcnt(runs) * lineLength;
  ways |= (<i32>hasRoom) << (<i32>!atFarWall);
  return ways | ((<i32>(((runs >> 1) & emptyLines) !== 0)) << 2) | ((<i32>(((runs << 1) & emptyLines) !== 0)) << 3);
}

/** 1 for a cell of the field that no run covers. */
function isOpen(line: i32, place: i32): i32 {
  const isOnField = <i32>(<u32>line < <u32>lineCount) & <i32>(<u32>place < <u32>lineLength);
  return isOnField & <i32>(depthOf(place) >= lengthOf(along, line));
}

/** As `obviousWays`. A move without a merge changes the field if it changes the sum of the tiles' places. */
function exactWays(): i32 {
  let placeSum = 0;
  let lineSum = 0;
  for (let rest = occupiedOf(along); rest !== 0; rest &= rest - 1) {
    const length = lengthOf(along, <i32>ctz(rest));
    placeSum += length * startOf(length) + ((length * (length - 1)) >> 1);
    lineSum += length * <i32>ctz(rest);
  }
  for (let tile = LOOSE; tile < looseEnd; tile += 4) {
    placeSum += load<u8>(tile, PLACE);
    lineSum += load<u8>(tile);
  }
  lineUpBothWays();
  return waysOn(along, lineLength, placeSum) | (waysOn(across, lineCount, lineSum) << 2);
}

function waysOn(lines: usize, length: i32, placeSum: i32): i32 {
  if (pointsOf(lines) > 0) return 3;
  const least = packedPlaceSum(lines);
  const most = (rows * columns - emptyCells) * (length - 1) - least;
  return <i32>(placeSum > least) | ((<i32>(placeSum < most)) << 1);
}
