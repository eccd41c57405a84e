// The numbers or letters along a table's edges.

import { InputError } from '../../input-error.js';
import type { BoardFormat } from './format.js';
import { hasData, unindented } from './lines.js';
import { isFilled, type Token } from './tokens.js';

const LABEL = /^(?:([a-z])|(?:[rcxy]|row|col|column)?[ _]?(\d+))[:.]?$/i;
const LABELLED_ROW = /^([a-z]|(?:r|y|row)[ _]?\d+)[\s:.,;|│"](?:\P{L}|(?<=\d)k|none|null)*$/iu;
/** A shorter run of rising numbers is too likely to be cells, so it is not taken for labels. */
const FEWEST_NUMBERS = 3;
/** Blobs are usually smaller than this, so labels that count this far are not cells. */
const SURELY_A_LABEL = 5;

/** Whether a line that begins with a letter is the first of rows `A`, `B`, ... or `row 1`, `row 2`, ... */
export function beginsLabelledRows(lines: string[], index: number): boolean {
  const labelOf = (line = ''): string => LABELLED_ROW.exec(unindented(line).slice(0, 200).split('#')[0])?.[1] ?? '';
  const first = labelOf(lines[index]);
  if (!first) return false;
  const next = lines.slice(index + 1, index + 4).find((line) => hasData(line) && /\w/.test(line));
  return countsUp([first, labelOf(next)]);
}

/** Returns `rows` itself if they have no labels. */
export function withoutLabels(rows: Token[][], format: BoardFormat): Token[][] {
  if (rows.length > 2 && rows[0].length === 1 && !rows[0][0].text.startsWith('012')) {
    const [number, ...below] = rows;
    return below[0].length > 1 ? [number, ...unlabelled(below, format)] : rows;
  }
  return rows.length > 1 ? unlabelled(rows, format) : rows;
}

function unlabelled(all: Token[][], format: BoardFormat): Token[][] {
  const footer = all[all.length - 1].filter(isFilled);
  const rows = footer.every(({ text }) => /^[a-z]$/i.test(text)) && areLabels(footer) ? all.slice(0, -1) : all;
  const [header, ...body] = rows;
  const cellsOf = (labelled: Token[][]): Token[][] => labelled.map((row) => row.slice(1));
  const widthOf = (cells: Token[]): number =>
    format.unspaced && cells.length === 1 ? cells[0].text.length : cells.length;
  const isSquare = (cells: Token[][]): boolean => cells.every((row) => widthOf(row) === cells.length);
  const sideOf = (labelled: Token[][]): Token[] => labelled.map(([label]) => label);

  if (areRowLabels(sideOf(body)) && isHeaderOver(header, body[0])) {
    checkNoBoard(header, body, format);
    return cellsOf(body);
  }
  if (areRowLabels(sideOf(rows)) && rows.every((row) => row.length > 1)) {
    if (areMarked(sideOf(rows)) || (isSquare(cellsOf(rows)) && areNumberLabels(sideOf(rows), 'column', format)))
      return cellsOf(rows);
  }
  if (areLabels(header) && (areMarked(header) || (isSquare(body) && areNumberLabels(header, 'row', format))))
    return body;
  if (sideOf(rows).every(({ text }) => text === '-') && isSquare(cellsOf(rows)) && !cellsOf(rows).flat().some(isDash))
    throw new InputError('each "-" may be a bullet or an empty cell; remove it, or write 0', header[0].line);
  return rows;
}

/** Whether `header` holds column labels. Its corner must be missing, blank or a name; a number there makes it a row. */
function isHeaderOver(header: Token[], row: Token[]): boolean {
  if (header.length === 1) return row.length === 2 && areLabels([...header[0].text].map((text) => ({ text })));
  if (header.length === row.length - 1) return areLabels(header);
  const [corner, ...labels] = header;
  return header.length === row.length && (!isFilled(corner) || Number.isNaN(corner.value)) && areLabels(labels);
}

/** `,1,2,3` over rows 1, 2 and 3 is also a board whose first cell is blank, unless its empty cells are written. */
function checkNoBoard(header: Token[], body: Token[][], { unspaced, labelsMayBeCells }: BoardFormat): void {
  const mayBeCells = labelsMayBeCells || (unspaced && body.length < SURELY_A_LABEL);
  const cells = [header, ...body].flat().filter(isFilled);
  if (!mayBeCells || isFilled(header[0]) || !cells.every(({ value }) => value > 0)) return;
  const cause = 'the first row and column may be labels or cells; remove them, or write 0 in the corner';
  throw new InputError(cause, header[0].line);
}

/** Whether rising numbers along one edge of an otherwise square board are labels. Throws if they could also be cells. */
function areNumberLabels(labels: Token[], edge: string, { labelsMayBeCells }: BoardFormat): boolean {
  if (labels.length < FEWEST_NUMBERS) return false;
  if (!labelsMayBeCells) return true;
  const cause = `the first ${edge} may be labels or cells; remove it, or write the board as nested lists`;
  throw new InputError(cause, labels[0].line);
}

function countsUp(labels: string[]): boolean {
  const places = labels.map((label) => {
    const [, letter, number] = LABEL.exec(label) ?? [];
    return letter ? Number.parseInt(letter, 36) - 10 : Number(number);
  });
  return places.length > 1 && places[0] <= 1 && places.every((place, at) => place === places[0] + at);
}

const areLabels = (cells: { text: string }[]): boolean => countsUp(cells.map(({ text }) => text));
/** A chessboard counts its rows from the bottom. */
const areRowLabels = (cells: Token[]): boolean => areLabels(cells) || areLabels(cells.toReversed());
const areMarked = (labels: Token[]): boolean => labels.every(({ value }) => Number.isNaN(value));
const isDash = ({ text }: Token): boolean => text === '-';
