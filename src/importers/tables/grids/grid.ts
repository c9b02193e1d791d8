// A grid of text cells, which the CSV, Markdown and 5etools readers all produce, and questions about its columns.

import { normalizeDashes, toStrictNumber } from '../../../engine/parsing/values.js';
import { parseHeadingDice } from '../dice.js';
import type { Range } from '../draft.js';
import { areConsecutive, parseCellRanges } from '../ranges.js';

/** One row of cells in a `Grid`. */
export interface GridRow {
  /** The number of its line in the file, or of its row in a spreadsheet. */
  readonly line: number;
  /** Its location, such as `line 4`, for messages. */
  readonly place: string;
  readonly cells: readonly string[];
}

/** Numbers the rows of a table that has no lines of its own, from 1. */
export const toGridRows = (rows: readonly (readonly string[])[]): GridRow[] =>
  rows.map((cells, index) => ({ line: index + 1, place: `row ${index + 1}`, cells }));

/** A header row and body rows of text cells, independent of the file format that they came from. */
export interface Grid {
  readonly header: readonly string[];
  readonly body: readonly GridRow[];
  /** The separator used to append a cell that has no heading to the cell before it, which it most likely continues. */
  readonly joint: string;
  /** The dice that the text above the grid names, if any. */
  readonly dice?: string;
}

const ROLL_HEADING = /^(?:roll|die\b|dice|%d\d)/i;
/** Matches the headings that ranges often have, and that other figures have too. */
const RANGE_HEADING =
  /^(?:range|total|from|min(?:imum)?|low(?:er)?|floor|start|no\.?|#)(?:[ _]?(?:roll|value|start|min|low|from|bound|range|\(.*\)))?$/i;
const WEIGHT_HEADING = /^(?:weight|wt?|freq|frequency|chance|probability|odds|%)s?(?: ?\(%\)| %)?$/i;

/** Matches a heading such as "d100 Roll Modifier", whose figures are added to some other roll. */
const MODIFIER_HEADING = /^[^+]*\b(?:modifier|bonus)\W*$/i;

const namesRoll = (heading = '') =>
  (ROLL_HEADING.test(heading) || parseHeadingDice(heading) !== undefined) && !MODIFIER_HEADING.test(heading);

/** Whether a heading, such as `Roll` or `d100`, marks a column of ranges. */
export const isRollHeading = (heading = ''): boolean => namesRoll(heading) || RANGE_HEADING.test(heading);
export const isBlankOrDash = (cell: string): boolean => /^-*$/.test(normalizeDashes(cell));
/** Whether a cell holds ranges and nothing else. */
export const isRangeCell = (cell = ''): boolean => parseCellRanges(cell).length > 0;
/** Parses a weight such as `3`, `2,5` or `25%`. Returns NaN if the cell is not a number. */
export const parseWeight = (cell = ''): number => toStrictNumber(cell.replace(/ ?%$/, '').replace(/,(?=\d\d?$)/, '.'));
/** Returns a column's cell from each body row, with an empty string where a row is too short. */
export const getColumnCells = ({ body }: Grid, column: number): string[] =>
  body.map(({ cells }) => cells[column] ?? '');
/**
 * Returns all the ranges in a column's body cells, as one list. A cell may give none or several, so the indexes need
 * not match the rows.
 */
export const getColumnRanges = (grid: Grid, column: number): Range[] =>
  getColumnCells(grid, column).flatMap(parseCellRanges);

/** Whether a column has no heading and no text. */
export const isEmptyColumn = (grid: Grid, column: number): boolean =>
  !grid.header[column] && !getColumnCells(grid, column).some(Boolean);

/** Lists the indexes of a grid's columns. */
export const listColumns = ({ body }: Grid): number[] =>
  Array.from({ length: body.reduce((most, { cells }) => Math.max(most, cells.length), 0) }, (_, column) => column);

/** Whether there is at least one range, and each starts above the end of the previous one. */
export const areAscending = (ranges: readonly Range[]): boolean =>
  ranges.length > 0 &&
  ranges.slice(1).every(({ low }, index) => (low ?? -Infinity) > (ranges[index]?.high ?? Infinity));

/** Whether each range starts right after the previous one ends. */
export const areContiguous = (ranges: readonly Range[]): boolean =>
  ranges.slice(1).every((range, index) => areConsecutive(ranges[index] ?? range, range));

/**
 * Returns the index of the first column of ranges whose heading says that it is rolled. After the first column, a
 * heading such as Total may be a property of each row, so there the ranges must mostly ascend.
 */
export const findRollColumn = (grid: Grid): number | undefined =>
  listColumns(grid).find((column) => {
    const ranges = isRollHeading(grid.header[column]) ? getColumnRanges(grid, column) : [];
    const steps = ranges.filter((range, index) => areConsecutive(ranges[index - 1] ?? range, range));
    const isSure = column === 0 || namesRoll(grid.header[column]);
    return ranges.length > 0 && (isSure || areAscending(ranges) || steps.length * 3 >= ranges.length);
  });

/** Whether a heading means how heavy a thing is, as it does beside a price. */
const isPhysicalWeight = (heading: string, { header }: Grid) =>
  /^w(?:eigh)?t$/i.test(heading) && header.some((other) => /^(?:cost|price)\b/i.test(other));

/** Returns the index of the first column that is headed as weights, and mostly holds them. */
export const findWeightColumn = (grid: Grid): number | undefined =>
  listColumns(grid).find(
    (column) =>
      WEIGHT_HEADING.test(grid.header[column] ?? '') &&
      !isPhysicalWeight(grid.header[column] ?? '', grid) &&
      getColumnCells(grid, column).filter((cell) => parseWeight(cell) >= 0).length * 2 > grid.body.length,
  );

/**
 * Returns the index of the first of the leading four columns with at least half as many ranges as any of them, or -1.
 */
export function findRangeColumn(rows: readonly Pick<GridRow, 'cells'>[]): number {
  const counts = [0, 1, 2, 3].map((column) => rows.filter(({ cells }) => isRangeCell(cells[column])).length);
  return counts.findIndex((count) => count > 0 && count * 2 >= Math.max(...counts));
}

/** Whether there are at least two cells, and they are consecutive numbers starting at `first`. */
export const countsUpFrom = (first: number, cells: readonly string[]): boolean =>
  cells.length > 1 && cells.every((cell, index) => cell === String(first + index));

export const withoutColumn = (grid: Grid, column: number): Grid => ({
  ...grid,
  header: grid.header.toSpliced(column, 1),
  body: grid.body.map((row) => ({ ...row, cells: row.cells.toSpliced(column, 1) })),
});
