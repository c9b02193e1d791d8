// Reads a spreadsheet that has headings and columns of words, but no ranges or weights.

import { quoteValue } from '../../../engine/util/refusal.js';
import { compact, formatList, truncateList } from '../../../engine/util/text.js';
import { numberRows } from '../dice.js';
import type { TableDraft } from '../draft.js';
import { parseEvenRows } from './columns.js';
import { type Grid, getColumnCells, isEmptyColumn, isRangeCell } from './grid.js';

const MAX_HEADING_LENGTH = 40;

/** Whether a cell is short enough, and plain enough, to be a heading and not an entry. */
const isHeading = (cell: string) => /^\p{L}/u.test(cell) && cell.length <= MAX_HEADING_LENGTH && !/[.!?]$/.test(cell);

function withoutEmptyColumns(grid: Grid): Grid {
  const isEmpty = grid.header.map((_, column) => isEmptyColumn(grid, column));
  const keep = (cells: readonly string[]) => cells.filter((_, column) => !isEmpty[column]);
  return { ...grid, header: keep(grid.header), body: grid.body.map((row) => ({ ...row, cells: keep(row.cells) })) };
}

/** Reads a sheet whose first row is already an entry, which shows in a sentence where a heading would be. */
function parseHeadlessRows(grid: Grid): TableDraft[] {
  const first = { line: (grid.body[0]?.line ?? 0) - 1, place: 'the first row', cells: grid.header };
  const body = [first, ...grid.body];
  const areEntries =
    grid.header.some((cell) => cell.length > MAX_HEADING_LENGTH) && body.every(({ cells }) => !cells.some(isRangeCell));
  const warnings = ['it has no ranges or headings, so each row is one result, and all are equally likely.'];
  return areEntries && body.length > 3 ? [{ ...parseEvenRows({ ...grid, header: [], body }), warnings }] : [];
}

/**
 * Returns a table for each column if the columns are lists of different lengths, and otherwise one table with a result
 * for each row. Returns [] unless every row has a cell for each heading, and the first column and another hold words.
 */
export function parseUnnumberedGrid(whole: Grid): TableDraft[] {
  const grid = withoutEmptyColumns(whole);
  const { header, body, dice } = grid;
  // A first row is a header if its cells are all written alike, or if one stands above a column of numbers.
  const isHeader =
    new Set(header.map((heading) => /^\p{Lu}/u.test(heading))).size === 1 ||
    header.some((_, column) => getColumnCells(grid, column).every((cell) => /^\d+$/.test(cell)));
  const isRegular =
    body.length > 1 &&
    new Set(header).size === header.length &&
    header.every(isHeading) &&
    isHeader &&
    body.every(({ cells }) => cells.length === header.length && !isRangeCell(cells[0])) &&
    body.some(({ cells }) => cells.slice(1).some((cell) => /\p{L}/u.test(cell)));
  if (!isRegular) return parseHeadlessRows(whole);
  const columns = header.map((_, column) => getColumnCells(grid, column));
  const lengths = columns.map((cells) => compact(cells).length);
  const hasNoHoles = columns.every((cells, column) => cells.slice(0, lengths[column]).every(Boolean));
  if (hasNoHoles && new Set(lengths).size > 1 && Math.min(...lengths) > 1)
    return header.map((title, column) => ({
      title,
      rows: numberRows(body.slice(0, lengths[column]).map(({ line, cells }) => ({ line, text: cells[column] }))),
      warnings: ['the columns differ in length, so each is read as a table of its own.'],
    }));
  const rows = body.map(({ line, cells }) => ({
    line,
    cells: new Map(header.map((heading, column) => [heading, cells[column] ?? ''])),
  }));
  const headings = formatList(truncateList(header.map(quoteValue), 5));
  const warning = `it has no ranges, so each row under the headings ${headings} is one result, and all are equally likely.`;
  return [{ rows: numberRows(rows, dice), warnings: [warning] }];
}
