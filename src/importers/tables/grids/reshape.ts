// Rearranges unusual grids into the usual shape, in which each row of cells is a row of one table.

import { sum } from '../../../engine/dice/dice.js';
import { compact, joinSentences } from '../../../engine/util/text.js';
import { parseHeadingDice, USUAL_SIDES } from '../dice.js';
import { fixZeroAsHighestFace, parseCellRanges, parseLeadingRange } from '../ranges.js';
import {
  areAscending,
  areContiguous,
  findRangeColumn,
  findRollColumn,
  findWeightColumn,
  type Grid,
  type GridRow,
  getColumnCells,
  getColumnRanges,
  isBlankOrDash,
  isEmptyColumn,
  isRangeCell,
  isRollHeading,
  listColumns,
  parseWeight,
} from './grid.js';

/** Whether there are at least two cells, and they are consecutive numbers starting at `first`. */
const countsUpFrom = (first: number, cells: readonly string[]) =>
  cells.length > 1 && cells.every((cell, index) => cell === String(first + index));

/** Returns the body rows, preceded by the header as a row on line 0 if there is one. */
const listRowsWithHeader = ({ header, body }: Grid): readonly GridRow[] =>
  header.length > 0 ? [{ line: 0, place: 'the header', cells: header }, ...body] : body;

const withoutColumn = (grid: Grid, column: number): Grid => ({
  ...grid,
  header: grid.header.toSpliced(column, 1),
  body: grid.body.map((row) => ({ ...row, cells: row.cells.toSpliced(column, 1) })),
});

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
 * Unrolls a square in which one die picks the row and another the column, into a table for d66 or the like. Returns
 * undefined for any other grid.
 */
export function unrollMatrix(grid: Grid): (Grid & { dice: string }) | undefined {
  const [corner = '', ...across] = grid.header;
  const down = getColumnCells(grid, 0);
  const namesDigits = [corner, grid.dice].some((text) => /d([2-9])\1\b/i.test(text ?? ''));
  if (!countsUpFrom(1, across) || !countsUpFrom(1, down) || across.length > 9) return undefined;
  if (!namesDigits && !(corner === '' && across.length === down.length)) return undefined;
  const body = grid.body.flatMap((row) =>
    row.cells.slice(1).map((cell, column) => ({ ...row, cells: [`${row.cells[0]}${column + 1}`, cell] })),
  );
  return { ...grid, header: ['Roll', ''], body, dice: `1d${down.length}*10+1d${across.length}` };
}

/** Returns the sides of the die that a column is for: as its heading says, or else if it counts up to a usual die. */
function findColumnDie(grid: Grid, column: number): number | undefined {
  const [, sides] = /^1d(\d\d?)$/.exec(parseHeadingDice(grid.header[column]) ?? '') ?? [];
  const faces = [...new Set(compact(getColumnCells(grid, column)))];
  return Number(sides) || (USUAL_SIDES.includes(faces.length) && countsUpFrom(1, faces) ? faces.length : undefined);
}

/**
 * Merges two columns of dice, of which the first picks a group of rows and the second a row in it, into d66 or the
 * like. A row with no second range takes all of its group. Returns undefined for any other grid.
 */
export function mergeTwoDiceColumns(grid: Grid): (Grid & { dice: string }) | undefined {
  const [outerSides, innerSides] = [0, 1].map((column) => findColumnDie(grid, column));
  if (!outerSides || !innerSides || listColumns(grid).length < 3) return undefined;
  const groups = [...groupRowsBy(grid, 0)];
  const readInner = (cell = '') => (isBlankOrDash(cell) ? [{ low: 1, high: innerSides }] : parseCellRanges(cell));
  const isNested = ([outer, { body }]: [string, Grid]) =>
    isRangeCell(outer) &&
    body.every(({ cells }) => readInner(cells[0]).length > 0) &&
    readInner(body[0]?.cells[0])[0]?.low === 1;
  if (groups.length === grid.body.length || !groups.every(isNested)) return undefined;
  const scale = innerSides > 9 ? 100 : 10;
  const body = groups.flatMap(([outer, group]) =>
    Array.from({ length: outerSides }, (_, index) => index + 1)
      .filter((face) => parseCellRanges(outer).some(({ low, high }) => face >= (low ?? 1) && face <= (high ?? face)))
      .flatMap((face) =>
        group.body.map((row) => {
          const totals = readInner(row.cells[0]).map(
            ({ low, high }) => `${face * scale + (low ?? 1)}-${face * scale + (high ?? innerSides)}`,
          );
          return { ...row, cells: row.cells.with(0, totals.join(', ')) };
        }),
      ),
  );
  return { ...grid, header: ['Roll', ...grid.header.slice(2)], body, dice: `1d${outerSides}*${scale}+1d${innerSides}` };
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
  return fits ? { ...grid, header: [(first === 1 && corner) || 'Roll', ...labels], body } : undefined;
}

