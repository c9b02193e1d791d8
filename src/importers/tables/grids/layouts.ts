// Finds rollable tables in a grid of cells. Shared by the CSV, Markdown and 5etools importers.

import { rejectDateCell } from '../../../engine/parsing/csv.js';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { mapCollectingRefusals, quoteValue, refuse, withErrorPrefix } from '../../../engine/util/refusal.js';
import { compact, formatList } from '../../../engine/util/text.js';
import type { Omission } from '../../report.js';
import { fillsUsualDice, fitsRows, guessDice, numberRows, parseHeadingDice } from '../dice.js';
import { createWeightedDraft, type DraftRow, joinRowText, type TableDraft } from '../draft.js';
import { fixZeroAsHighestFace, parseCellRanges } from '../ranges.js';
import {
  areAscending,
  areContiguous,
  findRangeColumn,
  findRollColumn,
  findWeightColumn,
  type Grid,
  getColumnCells,
  getColumnRanges,
  isBlankOrDash,
  isRangeCell,
  isRollHeading,
  listColumns,
  parseWeight,
} from './grid.js';
import {
  dropIndexColumn,
  expandUpperBounds,
  foldInnerRows,
  mergeTwoDiceColumns,
  splitAtEmptyColumn,
  splitByGroupColumn,
  transposeSideways,
  unpackNumberedCells,
  unrollMatrix,
} from './reshape.js';

/** The tables in a grid. */
export interface GridTables {
  readonly drafts: readonly TableDraft[];
  /** The lines that were used, other than those that the tables' rows name. */
  readonly otherLines: readonly number[];
}

/**
 * The column indexes of one table in a grid: its ranges (`from`), optionally their upper bounds (`to`), and its text.
 */
interface ColumnLayout {
  readonly from: number;
  readonly to?: number;
  readonly words: readonly number[];
}

/** Matches the headings of numbers that are looked up, and not rolled. */
const NOT_ROLLED =
  /^(?:(?:\S+ )?levels?|lvl|cr(?: range)?|challenge(?: rating)?|tier|rank|year|(?:ability )?score|dc|xp|experience(?: points)?|quantity|qty|check (?:total|result)|\w* ?(?:price|cost))$/i;

/**
 * Reads a row's text from the given columns: as `cells` by heading if they have several headings, or else as `text`.
 */
export function readRowText(
  { header, joint }: Grid,
  cells: readonly string[],
  columns: readonly number[],
): Pick<DraftRow, 'text' | 'cells'> {
  const byHeading = new Map<string, string>();
  let heading = '';
  for (const column of columns) {
    heading = header[column] || heading;
    const cell = cells[column];
    if (cell) byHeading.set(heading, compact([byHeading.get(heading), cell]).join(`${joint} `));
  }
  const headings = new Set(columns.map((column) => header[column] || header[columns[0] ?? 0] || ''));
  return headings.size > 1 ? { cells: byHeading } : { text: [...byHeading.values()].join('') };
}

/** Throws if a spreadsheet has turned a range into a date, or into a date's serial number (days since 1900). */
function rejectDateOrSerial(cell: string): void {
  rejectDateCell(cell);
  if (/^[45]\d{4}$/.test(cell))
    refuse(
      `${cell} looks like a range that a spreadsheet turned into a date, and then into a number. Type it again as text.`,
    );
}

/**
 * Builds a draft from the given columns of a grid. A row with no range is skipped. With `sharesLines`, other tables use
 * the same lines, so the skipped cells are named in `leftOut`.
 */
function createDraftFromColumns(grid: Grid, { from, to, words }: ColumnLayout, sharesLines = false): TableDraft {
  const leftOut: Omission[] = [];
  const rows = grid.body.flatMap(({ line, place, cells }) => {
    const rangeText = to && cells[to] ? `${cells[from]} to ${cells[to]}` : (cells[from] ?? '');
    withErrorPrefix(place, () => rejectDateOrSerial(rangeText));
    const row = readRowText(grid, cells, words);
    const ranges = parseCellRanges(rangeText);
    const skippedText = compact([!isBlankOrDash(rangeText) && rangeText, joinRowText(row)]).join(' ');
    if (ranges.length === 0 && skippedText && sharesLines)
      leftOut.push({ kind: 'cell', reason: 'with no range', name: `${place}: ${quoteValue(skippedText)}` });
    return ranges.map((range) => ({ ...range, ...row, line }));
  });
  const isModified = /d\d+ ?\+(?! ?d?\d)/i.test(grid.header[from] ?? '');
  return {
    dice: parseHeadingDice(grid.header[from]),
    isModified,
    rows: fixZeroAsHighestFace(rows),
    leftOut,
    warnings: [],
  };
}

