// Handles the syntax that Obsidian and its Dice Roller plugin add to Markdown.

import { type DraftRow, joinRowText, mapRowText } from '../draft.js';
import { formatInlineRoll } from './inline-rolls.js';

/** Matches front matter in YAML, TOML or JSON. */
const FRONT_MATTER =
  /^(?:---\n(?=(?:#.*\n|\n){0,9}[\w-]+:)[\s\S]*?\n---|\+\+\+\n[\s\S]*?\n\+\+\+|\{\n[\s\S]*?\n\}) *(?=\n|$)/;

/** Replaces the lines of a page's front matter with blank ones. */
export const stripFrontMatter = (text: string): string =>
  text.replace(FRONT_MATTER, (found) => found.replace(/.+/g, ''));

/**
 * Converts an Obsidian note to ordinary Markdown, preserving line numbers. A roll on another block becomes a
 * placeholder for `extractBlockLinks`.
 */
export function stripObsidianSyntax(text: string): string {
  return stripFrontMatter(text)
    .replace(
      /^[ \t]*(?:> ?)+\[![^\]\n]{1,80}\][+-]? *(.*)/gm,
      (_, title) => title && `**${title.replaceAll('*', '').trim()}**`,
    )
    .replace(/^[ \t]*(?:> ?)+/gm, '')
    .replace(/(?<=.)`dice: ?\[\[[^[\]\n]*\^([\w-]+)\]\][^`\n]*`/g, '⟦$1⟧')
    .replace(/(?:^| )\^[\w-]+$|^`dice: \[.*`$/gm, '')
    .replace(/!?\[\[([^[\]\n]+)\]\]/g, (_, target: string) => {
      if (/^(?:\/r(?:oll)? )?\(*\d*d[\d%]/.test(target))
        return formatInlineRoll(target.replace(/^\/\w+ /, '')).replaceAll('*', '\\*');
      const [note = '', alias] = target.split(/\\?\|/);
      if (/\.(?:png|jpe?g|webp|svg|gif)$/i.test(note)) return '';
      const words =
        alias ??
        note
          .replace(/#\^.*/, '')
          .replace(/^#|.*\//, '')
          .replace('#', ': ');
      return note.startsWith('#') ? `[${words}](#)` : words;
    });
}

/**
 * Finds the Obsidian id, such as `^kinds`, of the block that starts at `line` and is `length` lines long. Other tables
 * use the id to roll on the block.
 */
export function findBlockId(lines: readonly string[], line: number, length: number): string | undefined {
  return /^\s*\^([\w-]+)\s*$/m.exec(lines.slice(line - 1, line + length + 1).join('\n'))?.[1];
}

/** Matches the placeholder that carries a roll on another block through the Markdown parser. */
const BLOCK_ROLL = /⟦([\w-]+)⟧/g;

/** Removes the placeholders for rolls on other blocks from a row's text, and turns them into the row's links. */
export function extractBlockLinks(row: DraftRow): DraftRow {
  const found = [...joinRowText(row).matchAll(BLOCK_ROLL)];
  if (found.length === 0) return row;
  // A roll in the middle of a sentence leaves its name, so that the sentence has no hole.
  const stripPlaceholders = (words: string) =>
    words
      .replace(/(?:\s*⟦[\w-]+⟧)+$/, '')
      .replace(BLOCK_ROLL, '($1, below)')
      .trim();
  return {
    ...mapRowText(row, stripPlaceholders),
    links: found.map(([, ref = '']) => ({ ref, name: ref })),
  };
}
