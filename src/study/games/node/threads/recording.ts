import { makeMove, openingOf } from '../../../../2048/formats/session.js';
import type { startRecording } from '../../record.js';

/** Plays a game out, and writes it as a session. */
export function writeRecording(
  { moves, ...start }: ReturnType<typeof startRecording>,
  write: (piece: string | Uint8Array) => void,
): void {
  // The count comes before the moves, so they wait here, as bytes to keep a long game small.
  const batches: Buffer[] = [];
  let lines = '';
  let count = 0;
  try {
    for (const move of moves) {
      lines += makeMove(move);
      if (++count % 4096 > 0) continue;
      batches.push(Buffer.from(lines));
      lines = '';
    }
  } finally {
    // If the bot fails, the moves so far are still written, since they help its author to debug it.
    for (const piece of [openingOf(start, count), ...batches, lines]) write(piece);
  }
}
