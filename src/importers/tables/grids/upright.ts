// Reads a grid of the usual shape, in which each row of cells is a row of a table.

import { sum } from '../../../engine/dice/dice.js';
import { rejectDateCell } from '../../../engine/parsing/csv.js';
import { mapCollectingRefusals, quoteValue, refuse, withErrorPrefix } from '../../../engine/util/refusal.js';
import { compact, formatList } from '../../../engine/util/text.js';
import { fitsRows, parseHeadingDice } from '../dice.js';
import { createWeightedDraft, type TableDraft } from '../draft.js';
import { createDraftFromColumns, hasUpperBoundColumn, parseEvenRows, readRowText } from './columns.js';
import {
  areAscending,
  findRangeColumn,
  findRollColumn,
  findWeightColumn,
  type Grid,
  getColumnCells,
  getColumnRanges,
  isRollHeading,
  listColumns,
  parseWeight,
} from './grid.js';
import { parseSideBySideTables, parseTablePerRangeColumn, parseTablePerRow } from './layouts.js';
import { canBeRolls, mayBeLookup, NOT_ROLLED } from './lookups.js';
import { splitByGroupColumn } from './split.js';

/** How far from 100 some rounded percentages may add up to. */
const MAX_PERCENT_ERROR = 3;

/** Reads a grid by its column of weights. */
function parseWeightedRows(grid: Grid, weights: number): TableDraft {
  const words = listColumns(grid).filter((column) => column !== weights);
  const items = mapCollectingRefusals(grid.body, ({ line, place, cells }) => {
    const weight = parseWeight(cells[weights]);
    if (!(weight >= 0)) refuse(`${place}: ${quoteValue(cells[weights] ?? '')} is not a weight, such as 3 or 25%.`);
    return { ...readRowText(grid, cells, words), line, weight };
  });
  const total = Math.round(sum(items.map(({ weight }) => weight)));
  if (getColumnCells(grid, weights).every((cell) => cell.endsWith('%')) && Math.abs(total - 100) > MAX_PERCENT_ERROR)
    refuse(
      `its chances add up to ${total}%, so they are not the parts of one roll. To use them as weights, remove the % signs.`,
    );
  // Among other properties of a thing, its weight may be how heavy it is.
  const warnings =
    words.length > 1 ? [`the column ${quoteValue(grid.header[weights])} is read as each row's chance.`] : [];
  return { ...createWeightedDraft(items), warnings };
}

/** Reads a grid without ranges as a list, if it has one column or its heading names dice. */
function parseListedRows(grid: Grid): TableDraft[] {
  const [columns, dice] = [listColumns(grid), parseHeadingDice(grid.header[0])];
  const draft = parseEvenRows(grid, dice ?? grid.dice);
  const isList = columns.length === 1 && (grid.dice || draft.rows.some(({ text = '' }) => /\p{L}/u.test(text)));
  return isList || (dice && draft.rows.length > 0) ? [draft] : [];
}

/** Throws if the heading of a column of ranges comes again after some text, in a layout that was not understood. */
function rejectRepeatedDice({ header }: Grid, from: number): undefined {
  const heading = header[from] ?? '';
  if (parseHeadingDice(heading) && header[from + 1] !== heading && header.lastIndexOf(heading) > from + 1)
    refuse(`it has several columns headed ${quoteValue(heading)}. Give each a table of its own.`);
}

/** Reads a grid by its ranges, which start in the column `from`. `isRolled` says that their heading names a roll. */
function parseRangedRows(grid: Grid, from: number, isRolled: boolean): TableDraft[] {
  const [{ header }, columns] = [grid, listColumns(grid)];
  const to = hasUpperBoundColumn(grid, from, columns.length) ? from + 1 : undefined;
  const several =
    to === undefined &&
    (parseSideBySideTables(grid, columns) ??
      rejectRepeatedDice(grid, from) ??
      parseTablePerRangeColumn(grid, columns, from));
  if (several)
    return several.map((draft) => ({
      ...draft,
      isDoubtful: !isRolled && !grid.dice && mayBeLookup(draft, header[from]),
    }));
  const draft = createDraftFromColumns(grid, {
    from,
    to,
    words: columns.filter((column) => column !== from && column !== to),
  });
  if (isRolled) return [draft];
  if (header[from] && !canBeRolls(draft, grid, from)) return [];
  if (grid.dice && fitsRows(grid.dice, draft.rows)) return [draft];
  const headings = compact([header[from], to !== undefined && header[to]]).map((heading) => quoteValue(heading));
  const warning =
    header[from] && `the numbers under ${formatList(headings)} are read as rolls, though no dice are named.`;
  return [{ ...draft, isDoubtful: mayBeLookup(draft, header[from]), warnings: compact([warning]) }];
}

/** Detects which columns hold what, and parses the tables. Returns [] if the grid is not a table to roll on. */
export function parseColumns(grid: Grid): TableDraft[] {
  const tablesPerRow = parseTablePerRow(grid);
  if (tablesPerRow) return tablesPerRow;
  const [rollColumn, weights] = [findRollColumn(grid), findWeightColumn(grid)];
  const from = rollColumn ?? findRangeColumn(grid.body);
  const hasRanges = rollColumn !== undefined || (from === 0 && weights !== 0 && areAscending(getColumnRanges(grid, 0)));
  if (weights !== undefined && !hasRanges) return [parseWeightedRows(grid, weights)];
  for (const { place, cells } of grid.body)
    withErrorPrefix(place, () => rejectDateCell(cells[Math.max(0, from)] ?? ''));
  if (from < 0 || listColumns(grid).length === 1) return parseListedRows(grid);
  const isLookup = rollColumn === undefined && !grid.dice && NOT_ROLLED.test(grid.header[from] ?? '');
  // After the first column, such numbers are a property of each row.
  const drafts = isLookup && from > 0 ? [] : parseRangedRows(grid, from, rollColumn !== undefined);
  return isLookup ? drafts.map((draft) => ({ ...draft, isDoubtful: true, isLookup })) : drafts;
}

/** Parses the tables in a grid of the usual shape, which may have a column that names each row's table. */
export function parseUprightGrid(grid: Grid): TableDraft[] {
  const groups = splitByGroupColumn(grid);
  if (!groups) {
    const { header } = grid;
    const hasOneText = header.length === 2 || (header.length === 1 && !isRollHeading(header[0]));
    const wordsHeading = (hasOneText && header.at(-1)) || undefined;
    return parseColumns(grid).map((draft) => ({ ...draft, wordsHeading }));
  }
  return [...groups].flatMap(([name, group]) =>
    parseColumns(group).map((draft) => ({ ...draft, title: compact([name, draft.title]).join(': ') || undefined })),
  );
}
