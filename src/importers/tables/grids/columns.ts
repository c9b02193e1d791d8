// Reads the rows of one table from the columns of a grid that hold its ranges and its text.

import { rejectDateCell } from '../../../engine/parsing/csv.js';
import { quoteValue, refuse, withErrorPrefix } from '../../../engine/util/refusal.js';
import { compact } from '../../../engine/util/text.js';
import type { Omission } from '../../report.js';
import { numberRows, parseHeadingDice } from '../dice.js';
import { type DraftRow, joinRowText, type TableDraft } from '../draft.js';
import { fixZeroFaces, joinDigitPairs, parseCellRanges } from '../ranges.js';
import { type Grid, getColumnCells, isBlankOrDash, isRangeCell, listColumns } from './grid.js';

/**
 * The column indexes of one table in a grid: its ranges (`from`), optionally their upper bounds (`to`), and its text.
 */
interface ColumnLayout {
  readonly from: number;
  readonly to?: number;
  readonly words: readonly number[];
}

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
    byHeading.set(heading, compact([byHeading.get(heading), cell]).join(`${joint} `));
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
export function createDraftFromColumns(grid: Grid, { from, to, words }: ColumnLayout, sharesLines = false): TableDraft {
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
  const dice = parseHeadingDice(grid.header[from]);
  const others = (grid.header[from]?.match(/\b\d*d\d+\b/gi) ?? [])
    .flatMap((each) => parseHeadingDice(each) ?? [])
    .filter((each) => dice && !dice.split(/[+-]/).includes(each));
  const warnings = [...new Set(others)].map(
    (other) => `its heading also names ${other}. To roll that, give it with --die.`,
  );
  const isModified = /d\d+ ?\+(?! ?d?\d)/i.test(grid.header[from] ?? '');
  return {
    dice,
    isModified,
    rows: fixZeroFaces(joinDigitPairs(rows)),
    leftOut,
    warnings,
  };
}

/** Builds a draft in which each row of a grid is one result, and all are equally likely. */
export function parseEvenRows(grid: Grid, dice = grid.dice): TableDraft {
  const columns = listColumns(grid);
  const rows = grid.body.map(({ line, cells }) => ({ ...readRowText(grid, cells, columns), line }));
  return { dice, rows: numberRows(rows, dice), warnings: [] };
}

/** Whether the column after `from` holds the upper bounds of the ranges, as in a table with Min and Max columns. */
export function hasUpperBoundColumn(grid: Grid, from: number, width: number): boolean {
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