/** Whether the column after `from` holds the upper bounds of the ranges, as in a table with Min and Max columns. */
function hasUpperBoundColumn(grid: Grid, from: number, width: number): boolean {
  const [lows, highs] = [getColumnCells(grid, from), getColumnCells(grid, from + 1)];
  const contiguous = highs.every(
    (high, row) => /^\d+$/.test(high) && Number(lows[row + 1] ?? Number(high) + 1) === Number(high) + 1,
  );
  // A column with a heading of its own may only happen to repeat the numbers before it.
  const isOtherFigure = grid.header[from + 1] && !highs.some((high, row) => Number(high) > Number(lows[row]));
  const isHeadedAsUpper =
    /^(?:range[ _]?)?(?:to|max|high|end|upper|ceiling)(?:imum|er|[ _]?(?:roll|value|bound|range))?$/i.test(
      grid.header[from + 1] ?? '',
    );
  return (
    (isHeadedAsUpper && highs.some(isRangeCell)) ||
    (contiguous && !isOtherFigure && lows.length > 1 && width > from + 2)
  );
}

/**
 * Parses tables printed side by side, merging them if they are parts of one table. Each starts at a column of ranges
 * headed like the first, or with dice. Returns undefined for any other layout.
 */
function parseSideBySideTables(grid: Grid, columns: readonly number[]): TableDraft[] | undefined {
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
  const rows = drafts.flatMap((draft) => draft.rows).sort((a, b) => (a.low ?? -Infinity) - (b.low ?? -Infinity));
  return areAscending(rows)
    ? [{ dice: drafts[0]?.dice, rows, leftOut: drafts.flatMap(({ leftOut = [] }) => leftOut), warnings: [] }]
    : drafts;
}

/**
 * Parses a grid in which several columns of ranges share the same results, as one table per range column. Returns
 * undefined for any other layout.
 */
function parseTablePerRangeColumn(grid: Grid, columns: readonly number[], first: number): TableDraft[] | undefined {
  const getSpan = (column: number) => {
    const ranges = fixZeroAsHighestFace(getColumnRanges(grid, column));
    // Where results are missing from some columns, they may be listed by name and not in the order of their ranges.
    const isSparse = getColumnCells(grid, column).some(isBlankOrDash) && ranges.some(({ low, high }) => low !== high);
    if (isSparse) ranges.sort((a, b) => (a.low ?? -Infinity) - (b.low ?? -Infinity));
    return (isSparse || areAscending(ranges)) && `${ranges[0]?.low} ${ranges.at(-1)?.high}`;
  };
  const holdsRanges = (column: number) =>
    (grid.header[column] || grid.header.length === 0) &&
    getColumnCells(grid, column).every((cell) => isBlankOrDash(cell) || parseCellRanges(cell).length > 0) &&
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
    title: grid.header[from] ?? `Column ${from + 1}`,
  }));
}

/**
 * Parses a grid whose headings are the results and whose rows hold ranges, as one table per row. Returns undefined for
 * any other layout.
 */
function parseTablePerRow({ header, body }: Grid): TableDraft[] | undefined {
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
  return header.length > 2 && isAllRanges && drafts.every(coversAllTotals) && drafts.some(({ rows }) => rows.length > 1)
    ? drafts
    : undefined;
}

/** Matches the headings that only number the rows. */
const NUMBER_HEADING = /^(?:|n[or°]?\.?|num(?:ber)?|results?|entry|index|id|value|unnamed.*)$/i;

/** Whether a table that names no dice may be for looking up a figure, going by its rows and the heading of its numbers. */
function mayBeLookup({ rows }: TableDraft, heading = ''): boolean {
  if (!rows.some((row) => /\p{L}/u.test(joinRowText(row)))) return true;
  const hasRanges = rows.some(({ low, high }) => low !== high);
  return !NUMBER_HEADING.test(heading) && !(fillsUsualDice(rows) && (hasRanges || rows.length > 12));
}

