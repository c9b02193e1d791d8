// Reads one block of a Markdown page as tables: a table, a list, or some numbered lines.

import type { Tokens } from 'marked';
import { quoteValue } from '../../../engine/util/refusal.js';
import { compact } from '../../../engine/util/text.js';
import { numberRows, parseHeadingDice, startsWithDice } from '../dice.js';
import { addOmissions, type TableDraft } from '../draft.js';
import { parseEvenRows } from '../grids/columns.js';
import { areAscending, type GridRow, isRangeCell, toGridRows } from '../grids/grid.js';
import { type GridTables, listUnusedRows, parseGridTables } from '../grids/parse.js';
import { parseHtmlRows, stripHtml } from '../markup/html.js';
import { stripMarkdown } from '../markup/inline-markdown.js';
import { isNumberedTable } from '../numbered-lines.js';
import { fixZeroFaces, parseLeadingRange } from '../ranges.js';
import { parseNumberedLines } from '../readers/text.js';
import { isHtmlTable, listBlockLines, type MarkdownBlock, ROW_START } from './blocks.js';

/** Parses a Markdown table into drafts. `line` is its first line number, for messages. */
function parseTableToken({ header, rows, raw }: Tokens.Table, line: number, dice?: string): GridTables {
  const lines = raw.split('\n').slice(2);
  const body = rows.map((row, index) => {
    // The parser drops cells past the header's last.
    const extraCells = (lines[index] ?? '')
      .trim()
      .replace(/^\|/, '')
      .split(/(?<!\\)\|/)
      .slice(header.length);
    const cells = [...row.map(({ text }) => text), ...compact(extraCells.map((cell) => cell.trim()))];
    return { line: line + index + 2, place: `line ${line + index + 2}`, cells: cells.map(stripMarkdown) };
  });
  const head = { line, place: `line ${line}`, cells: header.map(({ text }) => stripMarkdown(text)) };
  return parseRows(head, body, dice);
}

/**
 * Parses an HTML table into drafts. Its rows are not its lines, so the first draft names the rows that are not used.
 */
function parseHtmlTable(block: string, dice?: string): readonly TableDraft[] {
  const [before = '', html = '', after = ''] = block.split(/(<table\b.*<\/table>|<table\b.*)/is);
  const around = compact([before, after].map(stripHtml)).map((text) => ({
    kind: 'text',
    reason: 'beside a table',
    name: quoteValue(text),
  }));
  const [head, ...body] = toGridRows(parseHtmlRows(html));
  if (!head) return [];
  const caption = stripHtml(/<caption\b[^>]*>(.{0,500}?)<\/caption>/is.exec(html)?.[1] ?? '');
  const { drafts, otherLines } = parseRows(head, body, parseHeadingDice(caption) ?? dice, caption);
  const unused = listUnusedRows({ body }, drafts, otherLines).flatMap(({ cells }) =>
    cells.some(Boolean)
      ? { kind: 'row', reason: 'of a table', name: quoteValue(compact(cells).join(', ')), isMajor: true }
      : [],
  );
  // A line number would be taken for one of the page's.
  return addOmissions(drafts, [...unused, ...around]).map((draft) => ({
    ...draft,
    rows: draft.rows.map(({ line: _, ...row }) => row),
  }));
}

/** Whether a row is a title across a table: it has one cell, and the row under it is a header of several. */
const isCaption = (row?: GridRow, next?: GridRow) =>
  compact(row?.cells).length === 1 &&
  row?.cells[0] !== '' &&
  !startsWithDice(row?.cells[0]) &&
  compact(next?.cells).length > 1 &&
  !next?.cells.some(isRangeCell);

/** Parses the rows of a table, of which the first may be its header. */
function parseRows(head: GridRow, body: readonly GridRow[], dice?: string, ownTitle = ''): GridTables {
  // Markdown requires a header, so a table without one starts with a blank header, or uses its first row as the header.
  const filled = [head, ...body].filter(({ cells }) => cells.some(Boolean));
  const caption = isCaption(filled[0], filled[1]) ? filled[0] : undefined;
  const [first, ...others] = filled.slice(caption ? 1 : 0);
  if (!first) return { drafts: [], otherLines: [] };
  const [cell = ''] = first.cells;
  // Under a blank header, a single column or a quantity such as "2d6 rats" starts with its first item.
  const isItem = first !== head && (first.cells.length === 1 || /^\d+d\d/.test(cell)) && !startsWithDice(cell);
  const listsDice = first !== head && [first, others[0]].every((row) => /^\d*d\d+$/i.test(row?.cells[0] ?? ''));
  const headless = isItem || listsDice || isRangeCell(cell);
  const title = compact([ownTitle, ...(caption?.cells ?? [])])[0]?.replace(/^Table ?[:–-] ?/, '');
  const titleDice = parseHeadingDice(title);
  const grid = {
    header: headless ? [] : first.cells,
    body: headless ? [first, ...others] : others,
    joint: ';',
    dice: titleDice ?? dice,
  };
  const { drafts, otherLines } = isItem ? { drafts: [parseEvenRows(grid)], otherLines: [] } : parseGridTables(grid);
  return {
    drafts: drafts.map((draft) =>
      title ? { ...draft, dice: draft.dice ?? titleDice, title: compact([title, draft.title]).join(': ') } : draft,
    ),
    otherLines: [...[caption, !headless && first].flatMap((row) => (row ? row.line : [])), ...otherLines],
  };
}

