// The box or panel in which a game shows its score: above, below or beside the board.

import { BAR, isRule } from './drawn.js';
import type { BoardFormat } from './format.js';

const CAPTION = /\b(?:score|best|points|moves?|level|drops|tank)\b/i;
const isFrame = (text = ''): boolean => isRule(text) || BAR.test(text);

/** Reports each line of a panel that has words, and blanks the panel. */
export function withoutPanels(written: string[], { onWords, onTitle }: BoardFormat): string[] {
  const lines = [...written];
  const cut = (index: number, column: number): void => {
    const words = {
      line: index + 1,
      text: lines[index].slice(column).split(BAR).join(' ').replace(/\s+/g, ' ').trim(),
    };
    if (CAPTION.test(words.text) && !onWords?.(words)) onTitle?.(words);
    lines[index] = lines[index].slice(0, column).trimEnd();
  };
  for (const index of lines.keys()) {
    const [text] = lines[index].split('#', 1);
    if (!CAPTION.test(text) || /["[{]/.test(text)) continue;
    const [captions, figures, next] = [0, 1, 2].map((step) => (lines[index + step] ?? '').trim().split(/\s+/));
    // The figures under a line of captions are no row, unless the board needs them to be square.
    const rowsBelow = lines.slice(index + 2).filter((line) => /\d/.test(line)).length;
    const areFigures =
      figures.length === captions.length && (next.length !== figures.length || rowsBelow === next.length);
    if (captions.length > 1 && captions.every((word) => /^\p{Lu}+$/u.test(word) || CAPTION.test(word)) && areFigures) {
      for (const at of [index, index + 1]) cut(at, 0);
      continue;
    }
    const before = text.slice(0, text.search(CAPTION));
    const column = / {2,}(?=[^\s\d]?\s*$)/.exec(before.replace(/^\W*$/, ''));
    const [first, end] = blockAround(lines, index, column ? (line) => line.trim() !== '' : isFrame);
    const block = lines.slice(first, end);
    const edge = column ? column.index + column[0].length - 1 : 0;
    if (column && !/\p{L}{2}/u.test(before) && block.every((line) => !line[edge]?.trim()))
      for (let at = first; at < end; at++) cut(at, edge);
    else if (!BAR.test(before) || /\d/.test(before)) continue;
    else if (block.filter((line) => BAR.test(line)).length <= 2 && block.length < lines.filter(Boolean).length)
      for (let at = first; at < end; at++) cut(at, 0);
    else {
      // The panel shares the board's frame, so only its outer rule goes with it.
      cut(index, 0);
      for (const [rule, beyond] of [-1, 1].map((step) => [index + step, index + 2 * step]))
        if (isRule(lines[rule] ?? '') && !isFrame(lines[beyond])) lines[rule] = '';
    }
  }
  return lines;
}

function blockAround(lines: string[], index: number, belongs: (line: string) => boolean): [first: number, end: number] {
  let [first, end] = [index, index + 1];
  while (first > 0 && belongs(lines[first - 1])) first--;
  while (end < lines.length && belongs(lines[end])) end++;
  return [first, end];
}
