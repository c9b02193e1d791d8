// Parses ranges of dice totals as books print them.

import { normalizeDashes } from '../../engine/parsing/values.js';
import type { Range } from './draft.js';

const NUMBER = String.raw`[+-]?\d{1,9}(?:,000)?`;
const RANGE = new RegExp(
  String.raw`^(?:(?<sign>up to|[≤≥]|[<>]=?)\s*)?(?<first>${NUMBER})(?:\s*(?<dash>-+>?|to|bis|à|\.\.|~)\s*(?<second>${NUMBER})` +
    String.raw`|\s*(?<upward>\+|(?:or|and) (?:more|higher|over|above|up|greater|better))` +
    String.raw`|(?<downward>-(?=\s|$)|\s+(?:or|and) (?:less|lower|under|below|fewer)))?`,
  'i',
);

/** Parses an integer that may have a thousands comma. */
const parseRangeNumber = (digits: string) => Number(digits.replace(',', ''));

/** Parses a range's upper bound, where zeros mean the die's highest face: 00 on a d100, or 0 on a d10. */
const parseUpperBound = (digits: string, low = 1) =>
  /^0+$/.test(digits) ? 10 ** Math.max(digits.length, String(low - 1).length) : parseRangeNumber(digits);

/**
 * Parses a range at the start of a line, and returns it with the rest of the line. Accepts forms such as `01–07`,
 * `91-00`, `75+`, `6-`, `5 or less` and `-4 to -2`.
 */
export function parseLeadingRange(line: string): { range: Range; rest: string } | undefined {
  const match = RANGE.exec(normalizeDashes(line));
  if (!match) return undefined;
  const { sign = '', first = '', dash, second, upward, downward } = match.groups ?? {};
  const rest = line.slice(match[0].length);
  if (second !== undefined) {
    const low = parseRangeNumber(first);
    // Between negative numbers, the second of two hyphens is a minus.
    const high =
      low > 0 ? parseUpperBound(second, low) : parseRangeNumber(second) * (low < 0 && dash === '--' ? -1 : 1);
    return { range: low < 0 && high < low ? { low: high, high: low } : { low, high }, rest };
  }
  const value =
    (first.length > 1 ? parseUpperBound(first) : parseRangeNumber(first)) + (sign === '>' ? 1 : sign === '<' ? -1 : 0);
  const [below, above] = [downward || /^[u≤<]/i.test(sign), upward || /^[≥>]/.test(sign)];
  return { range: { low: below ? null : value, high: above ? null : value }, rest };
}

export const isSingleNumber = ({ low, high }: Range): boolean => low === high;

/** Whether any row covers more than one total. */
export const hasWideRange = (rows: readonly Range[]): boolean => !rows.every(isSingleNumber);

/** Orders ranges by their first total. One that is open below comes first. */
export const compareRanges = (a: Range, b: Range): number => (a.low ?? -Infinity) - (b.low ?? -Infinity);

/** Whether `after` starts right after `before` ends, as 4-6 does after 1-3. */
export const areConsecutive = (before: Range, after: Range): boolean =>
  before.high !== null && after.low === before.high + 1;

/**
 * Parses a cell that contains only ranges, or returns []. Consecutive ranges merge: `3, 4` is one, and `1, 3` is two.
 */
export function parseCellRanges(cell: string): Range[] {
  const ranges: Range[] = [];
  for (const part of cell.split(/(?:,(?!000)|[/&]| (?:or|and)(?= \d))\s*/, 100)) {
    const found = parseLeadingRange(part.trim());
    if (!found || !/^(?:[.:)%]|\.0)?$/.test(found.rest)) return [];
    const last = ranges.at(-1);
    if (last && areConsecutive(last, found.range)) ranges.splice(-1, 1, { low: last.low, high: found.range.high });
    else ranges.push(found.range);
  }
  return ranges;
}

/** Reads rows such as 1-1 to 6-6 as the digits of two dice. They are not ranges if some of them run backward. */
export function joinDigitPairs<Row extends Range>(rows: readonly Row[]): readonly Row[] {
  const isDigit = (end: number | null) => end !== null && end >= 1 && end <= 9;
  const backward = rows.filter(({ low, high }) => (low ?? 0) > (high ?? 0));
  if (backward.length * 5 < rows.length || !rows.every(({ low, high }) => isDigit(low) && isDigit(high))) return rows;
  return rows.map((row) => ({ ...row, low: Number(`${row.low}${row.high}`), high: Number(`${row.low}${row.high}`) }));
}

/**
 * Renumbers the rows that are printed as zeros. After 9 or 99, 0 is the die's highest face. Before 1 to 9, 00 is a face
 * 0.
 */
export const fixZeroFaces = <Row extends Range>(rows: readonly Row[]): Row[] =>
  rows.map((row, index) => {
    if (index === 0 && row.low === 100 && rows[1]?.low === 1 && rows.at(-1)?.high === 9)
      return { ...row, low: 0, high: 0 };
    const top = (rows[index - 1]?.high ?? 0) + 1;
    return row.high === 0 && /^10+$/.test(String(top)) ? { ...row, low: top, high: top } : row;
  });
