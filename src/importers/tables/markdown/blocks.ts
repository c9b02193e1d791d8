// Splits a Markdown page into its top-level blocks, each with its place in the file.

import { Lexer, type MarkedToken } from 'marked';
import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import type { DraftRow } from '../draft.js';
import { listLineNumbers } from '../unused-lines.js';

/** Matches a line that starts with a number, or with a label such as `d12.`, in any emphasis. */
export const ROW_START = /^[*_]*(?:\d|d\d+\.)/im;

/** A top-level Markdown token, with the number of the line on which it starts. */
export interface MarkdownBlock {
  readonly token: MarkedToken;
  readonly line: number;
  /** The table that this heading starts, if it and the sections after it are the rows. */
  readonly sections?: { readonly rows: readonly DraftRow[]; readonly lines: readonly number[] };
}

/** Returns the number of source lines in a token, not counting trailing blank ones. */
const countLines = ({ raw }: MarkedToken) => raw.trimEnd().split('\n').length;

export const isHtmlTable = (token: MarkedToken): boolean => token.type === 'html' && /<table\b/i.test(token.raw);

/** Whether a token is a table, in Markdown or in HTML. */
export const isGrid = (token: MarkedToken): boolean => token.type === 'table' || isHtmlTable(token);

/** Returns the numbers of the source lines that a block covers. */
export const listBlockLines = ({ token, line }: MarkdownBlock): number[] => listLineNumbers(line, countLines(token));

/** Escapes the pipes in a choice such as `{red|blue}`, which would otherwise end its cell. */
const escapeChoices = (text: string) =>
  text.replace(/\{[^{}\n]{1,200}\}/g, (choice) => choice.replace(/(?<!\\)\|/g, '\\|'));

/**
 * Splits Markdown into top-level blocks. Consecutive paragraphs that start with a number are the rows of one table, so
 * they are merged.
 */
export function splitIntoBlocks(text: string): MarkdownBlock[] {
  checkLimit(
    LIMITS.nesting,
    Math.max(0, ...new Set(text.match(/^(?:[ \t]*(?:[-*+>]|\d+[.)]) )+/gm)?.map((marks) => marks.length / 4))),
  );
  const blocks: MarkdownBlock[] = [];
  const startsRow = (token?: MarkedToken) =>
    token?.type === 'paragraph' && ROW_START.test(token.text.split('\n')[0] ?? '');
  let [line, lastEnd] = [1, 0];
  for (const token of new Lexer().blockTokens(escapeChoices(text)) as MarkedToken[]) {
    const last = blocks.at(-1);
    const isContent = token.type !== 'space' && token.type !== 'hr';
    if (last && startsRow(last.token) && startsRow(token))
      last.token.raw += '\n'.repeat(line - lastEnd) + token.raw.trimEnd();
    else if (isContent) blocks.push({ token: { ...token, raw: token.raw.trimEnd() }, line });
    if (isContent) lastEnd = line + countLines(token) - 1;
    line += token.raw.split('\n').length - 1;
  }
  return blocks;
}
