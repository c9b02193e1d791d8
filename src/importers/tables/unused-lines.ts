// Finds the lines of a file that no table used, so that a reader cannot drop one silently.

import { quoteValue } from '../../engine/util/refusal.js';
import type { Omission, Reading } from '../report.js';
import type { TableDraft } from './draft.js';

/** A line of a file, or a row of a spreadsheet. */
export interface SourceLine {
  /** Its number, starting at 1. */
  readonly line: number;
  readonly text: string;
}

/** The tables that a reader found in some lines. Each row of a table says which line it came from. */
export interface LineReading extends Reading<TableDraft> {
  /** What the file's lines are called in messages. */
  readonly unit: 'line' | 'row';
  /** Every line that was read. */
  readonly source: readonly SourceLine[];
  /** The lines accounted for in another way: titles, notes, headers, wrapped text, and what is in `leftOut`. */
  readonly otherLines: readonly number[];
}

/** Splits a text into numbered lines, and trims them. */
export const toSourceLines = (text: string): SourceLine[] =>
  text.split('\n').map((line, index) => ({ line: index + 1, text: line.trim() }));

/** Lists the numbers of `count` lines, starting at `first`. */
export const listLineNumbers = (first: number, count: number): number[] =>
  Array.from({ length: count }, (_, index) => first + index);

/** Returns the numbers of the lines that some tables' rows came from, with any others that were used. */
export const collectUsedLines = (
  drafts: readonly TableDraft[],
  otherLines: readonly number[],
): Set<number | undefined> => new Set([...otherLines, ...drafts.flatMap(({ rows }) => rows.map(({ line }) => line))]);

/** Returns the lines that have words, and that the reader did not account for. */
export function findUnusedLines({ used, source, otherLines }: LineReading): SourceLine[] {
  const accounted = collectUsedLines(used, otherLines);
  return source.filter(({ line, text }) => !accounted.has(line) && /[\p{L}\p{N}]/u.test(text));
}

/** Adds every unused line to what is left out. */
export function addUnusedLines(reading: LineReading): Reading<TableDraft> {
  const { used, leftOut, unit } = reading;
  const unused = findUnusedLines(reading).map(
    ({ line, text }): Omission => ({
      kind: unit,
      name: `${unit} ${line}: ${quoteValue(text)}`,
      // On a page, these would be lost among the lines of prose.
      ...(unit === 'line' && /^\||^<t[dr]\b/i.test(text) && { reason: 'of a table', isMajor: true }),
    }),
  );
  return { used, leftOut: [...leftOut, ...unused] };
}