/** Matches an item of a table of contents, which only links to a heading on the same page. */
const CONTENTS_ITEM = /^\[[^\]\n]*\]\(#[^)\n]*\) *$/m;

/** Parses a list as one table, with a row for each item or for each range in the items. One item is no table. */
function parseListToken({ items, ordered, start }: Tokens.List, line: number, dice?: string): TableDraft[] {
  if (!ordered && items.every(({ text }) => CONTENTS_ITEM.test(text))) return [];
  const texts = items.map(({ text }) => text.split('\n').map((part) => stripMarkdown(part.replace(/^\s*[-*+] /, ''))));
  if (items.length === 1 && (!ordered || start === 1) && !/\d[.)–-]/.test(items[0]?.text ?? '')) return [];
  const writtenNumbers = items.map(({ raw }) => Number.parseInt(raw, 10));
  // Markdown numbers the items itself, so authors often repeat a number.
  const isLazy = writtenNumbers.filter((number) => number === start).length > 1;
  const numbers = isLazy ? numberRows(items, dice).map(({ low }) => low ?? 0) : writtenNumbers;
  const lines = texts.flatMap(([first, ...more], index) => [
    ordered ? `${numbers[index]}. ${first}` : (first ?? ''),
    ...more,
  ]);
  const hasRanges = ordered
    ? // A range in a nested bullet belongs to its item, and is no row of this table.
      items.some(({ text }) => /\n[\s*_]{0,20}(?<!\* )\d+[-–]\d/.test(text))
    : texts.every(([first = '']) => parseLeadingRange(first)) && isNumberedTable(lines);
  const numbered = hasRanges && parseNumberedLines(lines, line);
  // Bullets never wrap, so if one starts no row, or they are out of order, their numbers are quantities.
  if (numbered && (ordered || (numbered.rows.length >= items.length && areAscending(fixZeroFaces(numbered.rows)))))
    return [numbered];
  const words = texts.map((parts) => ({ text: compact(parts).join(' ') }));
  const rows = ordered
    ? words.map((row, index) => ({ ...row, low: numbers[index] ?? 0, high: numbers[index] ?? 0 }))
    : numberRows(words, dice);
  const warnings = texts.flatMap(([first, ...more]) =>
    more.some(Boolean) ? `the lines under ${quoteValue(first)} are read as part of its row.` : [],
  );
  return [{ rows, warnings }];
}

/** Parses a list, a block of numbered lines, or plain lines that have an id, as a table. Returns [] for any other. */
function parseTextBlock({ token, line }: MarkdownBlock, dice?: string, id?: string): TableDraft[] {
  if (token.type === 'list') return parseListToken(token, line, dice);
  if (token.type !== 'paragraph' && token.type !== 'code') return [];
  const source = token.type === 'code' ? token.text : token.raw;
  if (!ROW_START.test(source)) {
    // Obsidian's Dice Roller rolls on the lines of a block that it finds by id.
    const items =
      id && !source.includes('|') ? compact(source.split('\n').map(stripMarkdown)).map((text) => ({ text })) : [];
    return items.length > 3 ? [{ rows: numberRows(items, dice), warnings: [] }] : [];
  }
  const lines = source.split('\n').map(stripMarkdown);
  const draft = isNumberedTable(lines) && parseNumberedLines(lines, line);
  return draft && draft.rows.length > 1 ? [draft] : [];
}

/** Parses the tables in a block. `dice` are those that the text above it names, and `id` is its Obsidian id. */
export function parseBlockTables(block: MarkdownBlock, dice?: string, id?: string): GridTables {
  const { token, line, sections } = block;
  if (sections)
    return {
      drafts: [{ rows: sections.rows, warnings: ['each numbered section is read as one row.'] }],
      otherLines: sections.lines,
    };
  if (token.type === 'table') return parseTableToken(token, line, dice);
  if (isHtmlTable(token)) {
    const drafts = parseHtmlTable(token.raw, dice);
    return { drafts, otherLines: drafts.length > 0 ? listBlockLines(block) : [] };
  }
  const list = token.type === 'list' && !token.ordered ? 'bullets' : 'numbers';
  const drafts = parseTextBlock(block, dice, id).map((draft): TableDraft => ({ ...draft, list }));
  return { drafts, otherLines: drafts.length > 0 ? listBlockLines(block) : [] };
}
