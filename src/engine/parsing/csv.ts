// Parses CSV files as spreadsheets save them.

import Papa from 'papaparse';
import { checkLimit, LIMITS } from '../util/limits.js';
import { quoteValue, refuse, withErrorPrefix } from '../util/refusal.js';

export interface CsvRow {
  /** The row's number in a spreadsheet, starting at 1. */
  readonly number: number;
  readonly cells: readonly string[];
}

const DELIMITERS = [',', ';', '\t', '|'];
/** The number of rows that are examined to find the header and the delimiter. */
const PREVIEW_ROWS = 50;

/**
 * Parses up to `maxRows` rows with one delimiter. Cells are trimmed and blank rows are dropped, but `count` includes
 * them.
 */
function parseRows(text: string, delimiter: string, maxRows: number) {
  const parse = (fastMode?: boolean) =>
    Papa.parse<string[]>(text, { delimiter, newline: '\n', preview: maxRows, fastMode });
  const quoting = parse();
  // Tab- and pipe-separated files seldom quote cells, so a stray quotation mark in them is treated as text.
  const { data, errors } = quoting.errors.length > 0 && '\t|'.includes(delimiter) ? parse(true) : quoting;
  const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), errors, count: data.length };
}

/**
 * Parses CSV with the delimiter (comma, semicolon, tab or pipe) whose first rows get the highest `score`, trimming
 * cells and dropping blank rows. Throws a Refusal for bad quoting or too many rows.
 */
export function parseCsv(
  text: string,
  score: (rows: readonly CsvRow[]) => number,
): { rows: CsvRow[]; delimiter: string } {
  const scores = DELIMITERS.map((each) => score(parseRows(text.slice(0, 100_000), each, PREVIEW_ROWS).rows));
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
  const { rows, errors, count } = parseRows(text, delimiter, LIMITS.csvRows.most + PREVIEW_ROWS);
  checkLimit(LIMITS.csvRows, count < LIMITS.csvRows.most + PREVIEW_ROWS ? rows.length - 1 : count);
  const [error] = errors;
  if (error) refuse(`row ${(error.row ?? 0) + 1}: a quotation mark is out of place, or is never closed.`);
  return { rows, delimiter };
}

const MONTH =
  '(?:jan|feb|f[eé]v|m[aä]r|mrz|a[pbv]r|ma[yi]|ju[nli]|aug|ao[uû]|ago|se[pt]|o[ck]t|nov|d[eéi][cz]|ene)\\p{L}{0,6}\\.?';
const DATE = new RegExp(
  `^(?:\\d{1,2}\\.?[- /]${MONTH}(?:[- /]\\d+)?|${MONTH}[- /]\\d{1,4}|\\d{1,4}([-/.])\\d{1,2}\\1\\d{1,4}(?:[ T][\\d:]+)?|\\d+月\\d+日)$`,
  'iu',
);

/** Throws a Refusal if a cell looks like a date, since spreadsheets turn text such as 1-7 into one. */
export function rejectDateCell(cell: string): void {
  if (DATE.test(cell)) {
    refuse(
      `${quoteValue(cell)} is a date. A spreadsheet turns such text as 1-7 or 1/4 into one: format the column as text, and type it again.`,
    );
  }
}

/** Headings of comment columns, which are ignored without a warning. */
const COMMENT_HEADING = /^(?:note|remark|comment)s?$/i;

/**
 * Converts a decimal comma with one or two digits after it to a point, for semicolon-separated files. Throws a Refusal
 * for a value such as 1.234, where the point may separate thousands.
 */
function normalizeDecimalComma(cell: string): string {
  if (/^-?[1-9]\d{0,2}\.\d{3}$/.test(cell))
    refuse(`${quoteValue(cell)} may be a fraction or thousands. Write it as ${cell}0, or as ${cell.replace('.', '')}.`);
  return cell.replace(/^(-?\d+),(\d\d?)$/, '$1.$2');
}

/** A data row of a CSV file that has a header. */
export interface CsvRecord {
  readonly number: number;
  /**
   * Returns the non-empty cells by column. A bad cell throws only here, so that a caller can report all bad rows at
   * once.
   */
  cells(): ReadonlyMap<string, string>;
}

