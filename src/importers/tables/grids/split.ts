// Splits a grid that holds several tables into a grid for each.

import { sum } from '../../../engine/dice/dice.js';
import { joinSentences } from '../../../engine/util/text.js';
import { startsWithDice } from '../dice.js';
import { fixZeroFaces } from '../ranges.js';
import {
  areAscending,
  findRangeColumn,
  findRollColumn,
  findWeightColumn,
  type Grid,
  type GridRow,
  getColumnCells,
  getColumnRanges,
  isEmptyColumn,
  isRangeCell,
  listColumns,
  parseWeight,
  withoutColumn,
} from './grid.js';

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

/** Splits a grid at each row that is another header with dice. Returns undefined if there is none. */
export function splitAtInnerHeaders(grid: Grid): { grids: Grid[]; lines: number[] } | undefined {
  const { body } = grid;
  const starts = body.flatMap(({ cells }, index) =>
    index > 0 && startsWithDice(cells[0]) && /^0*[1-3]\b/.test(body[index + 1]?.cells[0] ?? '') ? index : [],
  );
  const grids = [-1, ...starts].map((start, index) => ({
    ...grid,
    header: body[start]?.cells ?? grid.header,
    body: body.slice(start + 1, starts[index]),
  }));
  return starts.length > 0 ? { grids, lines: starts.map((start) => body[start]?.line ?? 0) } : undefined;
}

/** Groups the rows by the name in a column, and removes that column. A blank cell repeats the name above it. */
export function groupRowsBy(grid: Grid, column: number): Map<string, Grid> {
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
    group.body.length > 1 && areAscending(fixZeroFaces(getColumnRanges(group, from > column ? from - 1 : from)));
  const isWeighted = findRollColumn(grid) === undefined && findWeightColumn(grid) !== undefined;
  if (columns.length < 3 || !(hasRepeats || isWeighted)) return undefined;
  for (const column of columns.filter((each) => each !== from)) {
    const isHeadedAsName = /^table[ _]?(?:name|id)?$/i.test(grid.header[column] ?? '');
    const groups = groupRowsBy(grid, column);
    const hasWeights = isWeighted && (isHeadedAsName || [...groups.values()].every(hasWholePercentages));
    if (
      groups.size > 1 &&
      groups.size < grid.body.length &&
      !groups.has('') &&
      (hasWeights || (hasRepeats && (isHeadedAsName || [...groups.values()].every(isOneTable(column)))))
    )
      return new Map(
        Array.from(groups, ([name, group]) => [joinSentences(isRangeCell(name) && grid.header[column], name), group]),
      );
  }
  return undefined;
}
