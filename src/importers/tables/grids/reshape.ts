// Rearranges unusual grids into the usual shape, in which each row of cells is a row of one table.

import { compact } from '../../../engine/util/text.js';
import { USUAL_SIDES } from '../dice.js';
import { parseCellRanges, parseLeadingRange } from '../ranges.js';
import {
  areContiguous,
  countsUpFrom,
  findRollColumn,
  findWeightColumn,
  type Grid,
  type GridRow,
  getColumnCells,
  isBlankOrDash,
  isRangeCell,
  isRollHeading,
  listColumns,
  parseWeight,
  withoutColumn,
} from './grid.js';

/** Returns the body rows, preceded by the header as a row on line 0 if there is one. */
const listRowsWithHeader = ({ header, body }: Grid): readonly GridRow[] =>
  header.length > 0 ? [{ line: 0, place: 'the header', cells: header }, ...body] : body;

/**
 * Removes a first column that only counts the rows, as spreadsheets and pandas add. If nothing else says what to roll,
 * a column that counts from 0 is renumbered from 1 instead. Returns undefined if nothing needs to change.
 */
export function dropIndexColumn(grid: Grid): Grid | undefined {
  const cells = getColumnCells(grid, 0);
  if (grid.header.length < 2 || !/^(?:|unnamed: 0|index|id)$/i.test(grid.header[0] ?? '')) return undefined;
  const rest = withoutColumn(grid, 0);
  const isFromZero = countsUpFrom(0, cells);
  // Beside an index from 1, a heading such as Weight or Total may well be a property of the row.
  const hasOwnRoll = isFromZero
    ? (findRollColumn(rest) ?? findWeightColumn(rest)) !== undefined
    : countsUpFrom(1, cells) && findRollColumn(rest) === 0;
  if (hasOwnRoll) return rest;
  if (!isFromZero || grid.dice) return undefined;
  return { ...grid, body: grid.body.map((row, index) => ({ ...row, cells: row.cells.with(0, String(index + 1)) })) };
}

const UPPER_BOUND_HEADING =
  /^(?:max(?:imum)?[ _]?(?:value|roll)?|up ?to|threshold|cumulative.*|chance|probability|%)$/i;

/**
 * Converts a column that gives only the top of each range, such as 33, 67 and 100, into ranges. Returns undefined for
 * any other grid.
 */
export function expandUpperBounds(grid: Grid): Grid | undefined {
  const column = grid.header.findIndex((heading) => UPPER_BOUND_HEADING.test(heading));
  if (column < 0 || findRollColumn(grid) !== undefined) return undefined;
  const tops = getColumnCells(grid, column).map(parseWeight);
  // Chances could also be weights, but those seldom rise to exactly 100.
  const sides = findWeightColumn(grid) === column ? [100] : USUAL_SIDES;
  const rises = tops.every((top, row) => Number.isInteger(top) && top > (tops[row - 1] ?? 0));
  if (tops.length < 2 || !rises || !sides.includes(tops.at(-1) ?? 0)) return undefined;
  const body = grid.body.map((row, index) => ({
    ...row,
    cells: row.cells.with(column, `${(tops[index - 1] ?? 0) + 1}-${tops[index]}`),
  }));
  return { ...grid, header: grid.header.with(column, 'Roll'), body };
}

/**
 * Joins the rows of a table that is printed inside another to the row above them. They have no range in the first
 * column, and their text starts with one. Returns the lines that were joined, or undefined if there are none.
 */
export function foldInnerRows(grid: Grid): { grid: Grid; lines: number[] } | undefined {
  if (findRollColumn(grid) !== 0 || listColumns(grid).length !== 2) return undefined;
  const [body, lines]: [GridRow[], number[]] = [[], []];
  for (const row of grid.body) {
    const [[range = '', text = ''], last] = [row.cells, body.at(-1)];
    if (last && isRangeCell(last.cells[0]) && isBlankOrDash(range) && parseLeadingRange(text)) {
      body.splice(-1, 1, { ...last, cells: [last.cells[0] ?? '', `${last.cells[1]}; ${text}`] });
      lines.push(row.line);
    } else body.push(row);
  }
  return lines.length > 1 ? { grid: { ...grid, body }, lines } : undefined;
}

/** Unpacks a grid in which every cell has its own number, as in `4. Elm`. Returns undefined for any other grid. */
export function unpackNumberedCells(grid: Grid): Grid | undefined {
  const NUMBERED = /^(\d+)[.):]? +(.+)/;
  const isNumbered = (cell: string) => !cell || NUMBERED.test(cell);
  const hasItemsInHeader = grid.header.some(Boolean) && grid.header.every(isNumbered);
  const rows = hasItemsInHeader ? listRowsWithHeader(grid) : grid.body;
  if (listColumns(grid).length < 2 || !rows.every(({ cells }) => cells.every(isNumbered))) return undefined;
  const body = rows
    .flatMap((row) => compact(row.cells).map((cell) => ({ ...row, cells: NUMBERED.exec(cell)?.slice(1) ?? [] })))
    .sort((a, b) => Number(a.cells[0]) - Number(b.cells[0]));
  const unpacked = { ...grid, header: ['Roll', ''], body };
  return countsUpFrom(
    1,
    getColumnCells(unpacked, 0).map((cell) => String(Number(cell))),
  ) &&
    (hasItemsInHeader || new Set(compact(grid.header)).size < 2)
    ? unpacked
    : undefined;
}

/**
 * Transposes a grid whose ranges run across a row, with the results under them, so that each range has its own row. The
 * ranges may go on in a later row. Returns undefined for any other grid.
 */
export function transposeSideways(grid: Grid): Grid | undefined {
  const rows = listRowsWithHeader(grid);
  const [corner = ''] = rows[0]?.cells ?? [];
  const first = isRangeCell(corner) ? 0 : 1;
  if (first === 1 && corner !== '' && !isRollHeading(corner)) return undefined;
  const bands: { ranges: GridRow; results: GridRow[] }[] = [];
  let totals: ReturnType<typeof parseCellRanges> = [];
  for (const row of rows) {
    const cells = compact(row.cells.slice(first));
    const extended = [...totals, ...cells.flatMap(parseCellRanges)];
    const continuesRanges =
      (first === 0 || row.cells[0] === corner) &&
      cells.length > 0 &&
      cells.every(isRangeCell) &&
      areContiguous(extended);
    if (continuesRanges) {
      bands.push({ ranges: row, results: [] });
      totals = extended;
    } else if (bands.length === 0 || isRangeCell(row.cells[0])) return undefined;
    else bands.at(-1)?.results.push(row);
  }
  const labels = bands[0]?.results.map(({ cells }) => (first === 1 ? (cells[0] ?? '') : '')) ?? [];
  if (compact(rows[0]?.cells.slice(first)).length < 2 || bands.some(({ results }) => results.length === 0))
    return undefined;
  const body = bands.flatMap(({ ranges, results }) =>
    ranges.cells
      .map((range, column) => ({ ...ranges, cells: [range, ...results.map(({ cells }) => cells[column] ?? '')] }))
      .slice(first),
  );
  const fits = bands.every(({ ranges, results }) =>
    results.every(({ cells }) => cells.every((cell, column) => !cell || column < first || ranges.cells[column])),
  );
  return fits ? { ...grid, header: [first === 1 ? corner : '', ...labels], body } : undefined;
}