/** Detects which columns hold what, and parses the tables. Returns [] if the grid is not a table to roll on. */
function parseColumns(grid: Grid): TableDraft[] {
  const { header, body } = grid;
  const columns = listColumns(grid);
  const width = columns.length;
  const columnsExcept = (...taken: (number | undefined)[]) => columns.filter((column) => !taken.includes(column));
  const tablesPerRow = parseTablePerRow(grid);
  if (tablesPerRow) return tablesPerRow;
  const rollColumn = findRollColumn(grid);
  const from = rollColumn ?? findRangeColumn(body);

  const weights = findWeightColumn(grid);
  if (
    weights !== undefined &&
    rollColumn === undefined &&
    !(from === 0 && weights > 0 && areAscending(getColumnRanges(grid, 0)))
  ) {
    const items = mapCollectingRefusals(body, ({ line, place, cells }) => {
      const weight = parseWeight(cells[weights]);
      if (!(weight >= 0)) refuse(`${place}: ${quoteValue(cells[weights] ?? '')} is not a weight, such as 3 or 25%.`);
      return { ...readRowText(grid, cells, columnsExcept(weights)), line, weight };
    });
    // Among other properties of a thing, its weight may be how heavy it is.
    const warnings = width > 2 ? [`the column ${quoteValue(header[weights])} is read as each row's chance.`] : [];
    return [{ ...createWeightedDraft(items), warnings }];
  }

  for (const { place, cells } of body) withErrorPrefix(place, () => rejectDateCell(cells[Math.max(0, from)] ?? ''));
  if (from < 0 || width === 1) {
    const dice = parseHeadingDice(header[0]);
    const rows = numberRows(
      body.map(({ line, cells }) => ({ ...readRowText(grid, cells, columns), line })),
      dice,
    );
    return width === 1 || (dice && rows.length > 0) ? [{ dice, rows, warnings: [] }] : [];
  }
  if (NOT_ROLLED.test(header[from] ?? '') && !grid.dice) return [];
  const to = hasUpperBoundColumn(grid, from, width) ? from + 1 : undefined;
  const several =
    to === undefined && (parseSideBySideTables(grid, columns) ?? parseTablePerRangeColumn(grid, columns, from));
  if (several) return several;
  const draft = createDraftFromColumns(grid, { from, to, words: columnsExcept(from, to) });
  // If the heading does not mention a roll, the numbers may be prices or levels instead.
  const doubtful = header[from] && rollColumn === undefined;
  const dice = guessDice(draft.rows);
  const looksRollable =
    new Set(draft.rows.map(({ line }) => line)).size * 2 > body.length &&
    (from === 0 ||
      /^1d\d+\*/.test(dice) ||
      (/^[1-4]d\d+$/.test(dice) &&
        areContiguous(draft.rows.toSorted((a, b) => (a.low ?? -Infinity) - (b.low ?? -Infinity)))));
  if (doubtful && !looksRollable) return [];
  const headings = compact([header[from], to !== undefined && header[to]]).map((heading) => quoteValue(heading));
  const warning = `the numbers under ${formatList(headings)} are read as rolls, though no dice are named.`;
  if (rollColumn !== undefined || (grid.dice && fitsRows(grid.dice, draft.rows))) return [draft];
  return [{ ...draft, isDoubtful: mayBeLookup(draft, header[from]), warnings: doubtful ? [warning] : [] }];
}

/** Parses the tables in a grid of the usual shape, which may have a column that names each row's table. */
function parseUprightGrid(grid: Grid): TableDraft[] {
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

/** Parses grids that share their lines. The first table reports whatever no table of its own grid used. */
function parseNeighbours(grids: readonly Grid[]): GridTables {
  const parsed = grids.map((grid) => ({ grid, ...parseGridTables(grid) }));
  const unused = parsed.flatMap(({ grid, drafts, otherLines }) => {
    const used = new Set([...otherLines, ...drafts.flatMap(({ rows }) => rows.map(({ line }) => line))]);
    return grid.body.flatMap(({ line, place, cells }): Omission[] =>
      used.has(line)
        ? []
        : [
            {
              kind: 'part of a row',
              plural: 'parts of rows',
              name: `${place}: ${quoteValue(compact(cells).join(' '))}`,
            },
          ],
    );
  });
  const drafts = parsed
    .flatMap((each) => each.drafts)
    .map((draft, index) => ({
      ...draft,
      title: draft.title ?? draft.wordsHeading,
      leftOut: [...(draft.leftOut ?? []), ...(index === 0 ? unused : [])],
    }));
  return { drafts, otherLines: parsed.flatMap(({ otherLines }) => otherLines) };
}

/** Detects a grid's shape and parses the tables in it. There are none if the grid is not a table to roll on. */
export function parseGridTables(grid: Grid): GridTables {
  const width = grid.body.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  checkLimit(LIMITS.rows, grid.body.length);
  checkLimit(LIMITS.columns, width);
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
  const index = { kind: 'column', reason: 'that only counts the rows' };
  const [first] = drafts;
  return {
    drafts: unindexed && first ? drafts.with(0, { ...first, leftOut: [...(first.leftOut ?? []), index] }) : drafts,
    otherLines: [],
  };
}