/** Tells `parseCsvWithHeader` how to map a file's headings to column names. */
export interface CsvColumnMapping {
  readonly known: readonly string[];
  /** Returns the known column that a heading refers to, if any. */
  columnFor(heading: string): string | undefined;
  /**
   * Handles any other heading: returns a column name, returns undefined to ignore it, or throws. `unused` lists the
   * known columns that the file lacks.
   */
  otherColumn(heading: string, cells: readonly string[], unused: readonly string[]): string | undefined;
  /** Is told of each heading that repeats an earlier column, which is then ignored. Without it, the file is refused. */
  onRepeat?(heading: string): void;
  /** Sees all rows before the header is looked for, and may throw. */
  checkLayout?(rows: readonly CsvRow[]): void;
}

/**
 * Returns the rows below a CSV file's header, which is the early row with the most known headings; comment columns and
 * rows are dropped. Throws a Refusal if there is no header, a column is repeated, or no row follows.
 */
export function parseCsvWithHeader(text: string, mapping: CsvColumnMapping): CsvRecord[] {
  const { known, columnFor, otherColumn, onRepeat, checkLayout } = mapping;
  const countKnownHeadings = ({ cells }: CsvRow) => cells.slice(0, LIMITS.columns.most).filter(columnFor).length;
  const bestHeaderScore = (rows: readonly CsvRow[]) =>
    Math.max(0, ...rows.slice(0, PREVIEW_ROWS).map(countKnownHeadings));
  const { rows, delimiter } = parseCsv(text, bestHeaderScore);
  checkLayout?.(rows);
  const headerScore = bestHeaderScore(rows);
  const headerIndex = rows.findIndex((row) => countKnownHeadings(row) === headerScore);
  const header = rows[headerIndex];
  if (!header || headerScore === 0)
    refuse(`no header row has a column that wyrd can use. The columns can be ${known.join(', ')}.`);
  checkLimit(LIMITS.columns, header.cells.length);
  const body = rows.slice(headerIndex + 1);
  const unused = known.filter((column) => !header.cells.map(columnFor).includes(column));
  const named = header.cells.map((heading, index) => {
    if (heading === '' || COMMENT_HEADING.test(heading)) return undefined;
    const other = () =>
      otherColumn(
        heading,
        body.map(({ cells }) => cells[index] ?? ''),
        unused,
      );
    return columnFor(heading) ?? withErrorPrefix(`row ${header.number}`, other);
  });
  const columns = named.map((column, index) => {
    if (!column || named.indexOf(column) === index) return column;
    if (!onRepeat) refuse(`row ${header.number}: the column ${column} appears twice.`);
    onRepeat(header.cells[index] ?? column);
    return undefined;
  });
  if (body.length === 0) refuse('there are no rows under the header.');

  // Data frames are saved with their row numbers in a first column that has no heading.
  const hasIndex = header.cells[0] === '' && body.every(({ cells }, row) => cells[0] === String(row));
  const shouldRead = (cell: string, index: number) =>
    cell !== '' && !(hasIndex && index === 0) && (columns[index] !== undefined || !header.cells[index]);
  /** Maps a row's non-empty cells to their columns. Throws a Refusal for stray cells, dates and rows of totals. */
  function mapCellsToColumns(cells: readonly string[]): Map<string, string> {
    const filled = cells.flatMap((cell, index) => {
      if (!shouldRead(cell, index)) return [];
      const column =
        columns[index] ??
        refuse(
          `${quoteValue(cell)} is in a column with no heading. Text that contains the delimiter must be in quotation marks.`,
        );
      if (column === 'name') return [[column, cell] as const];
      rejectDateCell(cell);
      return [[column, delimiter === ';' ? normalizeDecimalComma(cell) : cell] as const];
    });
    const row = new Map(filled);
    if (/^(?:(?:grand |sub)?totals?|sum|average):?$/i.test(row.get('name') ?? ''))
      refuse(`${quoteValue(row.get('name'))} looks like a row of totals. Remove it, or give it another name.`);
    return row;
  }
  const isCommentRow = ({ cells }: CsvRow) =>
    cells.every((cell, index) => cell === '' || COMMENT_HEADING.test(header.cells[index] ?? ''));
  return body
    .filter((row) => !isCommentRow(row))
    .map(({ number, cells }) => ({ number, cells: () => mapCellsToColumns(cells) }));
}
