// Rearranges a grid that is read with two dice into one table, with a die for each digit.

import { sum } from '../../../engine/dice/dice.js';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { compact } from '../../../engine/util/text.js';
import { parseHeadingDice, USUAL_SIDES } from '../dice.js';
import { parseCellRanges } from '../ranges.js';
import { countsUpFrom, type Grid, getColumnCells, isBlankOrDash, isRangeCell, listColumns } from './grid.js';
import { groupRowsBy } from './split.js';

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
  const faces = Array.from({ length: outerSides }, (_, index) => index + 1);
  const listFaces = (outer: string) =>
    faces.filter((face) =>
      parseCellRanges(outer).some(({ low, high }) => face >= (low ?? 1) && face <= (high ?? face)),
    );
  checkLimit(LIMITS.rows, sum(groups.map(([outer, group]) => listFaces(outer).length * group.body.length)));
  const body = groups.flatMap(([outer, group]) =>
    listFaces(outer).flatMap((face) =>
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
