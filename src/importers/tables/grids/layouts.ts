// Reads the grids that hold several tables: side by side, or one for each column or row of ranges.

import { compact } from '../../../engine/util/text.js';
import { parseHeadingDice } from '../dice.js';
import type { TableDraft } from '../draft.js';
import { compareRanges, fixZeroFaces, hasWideRange, parseCellRanges } from '../ranges.js';
import { createDraftFromColumns } from './columns.js';
import {
  areAscending,
  areContiguous,
  type Grid,
  getColumnCells,
  getColumnRanges,
  isBlankOrDash,
  isRangeCell,
} from './grid.js';

/** Whether a row is one text across the table. */
const isFootnote = (cells: readonly string[]) => compact(cells).length === 1;

/**
 * Parses tables printed side by side, merging them if they are parts of one table. Each starts at a column of ranges
 * headed like the first, or with dice. Returns undefined for any other layout.
 */
export function parseSideBySideTables(grid: Grid, columns: readonly number[]): TableDraft[] | undefined {
  const { header } = grid;
  const starts = columns.filter(
    (column) =>
      areAscending(getColumnRanges(grid, column)) &&
      (header[column] ? header[column] === header[0] || parseHeadingDice(header[column]) : !header[0]),
  );
  const parts = starts.map((from, index) => ({ from, words: columns.slice(from + 1, starts[index + 1]) }));
  if (starts[0] !== 0 || parts.length < 2 || parts.some(({ words }) => words.length === 0)) return undefined;
  const drafts = parts.map((part) => ({
    ...createDraftFromColumns(grid, part, true),
    title: header[part.from + 1] || undefined,
  }));
  const rows = drafts.flatMap((draft) => draft.rows).sort(compareRanges);
  return areAscending(rows)
    ? [{ dice: drafts[0]?.dice, rows, leftOut: drafts.flatMap(({ leftOut = [] }) => leftOut), warnings: [] }]
    : drafts;
}

/**
 * Parses a grid in which several columns of ranges share the same results, as one table per range column. Returns
 * undefined for any other layout.
 */
export function parseTablePerRangeColumn(
  grid: Grid,
  columns: readonly number[],
  first: number,
): TableDraft[] | undefined {
  const getSpan = (column: number) => {
    const ranges = fixZeroFaces(getColumnRanges(grid, column));
    // Where results are missing from some columns, they may be listed by name and not in the order of their ranges.
    const isSparse = getColumnCells(grid, column).some(isBlankOrDash) && hasWideRange(ranges);
    if (isSparse) ranges.sort(compareRanges);
    return (isSparse || areAscending(ranges)) && `${ranges[0]?.low} ${ranges.at(-1)?.high}`;
  };
  const holdsRanges = (column: number) =>
    (grid.header[column] || grid.header.length === 0) &&
    grid.body.every(
      ({ cells }) => isBlankOrDash(cells[column] ?? '') || isRangeCell(cells[column]) || isFootnote(cells),
    ) &&
    !getColumnCells(grid, column).every(
      (cell) => column !== first && /^\d+$/.test(cell) && !parseHeadingDice(grid.header[column]),
    ) &&
    getSpan(column) &&
    (getSpan(column) === getSpan(first) || parseHeadingDice(grid.header[column]));
  const rangeColumns = columns.filter(holdsRanges);
  const words = columns.filter((column) => !rangeColumns.includes(column));
  if (rangeColumns.length < 2 || words.length === 0) return undefined;
  return rangeColumns.map((from) => ({
    ...createDraftFromColumns(grid, { from, words }),
    title: grid.header[from]?.replace(/^Roll: /, '') ?? `Column ${from + 1}`,
  }));
}

/**
 * Parses a grid whose headings are the results and whose rows hold ranges, as one table per row. Returns undefined for
 * any other layout.
 */
export function parseTablePerRow({ header, body }: Grid): TableDraft[] | undefined {
  const drafts = body.map(({ line, cells: [title, ...cells] }) => ({
    title,
    rows: cells.flatMap((cell, column) =>
      parseCellRanges(cell).map((range) => ({ ...range, line, text: header[column + 1] })),
    ),
    warnings: [],
  }));
  const coversAllTotals = ({ title = '', rows }: TableDraft) =>
    parseCellRanges(title).length === 0 &&
    rows[0]?.low === 1 &&
    rows.at(-1)?.high === drafts[0]?.rows.at(-1)?.high &&
    areContiguous(rows);
  const isAllRanges = body.every(({ cells }) =>
    cells.slice(1).every((cell) => isBlankOrDash(cell) || parseCellRanges(cell).length > 0),
  );
  const whole = drafts.filter(coversAllTotals);
  const isMostlyWhole = whole.length * 2 > drafts.length && whole.some(({ rows }) => rows.length > 1);
  return header.length > 2 && isAllRanges && isMostlyWhole ? whole : undefined;
}
