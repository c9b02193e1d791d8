// Checks that what a reader found looks like a table, so that a shape that wyrd does not know is not imported as junk.

import { DiceExpression } from '../../engine/notation/expression.js';
import { LIMITS } from '../../engine/util/limits.js';
import { quoteValue, refuse, throwsRefusal } from '../../engine/util/refusal.js';
import { compact, formatList, pluralize, truncateList } from '../../engine/util/text.js';
import { fillsUsualDice } from './dice.js';
import { joinRowText, type TableDraft } from './draft.js';
import { isBlankOrDash, isRangeCell } from './grids/grid.js';
import { INLINE_ROLL } from './markup/inline-rolls.js';
import { hasWideRange, parseCellRanges } from './ranges.js';

/** Each matches a line that instructs a program, or draws a table. */
const DIRECTIVES = [
  /^\.\. [\w-]+::|^:[\w-]+:(?: |$)/, // reStructuredText
  /^\\[a-z]+|\\\\$|^& /i, // LaTeX
  /^(?:\{\||\|)|^\+[-=]{2}|^={2,}[^=]+={2,}$/, // wiki tables and drawn ones
  /^<\/?\w+[^<>]*>$|^<(?:script|button|div|input)\b|^\[\/?(?:table|t[rdh])\]/i, // XML and BBCode
  /^[a-z_$][\w.$[\]]* ?:?= ?\S|\);$|^(?:import|def|#include|const|var) \w/, // settings and source code
];

/** Matches a line of a table generator's script. In a row, the same words may well be a result. */
const SCRIPT_LINE = /^(?:table|set|roll|type|use|prompt|define|endtable): ?\S|^[:;]\w/i;

/** Matches markup inside a row's text that no reader made plain. */
const MARKUP =
  /\{[@%]|[@&]\w{1,30}\[|\[[@|]|\[\[|<\/[a-z]\w*>|<(?:br|hr|p|img)\b|&#?\w{2,8};|\S\|\S|\*\*\S|\]\(\S|\\[a-z]{2,20}\{|\\n|:\w{1,20}:`/i;

/** Matches what generators write for a value to fill in, other than braces: `[name]`, `<name>`, `#name#` or `$name`. */
const PLACEHOLDER = /\[(?!d\d)[a-z_][\w/.-]*\]|<[a-z_][\w/.-]*>|#[a-z_][\w.]*#|%[a-z_]\w*%|(?<!\w)\$[a-z_]{2}/i;

/** The length above which a line is more likely a paragraph than a result. */
export const PARAGRAPH_LENGTH = 200;

const isDirective = (text: string) => DIRECTIVES.some((pattern) => pattern.test(text));

/** Returns the first text that passes `test`, if more than `share` of them do. */
function findIfCommon(texts: readonly string[], share: number, test: (text: string, index: number) => boolean) {
  const found = texts.filter(test);
  return found.length > texts.length * share ? found[0] : undefined;
}

/** Throws a `Refusal` if many lines of a text file are markup or code, since the rest cannot be read without them. */
export function rejectMarkupLines(lines: readonly string[]): void {
  const directive = findIfCommon(compact(lines), 1 / 4, (line) => isDirective(line) || SCRIPT_LINE.test(line));
  if (directive)
    refuse(
      `it is markup or code of a kind that wyrd does not know, such as ${quoteValue(directive)}. Copy the rows into a text file, one on each line.`,
    );
}

/** Whether cells are the ranges of some die: they seldom repeat, and most follow on from another. */
function areDieRanges(cells: readonly string[]): boolean {
  const ranges = cells.flatMap(parseCellRanges);
  const nextTotals = new Set(ranges.map(({ high }) => (high ?? Number.NaN) + 1));
  return (
    cells.filter((cell) => isBlankOrDash(cell) || isRangeCell(cell)).length > cells.length * 0.9 &&
    hasWideRange(ranges) &&
    new Set(ranges.map(({ low }) => low)).size > ranges.length * 0.9 &&
    ranges.filter(({ low }) => low !== null && nextTotals.has(low)).length * 2 > ranges.length
  );
}

/** Lists a draft's columns of text, each with its heading and its cells. Cells without headings were joined as text. */
function listTextColumns({ rows }: TableDraft): { heading: string; cells: string[] }[] {
  const headings = new Set(rows.flatMap(({ cells }) => [...(cells?.keys() ?? [])]));
  if (headings.size === 0) {
    const parts = rows.map(({ text = '' }) => text.split(/[,;] /, LIMITS.columns.most));
    const [, ...later] = parts[0] ?? [];
    return later.map((_, index) => ({ heading: '', cells: parts.map((cells) => cells[index + 1] ?? '') }));
  }
  return Array.from(headings, (heading) => ({ heading, cells: rows.map(({ cells }) => cells?.get(heading) ?? '') }));
}

/** Says why a draft's columns were probably misread, if they were. */
function findColumnFault(draft: TableDraft): string | undefined {
  const columns = listTextColumns(draft);
  const isFigure = (text: string) => isBlankOrDash(text) || isRangeCell(text);
  const ofRanges = columns.filter(({ cells }) => areDieRanges(cells));
  if (ofRanges.length > 1 || ofRanges.some(({ heading }) => heading && isFigure(heading)))
    return 'it has several columns of ranges, and wyrd cannot tell which to roll on. Give each table its own column of ranges and of text.';
  return undefined;
}

/** Whether each row is one line of the file with one total, as in a plain list. */
const hasRowPerLine = ({ rows }: TableDraft) => rows.every(({ low, high, line }) => low === high && line !== undefined);

/** Says why a draft's rows are probably not results, if they are not. */
function findRowFault(draft: TableDraft): string | undefined {
  const { rows } = draft;
  const texts = rows.map(joinRowText);
  const directive = findIfCommon(texts, 1 / 2, isDirective);
  if (directive) return `its rows are markup or code, such as ${quoteValue(directive)}.`;
  if (rows.every((row, index) => !texts[index] && !row.links?.length)) return 'none of its rows has any text.';
  const runsOn = (text: string, index: number) =>
    /^.{50,}[\p{L},]$/u.test(text) &&
    /^\p{Ll}/u.test(texts[index + 1] ?? '') &&
    /[.!?]( |$)/.test(texts[index + 1] ?? '');
  const wrapped = hasRowPerLine(draft) && rows.length > 3 && findIfCommon(texts, 1 / 4, runsOn);
  return wrapped ? `its lines run on like prose, as ${quoteValue(wrapped)} does. Put each row on one line.` : undefined;
}

/**
 * Warns of rows that may be prose or headings, of markup that is still in them, and of ranges that are kept as text.
 */
function listDoubts(draft: TableDraft): string[] {
  const dropRolls = (text: string) =>
    text.replace(INLINE_ROLL, (roll, dice: string) => (throwsRefusal(() => new DiceExpression(dice)) ? roll : ''));
  const marked = draft.rows.flatMap((row, index) => {
    const text = dropRolls(joinRowText(row));
    const at = Math.max(text.search(MARKUP), text.search(PLACEHOLDER));
    return at < 0 ? [] : { number: String(index + 1), sample: text.slice(Math.max(0, at - 15), at + 25) };
  });
  const numbers = formatList(
    truncateList(
      marked.map(({ number }) => number),
      10,
    ),
  );
  const label = hasRowPerLine(draft) && draft.rows.map(joinRowText).find((text) => /^[^:]{1,40}:$/.test(text));
  const paragraph =
    hasRowPerLine(draft) &&
    !draft.dice &&
    !fillsUsualDice(draft.rows) &&
    findIfCommon(draft.rows.map(joinRowText), 1 / 2, (text) => text.length > PARAGRAPH_LENGTH);
  return compact([
    draft.isDoubtful && draft.list && 'it is a list that names no dice, so it may be only notes.',
    paragraph && 'its rows are paragraphs, and fit no usual die, so it may be only prose.',
    label && `${quoteValue(label)} is read as a row. If it is a title, put a blank line above it.`,
    marked[0] &&
      `markup such as ${quoteValue(marked[0].sample)} is kept as text, in ${pluralize(marked.length, 'row')}: ${numbers}.`,
    ...listTextColumns(draft).map(
      ({ heading, cells }) =>
        areDieRanges(cells) &&
        `the ranges ${heading ? `under ${quoteValue(heading)}` : 'in a later column'} are kept as text, and not rolled on.`,
    ),
  ]);
}

/** Returns a draft with a warning for anything doubtful in it. Throws a `Refusal` if it is probably not a table. */
export function checkPlausibility(draft: TableDraft): TableDraft {
  const fault = findColumnFault(draft) ?? findRowFault(draft);
  const place = draft.title ? quoteValue(draft.title) : draft.rows[0]?.line && `from line ${draft.rows[0].line}`;
  if (fault) refuse(compact([place || undefined, fault]).join(': '));
  return { ...draft, warnings: [...draft.warnings, ...listDoubts(draft)] };
}
