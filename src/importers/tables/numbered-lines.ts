// Finds the lines of a text that start with a range, and tells those that start rows from wrapped text and titles.

import { rejectDateCell } from '../../engine/parsing/csv.js';
import { withErrorPrefix } from '../../engine/util/refusal.js';
import { compact } from '../../engine/util/text.js';
import type { Range } from './draft.js';
import { areConsecutive, hasWideRange, isSingleNumber, parseLeadingRange } from './ranges.js';

/** A line that starts with a number or a range. `line` is its index, and `text` is what follows the range. */
export interface NumberedLine extends Range {
  readonly line: number;
  readonly text: string;
}

/**
 * Whether a numbered line starts a new row, judging by the previous row and the next numbered lines. Otherwise it is a
 * title, or wrapped text from the row above.
 */
function startsNewRow(line: NumberedLine, before: Range | undefined, later: readonly NumberedLine[]): boolean {
  const [next] = later;
  if (!before)
    return !isSingleNumber(line) || !next || (next.low ?? -Infinity) > (line.low ?? 0) || areConsecutive(next, line);
  const successor = later.find((each) => areConsecutive(before, each) || areConsecutive(line, each));
  if (areConsecutive(before, line))
    return !(isSingleNumber(line) && next && areConsecutive(before, next) && !isSingleNumber(next));
  if (successor) return areConsecutive(line, successor) && !(areConsecutive(before, successor) && isSingleNumber(line));
  if (!isSingleNumber(line) || areConsecutive(line, before)) return true;
  return next !== undefined && (line.low ?? 0) > (before.high ?? Infinity);
}

/** Picks the numbered lines that start rows: those that are in order, and any other that exactly fills a gap. */
export function findRowStarts(lines: readonly NumberedLine[]): NumberedLine[] {
  const ordered: NumberedLine[] = [];
  for (const [index, line] of lines.entries())
    if (startsNewRow(line, ordered.at(-1), lines.slice(index + 1, index + 6))) ordered.push(line);
  const gaps = new Set(
    ordered.slice(1).map(({ low }, index) => `${(ordered[index]?.high ?? 0) + 1} ${(low ?? 0) - 1}`),
  );
  const isOrdered = new Set(ordered);
  // Where every range has a line of its own, the number after the last row's is no page number.
  const areBare = lines.every(({ text }) => text === '');
  return lines.filter(
    (line, index) =>
      isOrdered.has(line) ||
      (areBare
        ? areConsecutive(lines[index - 1] ?? line, line)
        : line.text !== '' && gaps.delete(`${line.low} ${line.high}`)),
  );
}

/** Rewrites consecutive totals at the start of a line, such as `3, 4` or `1-2-3`, as a range. */
function joinListedTotals(text: string): string {
  return text.replace(/^\d+(?:(?:, ?| or |-)\d+){1,20}(?=[.:)]?\s)/, (listed) => {
    const totals = listed.split(/\D+/).map(Number);
    const [first = 0] = totals;
    return totals.every((total, index) => total === first + index) ? `${first}-${totals.at(-1)}` : listed;
  });
}

/**
 * Finds the lines that start with a number or a range, and throws if one starts with a range that a spreadsheet turned
 * into a date. `firstLine` is the line number of `lines[0]`, for messages.
 */
export function findNumberedLines(lines: readonly string[], firstLine: number): NumberedLine[] {
  const all = lines
    .map((text) => joinListedTotals(text.replace(/^d(?=\d+\.\s)/i, '')))
    .flatMap((text, line) => {
      withErrorPrefix(`line ${line + firstLine}`, () => rejectDateCell(text.split(/[\s,;]/)[0] ?? ''));
      const found = parseLeadingRange(text);
      const words = found && /^(?:[.:)]?(?:\s+[-–—|:=](?=\s))?\s+|[.:)]?$|[:)]|\.(?=\p{L}))(.*)/su.exec(found.rest);
      return found && words ? [{ ...found.range, line, text: words[1]?.trim() ?? '' }] : [];
    });
  // Where ranges have lines of their own, a number in front of some words is a quantity.
  const bare = all.filter(({ text }) => text === '');
  const starts = bare.length * 2 >= all.length && hasWideRange(bare) ? bare : all;
  const [first, second] = starts;
  // Before 01, 00 is the lowest face.
  if (first && second?.low === 1 && /^00\b/.test(lines[first.line] ?? '')) starts[0] = { ...first, low: 0, high: 0 };
  // A single `6-` means 6 or less. If several lines have that form, the hyphen is punctuation.
  return starts.filter(({ low }) => low === null).length > 1
    ? starts.map((row) => ({ ...row, low: row.low ?? row.high }))
    : starts;
}

/**
 * Whether the lines are a numbered table rather than a plain list. A list item may also start with a number ("3
 * crows"), so this weighs whether the numbers start at 1, are consecutive, are ranges and are on most lines.
 */
export function isNumberedTable(lines: readonly string[]): boolean {
  const starts = findNumberedLines(lines, 1);
  const [first, second] = starts;
  if (!first) return false;
  const hasConsecutive = starts.some((row, index) =>
    starts.slice(index + 1, index + 4).some((later) => areConsecutive(row, later) || areConsecutive(later, row)),
  );
  const isMostlyNumbered = starts.length * 2 > compact(lines).length;
  const hasRanges = starts.filter((row) => !isSingleNumber(row)).length * 2 > starts.length;
  const startsLow = (first.low ?? 1) <= 1;
  return second
    ? Number(hasConsecutive) + Number(isMostlyNumbered) + Number(hasRanges) + Number(startsLow) > 1
    : startsLow && (hasRanges || isMostlyNumbered);
}
