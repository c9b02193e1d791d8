// Text pasted out of a book.
import { quoted, refuse, within } from '../engine/refusal.js';
import { refuseDate } from '../reading/csv.js';
import { type Draft, type DraftRow, leadingSpan, type Range } from './draft.js';

interface Numbered extends Range {
  readonly line: number;
  readonly text: string;
}

const follows = (before: Range, after: Range) => before.high !== null && after.low === before.high + 1;
const isLone = ({ low, high }: Range) => low === high;

/** A line that starts with a number may be a row, or the wrapped end of the row above, or a title. */
function isRow(line: Numbered, before: Range | undefined, later: readonly Numbered[]): boolean {
  const [next] = later;
  if (!before) return !isLone(line) || !next || (next.low ?? -Infinity) > (line.low ?? 0) || follows(next, line);
  const heir = later.find((each) => follows(before, each) || follows(line, each));
  if (follows(before, line)) return !(isLone(line) && next && follows(before, next) && !isLone(next));
  if (heir) return follows(line, heir) && !(follows(before, heir) && isLone(line));
  if (!isLone(line) || follows(line, before)) return true;
  return next !== undefined && (line.low ?? 0) > (before.high ?? Infinity);
}

function numbered(text: string, line: number): Numbered[] {
  within(`line ${line + 1}`, () => refuseDate(text.split(/[\s,;]/)[0] ?? ''));
  const found = leadingSpan(text);
  const words = found && /^(?:[.:)]?(?:\s+[-–—|:](?=\s))?\s+|[.:)]?$|[:)])(.*)/s.exec(found.rest);
  return found && words ? [{ ...found.span, line, text: words[1]?.trim() ?? '' }] : [];
}

/** Text copied across a page of two columns has the second half of the table inside the rows of the first. */
function refuseColumns(rows: readonly DraftRow[]): void {
  const [first, second] = rows.map(({ text }) => leadingSpan(/(?<=\s)\d+[-–]\d+\s.*/.exec(text)?.[0] ?? '')?.span);
  const last = rows.at(-1);
  if (first && second && last && follows(last, first) && follows(first, second)) {
    refuse('each line holds two rows, as from a page in two columns. Paste the columns one under the other.');
  }
}

export function fromText(text: string): Draft {
  const lines = text.split('\n').map((line) => line.trim());
  const starts = lines.flatMap(numbered);
  const rowStarts: Numbered[] = [];
  const warnings: string[] = [];
  for (const [index, start] of starts.entries()) {
    if (isRow(start, rowStarts.at(-1), starts.slice(index + 1, index + 6))) rowStarts.push(start);
    else
      warnings.push(
        `line ${start.line + 1}: ${quoted(lines[start.line])} starts with a number that is out of order, so it is read as ${rowStarts.length > 0 ? 'part of the row above' : 'a title'}.`,
      );
  }
  const rows = rowStarts.map(({ low, high, line, text: first }, index) => {
    const wrapped = lines.slice(line + 1, rowStarts[index + 1]?.line);
    return { low, high, text: [first, ...wrapped].filter(Boolean).join(' ') };
  });
  refuseColumns(rows);
  return { above: lines.slice(0, rowStarts[0]?.line).filter(Boolean), rows, warnings };
}
