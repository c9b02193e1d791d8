// CSV as spreadsheets save it.
import Papa from 'papaparse';
import { holdTo, LIMITS } from '../engine/limits.js';
import { didYouMean, quoted, refuse, within } from '../engine/refusal.js';

export interface CsvRow {
  /** As a spreadsheet numbers it. */
  readonly number: number;
  readonly cells: readonly string[];
}

const DELIMITERS = [',', ';', '\t'];
/** The rows in which to look for a header, and by which to pick the delimiter. */
const PREVIEW = 50;

function rowsOf(text: string, delimiter: string, preview: number) {
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', preview });
  const rows = data.map((cells, index) => ({ number: index + 1, cells: cells.map((cell) => cell.trim()) }));
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), errors, count: data.length };
}

/** A title or a comma in the text can mislead a count of delimiters, so the caller scores how well each one reads. */
export function parseCsv(
  text: string,
  score: (rows: readonly CsvRow[]) => number,
): { rows: CsvRow[]; delimiter: string } {
  const scores = DELIMITERS.map((each) => score(rowsOf(text.slice(0, 100_000), each, PREVIEW).rows));
  const delimiter = DELIMITERS[scores.indexOf(Math.max(...scores))] ?? ',';
  const { rows, errors, count } = rowsOf(text, delimiter, LIMITS.csvRows.most + PREVIEW);
  holdTo(LIMITS.csvRows, count < LIMITS.csvRows.most + PREVIEW ? rows.length - 1 : count);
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

export function refuseDate(cell: string): void {
  if (DATE.test(cell)) {
    refuse(
      `${quoted(cell)} is a date. A spreadsheet turns such text as 1-7 or 1/4 into one: format the column as text, and type it again.`,
    );
  }
}

/** A column under such a heading is for people to read. Any other unknown heading may be a slip, and is refused. */
const REMARKS = /^(?:note|remark|comment)s?$/i;

/** Semicolons part the cells where the comma is the decimal mark, and there a point may group thousands. */
function withDecimalPoint(cell: string): string {
  if (/^-?[1-9]\d{0,2}\.\d{3}$/.test(cell))
    refuse(`${quoted(cell)} may be a fraction or thousands. Write it as ${cell}0, or as ${cell.replace('.', '')}.`);
  return cell.replace(/^(-?\d+),(\d\d?)$/, '$1.$2');
}

export interface HeadedRow {
  readonly number: number;
  /** By column, without the empty ones. */
  readonly cells: ReadonlyMap<string, string>;
}

/**
 * Reads the rows under a header. `columnFor` gives the column that a heading means, if any. In `name`
 * anything goes; the other columns hold numbers and choices.
 */
export function parseHeadedCsv(
  text: string,
  known: readonly string[],
  columnFor: (heading: string) => string | undefined,
): HeadedRow[] {
  const hits = ({ cells }: CsvRow) => cells.filter(columnFor).length;
  const best = (rows: readonly CsvRow[]) => Math.max(0, ...rows.slice(0, PREVIEW).map(hits));
  const { rows, delimiter } = parseCsv(text, best);
  const most = best(rows);
  const at = rows.findIndex((row) => hits(row) === most);
  const header = rows[at];
  if (!header || most === 0) refuse(`no row is a header. The columns can be ${known.join(', ')}.`);

  const columns = header.cells.map((heading) => {
    if (heading === '' || REMARKS.test(heading)) return undefined;
    return (
      columnFor(heading) ??
      refuse(
        `row ${header.number}: ${quoted(heading)} is not a column.${didYouMean(heading, known)} They can be ${known.join(', ')}.`,
      )
    );
  });
  const twice = columns.find((column, index) => column && columns.includes(column, index + 1));
  if (twice) refuse(`row ${header.number}: the column ${twice} is there twice.`);
  if (at === rows.length - 1) refuse('there are no rows under the header.');

  return rows.slice(at + 1).flatMap(({ number, cells }) =>
    within(`row ${number}`, () => {
      const filled = cells.flatMap((cell, index) => {
        if (cell === '' || REMARKS.test(header.cells[index] ?? '')) return [];
        const column =
          columns[index] ??
          refuse(`${quoted(cell)} is under no heading. Text that holds the delimiter must be in quotation marks.`);
        if (column === 'name') return [[column, cell] as const];
        refuseDate(cell);
        return [[column, delimiter === ';' ? withDecimalPoint(cell) : cell] as const];
      });
      const row = new Map(filled);
      if (/^(?:(?:grand |sub)?totals?|sum|average):?$/i.test(row.get('name') ?? ''))
        refuse(`${quoted(row.get('name'))} looks like a row of totals. Take it out, or give it another name.`);
      return row.size > 0 ? { number, cells: row } : [];
    }),
  );
}
