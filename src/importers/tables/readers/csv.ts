// Imports tables from CSV, TSV or pipe-separated lines.

import type { CsvRow } from '../../../engine/parsing/csv.js';
import { parseCsv, rejectDateCell } from '../../../engine/parsing/csv.js';
import { withErrorPrefix } from '../../../engine/util/refusal.js';
import { compact, countMatches } from '../../../engine/util/text.js';
import { readEach } from '../../report.js';
import { parsePreamble, startsWithDice } from '../dice.js';
import type { DraftRow } from '../draft.js';
import { findRangeColumn, isBlankOrDash, isRangeCell, isRollHeading } from '../grids/grid.js';
import { type GridTables, parseGridTables } from '../grids/parse.js';
import { parseUnnumberedGrid } from '../grids/unnumbered.js';
import { toPlainText } from '../markup/plain-text.js';
import { parseCellRanges } from '../ranges.js';
import type { LineReading } from '../unused-lines.js';

const TEXT_HEADING = /^(?:results?|texts?|names?|entry|entries|items?|descriptions?)$/i;

/** Splits a row's text into a title and a description at `###`, the convention of Foundry's table importer. */
function splitRowTitle(row: DraftRow): DraftRow {
  const [title, ...text] = row.text?.split(/\s+###\s+/) ?? [];
  return text.length > 0 ? { ...row, title, text: text.join(' ') } : row;
}

/** Whether a file is CSV or TSV, judging by its extension or by lines that start with a number and a delimiter. */
export function isCsv(text: string, fileName: string): boolean {
  // In pasted text, a few wrapped lines may also start with a number and a comma.
  const delimited = countMatches(text, /^"?\d[^\s,;|]*[,;|](?!\d{3}\b| ?\d+\s)/gm);
  return (
    /\.csv$/i.test(fileName) ||
    (/\.tsv$/i.test(fileName) && text.includes('\t')) ||
    delimited > Math.max(1, countMatches(text, /^"?\d/gm) / 3) ||
    countMatches(text, /^\d[^\t\n]*\t[^\t\n]+\t\S/gm) > 1
  );
}

/** Whether a row has several cells, of which at least one holds only numbers or ranges. */
const hasRange = ({ cells }: CsvRow) => cells.length > 1 && cells.some(isRangeCell);
/** Whether a row has more than one non-empty cell. */
const isWide = ({ cells }: CsvRow) => compact(cells).length > 1;

/**
 * Whether a row names dice, or a roll, above a column of ranges. Such a row is always a header, whatever precedes it.
 */
const isRollHeader = (row: CsvRow, index: number, rows: readonly CsvRow[]) =>
  isWide(row) &&
  !hasRange(row) &&
  row.cells.some((cell, column) => isRollHeading(cell) && isRangeCell(rows[index + 1]?.cells[column]));

/** The number of rows that a stacked table may have for its title and its header. */
const MAX_LABEL_ROWS = 3;

/** Whether a row has a dash in the main column of ranges, and a range in another. A header has no such dash. */
const isRowOfRanges = (row: CsvRow, rangeCell: string) => rangeCell !== '' && isBlankOrDash(rangeCell) && hasRange(row);

/**
 * Splits a sheet of stacked tables. A later one starts above the row where the ranges start again, at its header or
 * title.
 */
function splitStackedTables(rows: readonly CsvRow[]): CsvRow[][] {
  const firstRange = rows.findIndex(hasRange);
  const getLow = (row?: CsvRow) => parseCellRanges(row?.cells[0] ?? '')[0]?.low ?? Number.NaN;
  const isLabel = (row?: CsvRow) => row !== undefined && !hasRange(row);
  const starts = rows.flatMap((row, index) => {
    const above = rows[index - 1];
    if (index <= firstRange || !(getLow(row) <= 3) || !above || !isLabel(above)) return [];
    const last = rows.slice(Math.max(0, index - MAX_LABEL_ROWS - 1), index).findLast(hasRange);
    const restarts =
      isRollHeading(above.cells[0]) || (getLow(last) > getLow(row) && getLow(rows[index + 1]) > getLow(row));
    let start = index - 1;
    while (index - start < MAX_LABEL_ROWS && isLabel(rows[start - 1]) && !isWide(rows[start - 1] ?? row)) start--;
    return restarts ? start : [];
  });
  return [0, ...starts].map((start, index) => rows.slice(start, starts[index]));
}

/** Parses the rows of one table, with any title and header. Returns its tables, and the rows that it used besides. */
function parseSection(rows: readonly CsvRow[], joint: string): GridTables {
  // A title is alone in its row. The header is the first row with several cells, unless that row has a number.
  const rollHeaderIndex = rows.slice(0, 5).findIndex(isRollHeader);
  const firstWideIndex =
    rollHeaderIndex >= 0
      ? rollHeaderIndex
      : rows.findIndex((row) => isWide(row) || hasRange(row) || (row.cells[0] === '' && rows[1]?.cells[0] === '0'));
  const topIndex = Math.max(0, firstWideIndex);
  const top = rows[topIndex];
  if (!top) return { drafts: [], otherLines: [] };
  const [firstCell = ''] = top.cells;
  const rangeCell = top.cells[Math.max(0, findRangeColumn(rows))] ?? '';
  withErrorPrefix(`row ${top.number}`, () => rejectDateCell(firstCell));
  const isHeader =
    firstWideIndex < 0
      ? TEXT_HEADING.test(firstCell) || startsWithDice(firstCell)
      : !/^[\d+−-]+%?$/.test(rangeCell) && !isRangeCell(rangeCell) && !isRowOfRanges(top, rangeCell);
  const bodyIndex = topIndex + (isHeader ? 1 : 0);
  const preamble = parsePreamble(rows.slice(0, topIndex).map(({ cells }) => compact(cells).join(' ')));
  const grid = {
    header: isHeader ? top.cells : [],
    body: rows.slice(bodyIndex).map(({ number, cells }) => ({ line: number, place: `row ${number}`, cells })),
    joint,
    dice: preamble.dice,
  };
  const { drafts: numbered, otherLines } = parseGridTables(grid);
  // Under more than a title, the first wide row is more likely an item of a list that has a comma in it.
  const drafts = numbered.length === 0 && topIndex <= 1 ? parseUnnumberedGrid(grid) : numbered;
  return {
    drafts: drafts.map((draft) => ({
      ...draft,
      title: draft.title ?? preamble.title?.replace(/:$/, ''),
      sections: compact([preamble.note]),
      note: preamble.note,
      dice: draft.dice ?? preamble.dice,
      rows: draft.rows.map(splitRowTitle),
    })),
    otherLines: [...otherLines, ...rows.slice(0, bodyIndex).map(({ number }) => number)],
  };
}

/** Parses the tables in CSV text, detecting the delimiter, the header rows and any titles above them. */
export function parseCsvTables(text: string): LineReading {
  const { rows: all, delimiter } = parseCsv(
    // Typed by hand, a quoted cell often has a space before it.
    text.replace(/^([^",\n]*,) +"/gm, '$1"'),
    (some) => some.filter(hasRange).length + some.filter(({ cells }) => cells.length > 1).length / 100,
  );
  const rows = all
    .filter(({ cells }) => !/^(?:sep=|```\w*$)/i.test(cells[0] ?? ''))
    .map((row) => ({ ...row, cells: row.cells.map(toPlainText) }));
  const stacked = splitStackedTables(rows);
  const readings = stacked.map((section) =>
    readEach('table', [section], () => parseSection(section, delimiter === ',' ? ',' : ';')),
  );
  const sections = readings.map(
    ({ used }, index) => used[0] ?? { drafts: [], otherLines: stacked[index]?.map(({ number }) => number) ?? [] },
  );
  const drafts = sections.flatMap((section) => section.drafts);
  return {
    // Stacked tables without titles are told apart by the headings of their text.
    used:
      sections.length > 1 ? drafts.map((draft) => ({ ...draft, title: draft.title ?? draft.wordsHeading })) : drafts,
    leftOut: readings.flatMap(({ leftOut }) => leftOut),
    unit: 'row',
    source: rows.map(({ number, cells }) => ({ line: number, text: compact(cells).join(', ') })),
    otherLines: sections.flatMap((section) => section.otherLines),
  };
}
