// Finds the tables of a Markdown page whose rows are sections, each with its range in its heading.

import { compact } from '../../../engine/util/text.js';
import { fillsUsualDice, fitsRows, guessDice, parseHeadingDice } from '../dice.js';
import type { DraftRow } from '../draft.js';
import { areAscending } from '../grids/grid.js';
import { stripMarkdown } from '../markup/inline-markdown.js';
import { hasWideRange, parseLeadingRange } from '../ranges.js';
import { isGrid, listBlockLines, type MarkdownBlock } from './blocks.js';

const MIN_ROWS = 4;

/** Returns the range and the words of a heading such as `11. Acrobat`, or undefined for any other block. */
function parseRowHeading({ token, line }: MarkdownBlock) {
  const found = token.type === 'heading' ? parseLeadingRange(stripMarkdown(token.text)) : undefined;
  const words = found && /^(?:[.:)]?(?: [-–—:])? |[.:)]?$)(.*)/.exec(found.rest);
  return found && words ? { ...found.range, line, words: words[1] } : undefined;
}

const getDepth = ({ token }: MarkdownBlock) => (token.type === 'heading' ? token.depth : Number.POSITIVE_INFINITY);

/** Converts a block under a row's heading to plain text. */
function toText({ token }: MarkdownBlock): string {
  if (token.type !== 'list') return stripMarkdown(token.type === 'heading' ? `${token.text}:` : token.raw);
  return token.items.map(({ text, raw }) => stripMarkdown(token.ordered ? raw : text)).join('; ');
}

/** Returns the sections from `start` on whose headings have one level and ascending ranges. */
function findNumberedSections(blocks: readonly MarkdownBlock[], start: number) {
  const sections: { heading: NonNullable<ReturnType<typeof parseRowHeading>>; blocks: MarkdownBlock[] }[] = [];
  const depth = blocks[start] && getDepth(blocks[start]);
  for (let index = start; ; index++) {
    const block = blocks[index];
    if (!block || !depth) break;
    const [last, heading] = [sections.at(-1), getDepth(block) === depth && parseRowHeading(block)];
    if (heading && (!last || areAscending([last.heading, heading]))) sections.push({ heading, blocks: [block] });
    else if (last && getDepth(block) > depth) last.blocks.push(block);
    else break;
  }
  return sections;
}

/**
 * Whether numbered sections are rolled for. Chapters are numbered too, so their ranges or the text above must say so.
 */
function areRolled(rows: readonly DraftRow[], above: readonly MarkdownBlock[]): boolean {
  const mentioned = above.flatMap(({ token }) => token.raw.match(/\b\d*d(?:\d+|%)/gi) ?? []).map(parseHeadingDice);
  return (
    (hasWideRange(rows) && fillsUsualDice(rows)) ||
    guessDice(rows).includes('*') ||
    compact(mentioned).some((dice) => fitsRows(dice, rows))
  );
}

/** Whether a block under a heading is a table itself: a grid, or a list with as many items as the die has faces. */
const holdsTable = ({ token }: MarkdownBlock, faces: number) =>
  isGrid(token) || (token.type === 'list' && token.items.length === faces);

/** The number of blocks above some sections in which their dice may be named. */
const MAX_BLOCKS_ABOVE = 6;

/** Replaces each run of sections that are the rows of a table with one block that holds those rows. */
export function mergeHeadingRows(blocks: readonly MarkdownBlock[]): MarkdownBlock[] {
  const merged: MarkdownBlock[] = [];
  let [end, examined] = [0, 0];
  for (const [index, block] of blocks.entries()) {
    if (index < end) continue;
    const sections = index < examined ? [] : findNumberedSections(blocks, index);
    const inner = sections.flatMap((section) => section.blocks);
    examined = Math.max(examined, index + inner.length);
    const isTable =
      sections.length >= MIN_ROWS &&
      !inner.some((each) => holdsTable(each, sections.length)) &&
      areRolled(
        sections.map(({ heading }) => heading),
        blocks.slice(Math.max(0, index - MAX_BLOCKS_ABOVE), index),
      );
    if (!isTable) {
      merged.push(block);
      continue;
    }
    const rows = sections.map(({ heading: { words, ...place }, blocks: [, ...body] }) => {
      const text = body.map(toText).join(' ');
      return { ...place, title: (text && words) || undefined, text: text || words };
    });
    merged.push({ ...block, sections: { rows, lines: inner.flatMap(listBlockLines) } });
    end = index + inner.length;
  }
  return merged;
}
