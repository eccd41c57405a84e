// A board drawn with bars and rules: an ASCII or box-drawing grid, an outer box, or a Markdown table.

import { InputError } from '../../input-error.js';
import type { BoardFormat } from './format.js';
import { withPlainSpaces } from './lines.js';
import { secondBoard } from './second-board.js';
import { blankCell, isFilled, type Token, tokensOf } from './tokens.js';

export const BAR = /[|¦│┃║┆┊｜]/;
const FRAME_ONLY = /^[-+=:|.'*~_\s\u2500-\u257f]+$/;
/** A part of a ruled line that is too long to be the mark of an empty cell. */
const STROKE = /-{3}|==|[-=][+:]|[+:][-=]|[─━═┄┈╌]/;

interface DrawnLine {
  line: number;
  text: string;
}

export function isRule(text: string): boolean {
  return FRAME_ONLY.test(text) && STROKE.test(text);
}

export function isDrawn(lines: string[]): boolean {
  return lines.some((text) => BAR.test(text.split('#', 1)[0]));
}

/** Blanks the rules around rows that have no bars. Among unspaced rows, `----` may be four empty cells. */
export function withoutRules(lines: string[], { unspaced }: BoardFormat): string[] {
  const runs = lines.map((text) => text.trim()).filter((text) => /^[\d._-]+$/.test(text));
  const isRow = (text: string): boolean =>
    !!unspaced && /^-+$/.test(text) && runs.filter((run) => run.length === text.length).length === text.length;
  return lines.map((text) => (isRule(text) && !isRow(text.trim()) ? '' : text));
}

export function drawnRows(lines: string[], format: BoardFormat): Token[][] {
  const written = lines
    .map((text, index) => ({ line: index + 1, text: withPlainSpaces(text.split('#', 1)[0]).trim() }))
    .filter(({ text }) => text);
  const rules = rulesAmong(written);
  const barred = written.filter((drawn) => !rules.has(drawn) && BAR.test(drawn.text));
  checkOneDrawing(written.filter((drawn) => rules.has(drawn) || BAR.test(drawn.text)));
  const loose = written.filter((drawn) => !rules.has(drawn) && !BAR.test(drawn.text));
  const ruleLines = new Set([...rules].map(({ line }) => line));
  const framed = withoutHeader(withoutPaddingRows(rowsBetweenBars(barred), ruleLines), ruleLines, format);
  const rows = [...framed, ...loose.map(({ text, line }) => cellsIn(text, line))];
  return rows.filter((row) => row.length > 0).sort(([one], [other]) => one.line - other.line);
}

/** `|--|--|` and `|____|____|` are rules too, unless the board's empty cells are marked so. */
function rulesAmong(written: DrawnLine[]): Set<DrawnLine> {
  const partsOf = ({ text }: DrawnLine): string[] => text.split(BAR).map((part) => part.trim());
  const marks = new Set(written.filter(({ text }) => /\d/.test(text)).flatMap(partsOf));
  const barred = written.filter(({ text }) => BAR.test(text));
  const isFramed = written.some(({ text }) => isRule(text));
  const isThinRule = (drawn: DrawnLine): boolean => {
    const parts = partsOf(drawn).filter(Boolean);
    if (parts.length === 0 || !parts.every((part) => /^(?:-+|_{3,})$/.test(part))) return false;
    if (parts[0][0] === '_') return !marks.has(parts[0]);
    const isUnderHeader = !isFramed && drawn === barred[1] && barred.length > parts.length;
    return isUnderHeader && !(marks.has(parts[0]) && /\d/.test(barred[0].text));
  };
  return new Set(written.filter((drawn) => isRule(drawn.text) || isThinRule(drawn)));
}

function checkOneDrawing(drawing: DrawnLine[]): void {
  const beside = drawing.find(({ text }) => /[-─━═][+┐┓╗╮] +[+┌┏╔╭][-─━═]/.test(text));
  const steps = drawing.slice(1).map(({ line }, at) => line - drawing[at].line);
  const gap = steps.findIndex((step, at) => step > steps[0] && steps.length - at > 1);
  const second = beside ?? (gap > 0 ? drawing[gap + 1] : undefined);
  if (second) throw secondBoard(second.line);
}

function rowsBetweenBars(barred: DrawnLine[]): Token[][] {
  let rows = barred.map(({ text, line }) => text.split(BAR).map((part) => cellsIn(part, line)));
  const hasLeftWall = rows.every((parts) => parts[0].length === 0);
  const hasRightWall = rows.every((parts) => parts.at(-1)?.length === 0);
  // If only one side has a wall, its bar may really separate a blank column from the rest.
  if ((hasLeftWall && hasRightWall) || rows[0].length !== rows.length)
    rows = rows.map((parts) => parts.slice(hasLeftWall ? 1 : 0, hasRightWall ? -1 : undefined));
  const halved = rows.findIndex(
    (parts) => parts.filter((cells) => cells.length >= Math.max(2, rows.length)).length > 1,
  );
  if (halved >= 0) throw secondBoard(barred[halved].line);
  if (rows.every((parts) => parts.length === 1)) return boxedRows(rows.map(([cells]) => cells));
  return rows.map((parts, at) => parts.flatMap((cells) => (cells[0] ? cells : blankCell(barred[at].line))));
}

/** The rows inside an outer box. With no bars between the cells, the column of a blank cell cannot be known. */
function boxedRows(lines: Token[][]): Token[][] {
  const rows = lines.filter((row) => row.length > 0);
  if (rows.every((row) => row.length === rows.length) || rows.flat().some(({ value }) => value === 0)) return rows;
  if (rows.every((row) => row.length === 1)) return rows;
  throw new InputError('blank cells count only between bars; write 0 in them', rows[0][0].line);
}

/** Where cells are several lines tall, each band between rules is one row. */
function withoutPaddingRows(rows: Token[][], ruleLines: Set<number>): Token[][] {
  const bands: Token[][][] = [];
  for (const row of rows) {
    if (bands.length === 0 || ruleLines.has(row[0].line - 1)) bands.push([]);
    bands.at(-1)?.push(row);
  }
  const filled = bands.map((band) => band.filter((row) => row.some(isFilled)));
  const areTall = bands.length > 1 && bands.every((band, at) => band.length > 1 && filled[at].length <= 1);
  if (!areTall) return rows;
  return bands.map((band, at) => filled[at][0] ?? band[band.length >> 1]);
}

/** Markdown needs a header, so people leave it blank, fill it with names, or put the first row there. */
function withoutHeader(rows: Token[][], ruleLines: Set<number>, { square, onTitle }: BoardFormat): Token[][] {
  const [header, ...body] = rows;
  if (body.length === 0 || !ruleLines.has(header[0].line + 1)) return rows;
  const { line } = header[0];
  const names = header.filter(isFilled);
  if (names.length > 1 && names.every(({ text, value }) => Number.isNaN(value) && !/^\d+k$/i.test(text))) {
    onTitle?.({ line, text: names.map(({ text }) => text).join(' ') });
    return body;
  }
  const isMarkdown = !ruleLines.has(line - 1) && ruleLines.size === 1;
  if (names.length > 0 || !isMarkdown) return rows;
  if (rows.length !== header.length) return body;
  if (square) return rows;
  throw new InputError('this blank header may be a row; if so write 0 in its cells, and if not name the columns', line);
}

function cellsIn(text: string, line: number): Token[] {
  const [tokens = []] = tokensOf([text.replace(/\*\*|`/g, '')]);
  return tokens.filter(({ kind }) => kind === 'cell').map((cell) => ({ ...cell, line }));
}
