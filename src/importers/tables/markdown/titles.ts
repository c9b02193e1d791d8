// Gives the tables of a Markdown page their titles, notes and dice, from the headings and paragraphs above them.

import { LIMITS } from '../../../engine/util/limits.js';
import { compact, countMatches, joinSentences } from '../../../engine/util/text.js';
import { fitsRows, listDiceToRoll, parseHeadingDice, parsePreamble } from '../dice.js';
import type { TableDraft } from '../draft.js';
import { stripMarkdown } from '../markup/inline-markdown.js';
import { listBlockLines, type MarkdownBlock } from './blocks.js';

/** A heading or a short paragraph, which may be the title or the note of a table below it. */
export interface Label {
  readonly words: string;
  readonly lines: readonly number[];
  /** The level of a heading, or 0 for a title above the page's first heading. */
  readonly depth?: number;
  readonly isBold?: boolean;
}

/** Returns a block as a label, if it can be one. `isPageTitle` says that it stands alone above the first heading. */
export function toLabel(block: MarkdownBlock, isPageTitle: boolean): Label | undefined {
  const { token } = block;
  const lines = listBlockLines(block);
  if (block.sections) return undefined;
  if (token.type === 'heading') return { words: stripMarkdown(token.text), lines, depth: token.depth };
  if (token.type !== 'paragraph' || token.raw.length > LIMITS.text.most) return undefined;
  // This is a table that Markdown cannot read. It is reported, and not hidden in a note.
  if (countMatches(token.raw, /^[ \t]*\|/gm) > 1) return undefined;
  const words = stripMarkdown(token.raw);
  if (isPageTitle && lines.length === 1 && parseHeadingDice(words)) return { words, lines, depth: 0 };
  return { words, lines, isBold: /^(\*\*|__).+\1:?$/.test(token.text) };
}

/** What stands above a block on the page. */
export interface BlockContext {
  /** The headings of the sections that it is in, outermost first. */
  readonly headings: readonly Label[];
  /** The paragraphs since the last heading or table. */
  readonly prose: readonly Label[];
  /** The last table so far in its section. */
  readonly previous?: TableDraft;
}

/** The number of paragraphs above a table that can be its note. */
const MAX_NOTE_PARAGRAPHS = 5;

/** Removes the headings of the sections that a heading of some level ends. */
export const closeSections = (context: BlockContext, depth: number): BlockContext => ({
  ...context,
  headings: context.headings.filter((heading) => (heading.depth ?? 0) < depth),
});

/** Returns the context of the block that follows a heading or a paragraph. */
export function addLabel(context: BlockContext, label: Label): BlockContext {
  const { depth } = label;
  if (depth === undefined) return { ...context, prose: [...context.prose, label].slice(-MAX_NOTE_PARAGRAPHS) };
  return { headings: [...closeSections(context, depth).headings, label], prose: [] };
}

/** Returns the bold paragraph right above a block, which is its title. */
const findCaption = ({ prose }: BlockContext) => (prose.at(-1)?.isBold ? prose.at(-1) : undefined);

/** Returns the title, note and dice that the text above a block gives. */
export function readContext(context: BlockContext): Pick<TableDraft, 'title' | 'note' | 'dice'> {
  const caption = findCaption(context);
  const labels = [caption ?? context.headings.at(-1), ...context.prose.filter((each) => each !== caption)];
  return parsePreamble(compact(labels.map((each) => each?.words)));
}

/** Completes a table with the title, note and dice from the text above it. */
export function addContext(draft: TableDraft, context: BlockContext): TableDraft {
  const { headings, previous } = context;
  const followsTable = previous !== undefined && !previous.isDoubtful;
  const [head, caption] = [readContext(context), findCaption(context)];
  // Several tables under one heading are distinguished by the headings of their text columns.
  const title =
    draft.title ?? ((followsTable && !caption) || !head.title ? draft.wordsHeading : undefined) ?? head.title;
  const isTitleProse = !caption && headings.length === 0 && title !== head.title;
  // The dice in an outer heading may be meant for another table, so they count only if the rows agree.
  const outerDice = headings
    .map(({ words }) => parseHeadingDice(words))
    .findLast((dice) => dice && fitsRows(dice, draft.rows));
  const isToldToRoll = listDiceToRoll(head.note ?? '').some((dice) => fitsRows(dice, draft.rows));
  return {
    ...draft,
    title: title?.replace(/:$/, ''),
    note: joinSentences(isTitleProse && head.title, head.note, draft.note) || undefined,
    dice: draft.dice ?? head.dice ?? outerDice,
    isDoubtful: draft.isLookup || (draft.isDoubtful && !outerDice && !parseHeadingDice(head.title) && !isToldToRoll),
    sections: headings.slice(0, !caption && title === head.title ? -1 : undefined).map(({ words }) => words),
  };
}

/** Gives a page's only table the page's title, with the subtitle as its note. `labels` are the page's first blocks. */
export function titleOnlyTable(
  tables: readonly TableDraft[],
  labels: readonly (Label | undefined)[],
): readonly TableDraft[] {
  const [title, subtitle] = labels.slice(0, 2).map((label) => (label?.depth === undefined ? '' : label.words));
  const [only] = tables;
  return only && tables.length === 1 && title && subtitle === only.title
    ? [{ ...only, title, note: joinSentences(subtitle, only.note) }]
    : tables;
}
