// Imports tables from a Markdown page or an Obsidian note: its tables, its lists and its numbered lines.

import { quoteValue, withErrorPrefix } from '../../../engine/util/refusal.js';
import { countMatches } from '../../../engine/util/text.js';
import { type Omission, readEach } from '../../report.js';
import type { TableDraft } from '../draft.js';
import { parseBlockTables } from '../markdown/block-tables.js';
import { isGrid, listBlockLines, type MarkdownBlock, splitIntoBlocks } from '../markdown/blocks.js';
import { mergeHeadingRows } from '../markdown/heading-rows.js';
import { hasDiceHeading, isPageOfLists, mayBeNotes } from '../markdown/notes.js';
import {
  addContext,
  addLabel,
  type BlockContext,
  closeSections,
  readContext,
  titleOnlyTable,
  toLabel,
} from '../markdown/titles.js';
import { extractBlockLinks, findBlockId, stripObsidianSyntax } from '../markup/obsidian.js';
import { areConsecutive } from '../ranges.js';
import { type LineReading, toSourceLines } from '../unused-lines.js';

/** Whether a file is Markdown, judging by its extension or by its table rules, headings and bullets. */
export function isMarkdown(text: string, fileName: string): boolean {
  const hasRule = text.split('\n').some((line) => line.includes('|') && line.includes('-') && /^[\s|:-]+$/.test(line));
  if (hasRule || /\.(md|markdown)$/i.test(fileName)) return true;
  return (
    !/\.[ct]sv$/i.test(fileName) &&
    (/^#{1,6} \S/m.test(text) || countMatches(text, /^[-*+] /gm) > countMatches(text, /^\d/gm))
  );
}

/**
 * Returns a new draft with the rows of both if `next` continues the ranges of `last`, as the second half of a table
 * does. Otherwise returns undefined.
 */
function joinHalves(last: TableDraft | undefined, next: TableDraft): TableDraft | undefined {
  const [end, start] = [last?.rows.at(-1), next.rows[0]];
  if (!last || !end || !start || !areConsecutive(end, start)) return undefined;
  return {
    ...last,
    rows: [...last.rows, ...next.rows],
    leftOut: [...(last.leftOut ?? []), ...(next.leftOut ?? [])],
    warnings: [...last.warnings, ...next.warnings],
  };
}

/** The tables of a page so far, and the account of its other lines. */
class PageReader {
  readonly tables: TableDraft[] = [];
  readonly leftOut: Omission[] = [];
  readonly otherLines: (readonly number[])[] = [];
  context: BlockContext = { headings: [], prose: [] };

  /** `lines` are those of the file, with their block ids. `isNotes` judges each list. */
  constructor(
    private readonly lines: readonly string[],
    private readonly isNotes: (list: TableDraft) => boolean,
  ) {}

  /** Adds a block's tables, or reports it if it is a faulty table. Returns false if it is only text. */
  read(block: MarkdownBlock): boolean {
    const { token, line } = block;
    if (token.type === 'heading') this.context = closeSections(this.context, token.depth);
    const { title, dice } = readContext(this.context);
    const ref = findBlockId(this.lines, line, listBlockLines(block).length);
    const {
      used: [parsed],
      leftOut,
    } = readEach('table', [block], () => withErrorPrefix(`line ${line}`, () => parseBlockTables(block, dice, ref)));
    if (parsed?.drafts[0]) {
      this.otherLines.push(parsed.otherLines);
      this.add(parsed.drafts, ref);
      return true;
    }
    if (parsed && !isGrid(token)) return false;
    const name = `line ${line}: the table${title ? ` under ${quoteValue(title)}` : ''}`;
    this.leftOut.push(...(parsed ? [{ kind: 'table', reason: 'with nothing to roll on', name }] : leftOut));
    this.otherLines.push(listBlockLines(block), this.context.headings.at(-1)?.lines ?? []);
    return true;
  }

  /** Adds tables with the text above them, or merges one into the table that it continues. */
  private add(drafts: readonly TableDraft[], ref?: string): void {
    const { context, tables } = this;
    const judge = (table: TableDraft) => (table.list ? { ...table, isDoubtful: this.isNotes(table) } : table);
    const found = drafts.map((draft) =>
      addContext({ ...draft, ref, rows: draft.rows.map(extractBlockLinks) }, context),
    );
    const joined = context.previous && found.length === 1 && found[0] && joinHalves(tables.at(-1), found[0]);
    if (joined) tables.splice(-1, 1, judge(joined));
    else tables.push(...found.map(judge));
    this.otherLines.push(...[...context.headings, ...(joined ? [] : context.prose)].map(({ lines }) => lines));
    this.context = { ...context, prose: [], previous: tables.at(-1) };
  }
}

/** Parses all the tables on a Markdown page, taking titles and notes from the text above them. */
export function parseMarkdownTables(text: string): LineReading {
  const plain = stripObsidianSyntax(text);
  const blocks = mergeHeadingRows(splitIntoBlocks(plain));
  const labels = blocks.map((block, index) => toLabel(block, index === 0 && blocks[1]?.token.type === 'heading'));
  const lines = text.split('\n');
  const [isOnlyLists, namesDice] = [isPageOfLists(blocks), hasDiceHeading(blocks)];
  const page = new PageReader(lines, (list) => !isOnlyLists && mayBeNotes(list, namesDice));
  for (const [index, block] of blocks.entries()) {
    const label = labels[index];
    const isText = label?.depth !== undefined || !page.read(block);
    if (isText && label) page.context = addLabel(page.context, label);
  }
  return {
    used: titleOnlyTable(page.tables, labels),
    leftOut: page.leftOut,
    unit: 'line',
    // Front matter and block ids are blank here. They are the headers of the page and of its tables.
    source: toSourceLines(plain).map((each, index) => ({ ...each, text: each.text && (lines[index] ?? '').trim() })),
    otherLines: page.otherLines.flat(),
  };
}