/**
 * Splits a grid at an empty column that has ranges under other headings on each side. Returns undefined for any other
 * grid, including the two halves of one table.
 */
export function splitAtEmptyColumn(grid: Grid): Grid[] | undefined {
  const { header, body } = grid;
  const startsTable = (column: number) => header[column] && areAscending(getColumnRanges(grid, column));
  const start = listColumns(grid).find(
    (column) => column > 2 && isEmptyColumn(grid, column - 1) && startsTable(column),
  );
  if (!start || !startsTable(0) || header[start] === header[0] || !header[start + 1]) return undefined;
  const slice = (from: number, to?: number): Grid => ({
    ...grid,
    header: header.slice(from, to),
    body: body.map((row) => ({ ...row, cells: row.cells.slice(from, to) })).filter(({ cells }) => cells.some(Boolean)),
  });
  return [slice(0, header.findLastIndex((heading, column) => heading && column < start) + 1), slice(start)];
}

/** Groups the rows by the name in a column, and removes that column. A blank cell repeats the name above it. */
function groupRowsBy(grid: Grid, column: number): Map<string, Grid> {
  const rest = withoutColumn(grid, column);
  const groups = new Map<string, Grid & { body: GridRow[] }>();
  let name = '';
  for (const [index, row] of rest.body.entries()) {
    name = grid.body[index]?.cells[column] || name;
    const group = groups.get(name) ?? { ...rest, body: [] };
    group.body.push(row);
    groups.set(name, group);
  }
  return groups;
}

/** Whether a grid's weights add up to 100, give or take rounding. */
function hasWholePercentages(grid: Grid): boolean {
  const weights = getColumnCells(grid, findWeightColumn(grid) ?? -1).map(parseWeight);
  return weights.length > 1 && Math.abs(sum(weights) - 100) <= 1;
}

/**
 * Splits a grid that holds several tables, with a column that says which one each row is in. Returns the grids by
 * name, or undefined for any other grid.
 */
export function splitByGroupColumn(grid: Grid): Map<string, Grid> | undefined {
  const columns = listColumns(grid);
  const from = findRollColumn(grid) ?? findRangeColumn(grid.body);
  const lows = getColumnRanges(grid, from).map(({ low }) => low);
  const hasRepeats = new Set(lows).size < lows.length;
  const isOneTable = (column: number) => (group: Grid) =>
    group.body.length > 1 &&
    areAscending(fixZeroAsHighestFace(getColumnRanges(group, from > column ? from - 1 : from)));
  for (const column of columns.length > 2 ? columns.filter((each) => each !== from) : []) {
    const isHeadedAsName = /^table[ _]?(?:name|id)?$/i.test(grid.header[column] ?? '');
    const isWeighted = findRollColumn(grid) === undefined && findWeightColumn(grid) !== undefined;
    if (!hasRepeats && !isWeighted) continue;
    const groups = groupRowsBy(grid, column);
    const hasWeights = isWeighted && (isHeadedAsName || [...groups.values()].every(hasWholePercentages));
    if (
      groups.size > 1 &&
      (hasWeights || (hasRepeats && (isHeadedAsName || [...groups.values()].every(isOneTable(column)))))
    )
      return new Map(
        Array.from(groups, ([name, group]) => [joinSentences(isRangeCell(name) && grid.header[column], name), group]),
      );
  }
  return undefined;
}
