// Imports tables from text pasted from a book.

import { quoteValue, refuse, withErrorPrefix } from '../../../engine/util/refusal.js';
import { compact, formatList, truncateList } from '../../../engine/util/text.js';
import { readEach } from '../../report.js';
import { COLUMN_HEADINGS, parseHeadingDice, parsePreamble } from '../dice.js';
import type { DraftRow, Range, TableDraft } from '../draft.js';
import { areContiguous } from '../grids/grid.js';
import { findNumberedLines, findRowStarts, isNumberedTable, type NumberedLine } from '../numbered-lines.js';
import { areConsecutive, isSingleNumber, parseLeadingRange } from '../ranges.js';
import { type LineReading, listLineNumbers, toSourceLines } from '../unused-lines.js';
import { parsePlainLists } from './plain-list.js';

/** The number of lines of a short table that may start with a number that is no range. */
const MAX_DISORDERED_LINES = 8;

/**
 * Throws if the text was copied across a two-column page, which puts the second half of the table inside the first
 * half's rows.
 */
function rejectTwoColumnPaste(rows: readonly DraftRow[]): void {
  // A bare number is too common in text to count, unless three rows in turn have one.
  const findLaterRow = ({ text = '' }: DraftRow, pattern: RegExp) =>
    parseLeadingRange(pattern.exec(text)?.[0] ?? '')?.range;
  const bare = rows.slice(0, 3).flatMap((row) => findLaterRow(row, /(?<=\s)\d+\s.*/) ?? []);
  const [first, second] =
    bare.length === 3 && areContiguous(bare)
      ? bare
      : rows.slice(0, 2).map((row) => findLaterRow(row, /(?<=\s)\d+(?:[-–]\d+[.)]?|[.)])\s.*/));
  const last = rows.at(-1);
  if (first && second && last && areConsecutive(last, first) && areConsecutive(first, second)) {
    refuse('each line has two rows, probably from a page with two columns. Paste the columns one under the other.');
  }
}

/**
 * Splits a row that runs on into the next ones, as in `1. Ash 2. Elm 3. Oak`, up to the row that follows it. The row
 * stays whole unless at least two further numbers are found.
 */
function splitRunOnRow(row: DraftRow & { text: string }, next: Range | undefined): DraftRow[] {
  const rows: DraftRow[] = [];
  let { low, high, text } = row;
  while (high !== null && high + 1 < (next?.low ?? Infinity)) {
    const marker = new RegExp(String.raw`[,;]?\s${high + 1}[.)]\s`).exec(text);
    if (!marker) break;
    rows.push({ low, high, text: text.slice(0, marker.index) });
    [low, high, text] = [high + 1, high + 1, text.slice(marker.index + marker[0].length)];
  }
  // One marker is more likely the end of a sentence.
  return rows.length > 1 ? [...rows, { low, high, text }] : [row];
}

/**
 * Returns the index of the line after a table. A blank line ends its last row, unless other rows have paragraphs too.
 */
function findTableEnd(lines: readonly string[], rows: readonly NumberedLine[]): number {
  const findSecondParagraph = ({ line, text }: NumberedLine, index: number) => {
    const body = [text, ...lines.slice(line + 1, rows[index + 1]?.line)];
    const first = body.findIndex(Boolean);
    const at = body.findIndex((each, place) => place > first && each && !body[place - 1] && !/^\p{Ll}/u.test(each));
    return at < 0 ? [] : line + at;
  };
  const [start] = rows.flatMap(findSecondParagraph);
  return start !== undefined && start > (rows.at(-1)?.line ?? 0) ? start : lines.length;
}

/**
 * Parses numbered lines as one table. Other lines, including those numbered out of order, are joined to the row above,
 * or form the title and note if they come first. Throws for text pasted across two columns. `firstLine` is the line
 * number of `lines[0]`.
 */
