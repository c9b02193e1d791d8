// Finds the tables in a grid of cells, whatever its shape and the format that it came from.

import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact } from '../../../engine/util/text.js';
import { addOmissions, type TableDraft } from '../draft.js';
import { collectUsedLines } from '../unused-lines.js';
import type { Grid, GridRow } from './grid.js';
import {
  dropIndexColumn,
  expandUpperBounds,
  foldInnerRows,
  transposeSideways,
  unpackNumberedCells,
} from './reshape.js';
import { splitAtEmptyColumn, splitAtInnerHeaders } from './split.js';
import { mergeTwoDiceColumns, unrollMatrix } from './two-dice.js';
import { parseColumns, parseUprightGrid } from './upright.js';

/** The tables in a grid. */
export interface GridTables {
  readonly drafts: readonly TableDraft[];
  /** The lines that were used, other than those that the tables' rows name. */
  readonly otherLines: readonly number[];
}

/** Returns the rows of a grid that are in none of its tables, and on none of the other lines that were used. */
export function listUnusedRows(
  { body }: Pick<Grid, 'body'>,
  drafts: readonly TableDraft[],
  otherLines: readonly number[],
): GridRow[] {
  const used = collectUsedLines(drafts, otherLines);
  return body.filter(({ line }) => !used.has(line));
}

/** Parses the parts of one grid. The first table reports whatever no table of its own grid used. */
function parseNeighbours(grids: readonly Grid[], headerLines: readonly number[] = []): GridTables {
  const parsed = grids.map((grid) => ({ grid, ...parseGridTables(grid) }));
  const unused = parsed.flatMap(({ grid, drafts, otherLines }) =>
    listUnusedRows(grid, drafts, otherLines).map(({ place, cells }) => ({
      kind: 'part of a row',
      plural: 'parts of rows',
      name: `${place}: ${quoteValue(compact(cells).join(' '))}`,
    })),
  );
  const drafts = parsed
    .flatMap((each) => each.drafts)
    .map((draft) => ({ ...draft, title: draft.title ?? draft.wordsHeading }));
  return {
    drafts: addOmissions(drafts, unused),
    otherLines: [...headerLines, ...parsed.flatMap(({ otherLines }) => otherLines)],
  };
}

/** Detects a grid's shape and parses the tables in it. There are none if the grid is not a table to roll on. */
export function parseGridTables(grid: Grid): GridTables {
  const width = grid.body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  checkLimit(LIMITS.rows, grid.body.length);
  checkLimit(LIMITS.columns, width);
  const stacked = splitAtInnerHeaders(grid);
  if (stacked) return parseNeighbours(stacked.grids, stacked.lines);
  const neighbours = splitAtEmptyColumn(grid);
  if (neighbours) return parseNeighbours(neighbours);
  const matrix = unrollMatrix(grid) ?? mergeTwoDiceColumns(grid);
  if (matrix) {
    const warnings = ['its two dice are read as the digits of one roll.'];
    return { drafts: parseColumns(matrix).map((draft) => ({ ...draft, dice: matrix.dice, warnings })), otherLines: [] };
  }
  const turned = unpackNumberedCells(grid) ?? transposeSideways(grid);
  if (turned) return { drafts: parseUprightGrid(turned), otherLines: grid.body.map(({ line }) => line) };
  const ranged = expandUpperBounds(grid);
  if (ranged) {
    const warning = 'each figure is read as the highest roll that gives its row.';
    return {
      drafts: parseUprightGrid(ranged).map((draft) => ({ ...draft, warnings: [...draft.warnings, warning] })),
      otherLines: [],
    };
  }
  const folded = foldInnerRows(grid);
  if (folded) return { drafts: parseGridTables(folded.grid).drafts, otherLines: folded.lines };
  const unindexed = dropIndexColumn(grid);
  const drafts = parseUprightGrid(unindexed ?? grid);
  const index = unindexed ? [{ kind: 'column', reason: 'that only counts the rows' }] : [];
  return { drafts: addOmissions(drafts, index), otherLines: [] };
}
