import { plainMinus } from '../engine/read.js';

export interface Range {
  readonly low: number | null;
  readonly high: number | null;
}

export interface DraftRow extends Range {
  readonly title?: string;
  readonly text: string;
}

/** A table as it was found in another format, with whatever the GM should look over. */
export interface Draft {
  /** The lines above the rows: a title, a note, perhaps the dice. */
  readonly above: readonly string[];
  readonly dice?: string;
  readonly rows: readonly DraftRow[];
  readonly warnings: readonly string[];
}

const SPAN =
  /^(?:(up to|≤|<=)\s*)?(-?\d{1,9})(?:\s*(?:-+|to|\.\.)\s*(\d{1,9}|(?<=to\s)-\d{1,9})|\s*(\+|(?:or|and) (?:more|higher|over|above|up))|\s+((?:or|and) (?:less|lower|under|below)))?/i;

/** Reads a range from the start of a line, as books print it: `01–07`, `91-00`, `00`, `75+`, `5 or less`. */
export function leadingSpan(line: string): { span: Range; rest: string } | undefined {
  const match = SPAN.exec(plainMinus(line));
  if (!match) return undefined;
  const [whole, upTo, first = '', second, upward, downward] = match;
  // The last face of a d100 is printed as 00, and that of a d10 as 0.
  const top = (digits: string) => (/^0+$/.test(digits) ? 10 ** digits.length : Number(digits));
  const low = second === undefined && first.length > 1 ? top(first) : Number(first);
  const high = second === undefined ? low : low > 0 ? top(second) : Number(second);
  return { span: { low: upTo || downward ? null : low, high: upward ? null : high }, rest: line.slice(whole.length) };
}

export function spanOf(cell: string): Range | undefined {
  const found = leadingSpan(cell);
  return found && /^\.?$/.test(found.rest) ? found.span : undefined;
}