export function parseNumberedLines(lines: readonly string[], firstLine: number): TableDraft {
  const starts = findNumberedLines(lines, firstLine);
  const rowStarts = findRowStarts(starts);
  const [isRow, end] = [new Set(rowStarts), findTableEnd(lines, rowStarts)];
  const warnings: string[] = [];
  const pageNumbers = new Set<number>();
  for (const start of starts.filter((each) => !isRow.has(each) && each.line < end)) {
    const isBelowRow = start.line > (rowStarts[0]?.line ?? Infinity);
    if (start.text === '' && isSingleNumber(start) && isBelowRow) pageNumbers.add(start.line);
    else
      warnings.push(
        `line ${start.line + firstLine}: ${quoteValue(lines[start.line])} starts with a number that is out of order, so it is read as ${isBelowRow ? 'part of the row above' : 'a title'}.`,
      );
  }
  if (warnings.length > Math.max(MAX_DISORDERED_LINES, rowStarts.length / 2))
    refuse(
      `line ${(starts[0]?.line ?? 0) + firstLine}: its numbers are out of order, as they are when a page with two columns is copied. Put the rows in order.`,
    );
  const joined: string[] = [];
  const preamble = compact(lines.slice(0, rowStarts[0]?.line));
  // A book repeats the column headings on each page.
  const headings = new Set(preamble.filter((line) => COLUMN_HEADINGS.test(line)));
  const rows = rowStarts.map(({ low, high, line, text: first }, index) => {
    const wrapped = lines
      .slice(line + 1, rowStarts[index + 1]?.line ?? end)
      .filter((text, at) => !headings.has(text) && !pageNumbers.has(line + 1 + at));
    const parts = compact([first, ...wrapped]);
    if (parts.length > 1) joined.push(String(index + 1));
    return { low, high, text: parts.join(' ') };
  });
  withErrorPrefix(`line ${(rowStarts[0]?.line ?? 0) + firstLine}`, () => rejectTwoColumnPaste(rows));
  if (joined.length > 0)
    warnings.push(
      `lines without a range are joined to the row above them, in ${joined.length > 1 ? 'rows' : 'row'} ${formatList(truncateList(joined, 10))}.`,
    );
  return {
    ...parsePreamble(preamble),
    rows: rows.flatMap((row, index) => splitRunOnRow(row, rows[index + 1])),
    leftOut: [
      ...Array.from(pageNumbers, (line) => ({ kind: 'page number', name: `line ${line + firstLine}` })),
      ...lines
        .slice(end)
        .flatMap((text, at) =>
          text
            ? { kind: 'line', reason: 'after a table', name: `line ${end + at + firstLine}: ${quoteValue(text)}` }
            : [],
        ),
    ],
    warnings,
  };
}

/**
 * Returns the index of the line at which each table starts. A new table starts where the numbering restarts after a
 * blank line and an optional title, or right after a title that names dice or ends in a colon.
 */
function findTableStarts(lines: readonly string[]): number[] {
  const numbered = findNumberedLines(lines, 1);
  const later = numbered.flatMap(({ low, line }, index) => {
    const [before, after] = [numbered[index - 1], numbered[index + 1]];
    // Wrapped text can start with a range, but seldom after a blank line.
    const isSetApart = low !== numbered[index]?.high && lines.slice(before?.line ?? line, line).includes('');
    if (
      !before ||
      !after ||
      (low ?? 1) > Math.min(3, (before.high ?? Infinity) - 1) ||
      !areConsecutive(numbered[index] ?? before, after) ||
      (areConsecutive(before, after) && !isSetApart)
    )
      return [];
    const blank = lines.slice(before.line, line).indexOf('');
    if (blank >= 0) return before.line + blank;
    if (line - 1 > before.line && COLUMN_HEADINGS.test(lines[line - 1] ?? '')) {
      const hasTitle = line - 2 > before.line && /^\p{Lu}.*[^.!?]$/u.test(lines[line - 2] ?? '');
      return line - (hasTitle ? 2 : 1);
    }
    const title = lines.slice(before.line + 1, line).findIndex((text) => text.endsWith(':') || parseHeadingDice(text));
    return title < 0 ? [] : before.line + 1 + title;
  });
  return [0, ...later];
}

/** Parses plain text as one or more numbered tables, or else as lists. */
export function parseTextTables(text: string): LineReading {
  const source = toSourceLines(text);
  const lines = source.map((each) => each.text);
  if (!isNumberedTable(lines)) {
    const { drafts, titleLines } = parsePlainLists(source);
    return { used: drafts, leftOut: [], unit: 'line', source, otherLines: titleLines };
  }
  const starts = findTableStarts(lines);
  const tables = readEach('table', [...starts.entries()], ([index, start]) => {
    const draft = parseNumberedLines(lines.slice(start, starts[index + 1]), start + 1);
    // Above the first of several tables, the file's own title comes before the table's.
    const hasFileTitle =
      index === 0 && starts.length > 1 && /^[^.:]{1,40}:?$/.test(draft.note ?? '') && !parseHeadingDice(draft.note);
    return hasFileTitle ? { ...draft, title: draft.note, note: draft.title } : draft;
  });
  // A line that starts no row is joined to the row above it, or is part of the title.
  return { ...tables, unit: 'line', source, otherLines: listLineNumbers(1, lines.length) };
}
