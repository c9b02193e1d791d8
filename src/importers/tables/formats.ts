// Detects the format of a table file and calls the matching importer.

import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { quoteValue, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import { countMatches } from '../../engine/util/text.js';
import { parseStructuredFile } from '../documents.js';
import { identifyDocument, type NestedObject, walkObjects } from '../json.js';
import { mergeReadings, type Omission, type Reading, readEach, readOrLeaveOut, rejectFaults } from '../report.js';
import type { TableDraft } from './draft.js';
import { warnOfPossibleTitle } from './first-line.js';
import { stripFrontMatter } from './markup/obsidian.js';
import { checkPlausibility, rejectMarkupLines } from './plausibility.js';
import { isCsv, parseCsvTables } from './readers/csv.js';
import { parseDataLists } from './readers/data-lists.js';
import { isDataswornOracle, parseDataswornOracle } from './readers/datasworn.js';
import { isFiveEToolsTable, parseFiveEToolsTable } from './readers/five-e-tools.js';
import { isFoundryTable, parseFoundryTable } from './readers/foundry.js';
import { isMarkdown, parseMarkdownTables } from './readers/markdown.js';
import { areWeightedLists } from './readers/plain-list.js';
import { isRoll20Export, parseRoll20Tables } from './readers/roll20.js';
import { parseTextTables } from './readers/text.js';
import { distinguishTitles } from './same-titles.js';
import { addUnusedLines, findUnusedLines, type LineReading, toSourceLines } from './unused-lines.js';

/** Returns the reader for an object that is a Foundry, Datasworn or 5etools table. */
function findTableReader(
  nested: NestedObject,
  foundryIds: ReadonlySet<unknown>,
): (() => Reading<TableDraft>) | undefined {
  const { object } = nested;
  if (isFoundryTable(object)) return () => ({ used: [parseFoundryTable(object, foundryIds)], leftOut: [] });
  if (isDataswornOracle(object)) return () => ({ used: [parseDataswornOracle(nested)], leftOut: [] });
  return isFiveEToolsTable(object) ? () => addUnusedLines(parseFiveEToolsTable(nested)) : undefined;
}

/** Names a document that holds no table, or else its top-level parts that hold none. */
function findUnusedParts(document: unknown, tables: ReadonlySet<unknown>): Omission[] {
  const holdsTable = (value: unknown) => [...walkObjects(value)].some(({ object }) => tables.has(object));
  if (tables.has(document)) return [];
  const { name } = Object(document);
  if (!holdsTable(document)) return [{ kind: 'document', reason: 'with no table', name: name && quoteValue(name) }];
  return Object.entries(Object(document))
    .filter(([key, value]) => !key.startsWith('_') && typeof value === 'object' && Object.keys(value ?? {}).length > 0)
    .filter(([, value]) => !holdsTable(value))
    .map(([key]) => ({
      kind: 'part',
      reason: 'with no table that wyrd can read',
      name: quoteValue(key),
      isMajor: true,
    }));
}

/**
 * Finds and parses every Foundry, Datasworn and 5etools table in the documents, or else their lists. Throws if there is
 * none.
 */
function parseDocumentTables(documents: unknown[]): Reading<TableDraft> {
  const objects = [...walkObjects(documents)];
  const foundryIds = new Set(
    objects.flatMap(({ object }) => (isFoundryTable(object) ? [object._id, object.name] : [])).filter(Boolean),
  );
  const readings = new Map<unknown, Reading<TableDraft>>();
  for (const nested of objects) {
    const { name } = nested.object;
    const read = findTableReader(nested, foundryIds);
    if (!read) continue;
    readings.set(
      nested.object,
      readOrLeaveOut('table', () => (typeof name === 'string' ? withErrorPrefix(quoteValue(name), read) : read())),
    );
  }
  if (readings.size === 0) {
    const kind = identifyDocument(documents[0]);
    if (kind) refuse(`it holds no table that wyrd can import. It is ${kind}.`);
    return (
      parseDataLists(documents) ??
      refuse(
        'it holds no table of Foundry VTT, Datasworn or 5etools, and is not lists of texts or of records with ranges.',
      )
    );
  }
  const tables = new Set(readings.keys());
  const leftOut = documents.flatMap((document) => findUnusedParts(document, tables));
  return mergeReadings([...readings.values(), { used: [], leftOut }]);
}

/** Whether a page has headings and, under them, only runs of short lines that are not sentences. */
const isListUnderHeadings = (text: string) =>
  /^#+ /m.test(text) && /^[^#\n].*\n[^#\n]/m.test(text) && !/^(?!#).{61}|[.:]$|[|`]|^---/m.test(text);

/** Rewrites the headings of some lists as titles with a colon. One right under a title is left, as a comment. */
const headingsToTitles = (text: string) =>
  text.replace(/(?<!^(?:#|d\d).*\n)^#+ (.*?):?(\n+)/gm, (_, title, breaks) => `${breaks.slice(1)}${title}:\n`);

/** The number of lines that a short file may have besides its tables. */
const MAX_STRAY_LINES = 10;

/** Removes the borders of a table that is drawn with pipes, which leaves its cells with pipes between them. */
const stripBorders = (text: string) =>
  text.replace(/^[ \t]*\+[-=+]+[ \t]*$|^[ \t]*\||\|[ \t]*$/gm, '').replaceAll('\t', ' ');

/** Parses CSV or plain text. Throws a `Refusal` if it is markup, or if its tables are only a small part of it. */
function parsePlainTables(original: string, fileName: string): LineReading {
  const isDrawn = countMatches(original, /^[ \t]*[|+].*[|+][ \t]*$/gm) * 2 > countMatches(original, /^.*\S/gm);
  const text = isDrawn ? stripBorders(original) : original;
  const lines = toSourceLines(text);
  const isSheet = isDrawn || (isCsv(text, fileName) && !areWeightedLists(lines));
  if (!isSheet) rejectMarkupLines(lines.map((line) => line.text));
  const reading = isSheet ? parseCsvTables(text) : parseTextTables(text);
  const unused = findUnusedLines(reading);
  const [first] = unused;
  if (first && reading.used.length > 0 && unused.length > Math.max(MAX_STRAY_LINES, reading.source.length / 2))
    refuse(
      `most of it is in no table that wyrd can read, from ${reading.unit} ${first.line}: ${quoteValue(first.text)}. Copy each table into a file of its own.`,
    );
  return reading;
}

/**
 * Detects whether a text is Roll20 commands, Markdown, CSV or plain text, and parses the tables in it. Throws a
 * `Refusal` if it looks like HTML, XML, a PDF, wiki markup or source code.
 */
function parseLineTables(text: string, fileName: string): LineReading {
  checkLimit(LIMITS.csvRows, countMatches(text, /^.*\S/gm));
  if (isRoll20Export(text)) return parseRoll20Tables(text);
  if (/^\s*<(?:!doctype|\?xml|\?php|html|table|div|h\d)|^%PDF/i.test(text) && !/\.md$/i.test(fileName))
    refuse('it is a web page, XML or a PDF. Copy the table out of it, and paste that into a text file.');
  if (/^\{\|/m.test(text)) refuse('it is wiki markup. Copy the table from the page as it is shown, into a text file.');
  const page = isMarkdown(text, fileName) ? parseMarkdownTables(text) : undefined;
  const isTextFile = !/\.(?:md|markdown)$/i.test(fileName) && /^#+ /m.test(text) && !/\|/.test(text);
  if (page?.used.length === 0 && (isTextFile || isListUnderHeadings(text)))
    return parsePlainTables(headingsToTitles(text), '');
  // A .md file may be plain text with no Markdown in it.
  if (page && (page.used.length + page.leftOut.length > 0 || /^#|\|/m.test(text))) return page;
  if (/[{[]$/m.test(text) && /^[ \t]*[}\]][,;)]*$/m.test(text))
    refuse(
      'it is source code, or data of a kind that wyrd does not know. Copy the rows into a text file, one on each line.',
    );
  return parsePlainTables(page ? stripFrontMatter(text) : text, fileName);
}

/**
 * Parses the tables in a file of any supported format, and lists everything else that is in it, including tables with
 * no rows and faulty ones. Throws a `Refusal` for an unsupported format, for JSON or YAML that holds no table, or if
 * every table is faulty.
 */
export function parseTableFile(text: string, fileName: string): Reading<TableDraft> {
  const documents = parseStructuredFile(text, fileName);
  const { used, leftOut } = documents
    ? parseDocumentTables(documents)
    : addUnusedLines(parseLineTables(text, fileName));
  const empty = used
    .filter(({ rows }) => rows.length === 0)
    .map(({ title }) => ({ kind: 'table', reason: 'with no rows', name: title && quoteValue(title) }));
  const filled = used.filter(({ rows }) => rows.length > 0);
  const plausible = readEach('table', filled, checkPlausibility);
  if (plausible.used.length === 0) rejectFaults([...leftOut, ...plausible.leftOut]);
  return {
    used: distinguishTitles(plausible.used).map((draft, index) =>
      index === 0 ? warnOfPossibleTitle(draft, text, fileName) : draft,
    ),
    leftOut: [...leftOut, ...plausible.leftOut, ...empty, ...used.flatMap((draft) => draft.leftOut ?? [])],
  };
}
