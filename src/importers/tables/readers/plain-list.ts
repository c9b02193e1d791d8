// Imports lists without ranges: a row on each line, with or without weights, and one table or several stacked.

import { sum } from '../../../engine/dice/dice.js';
import { COLUMN_HEADINGS, numberRows, parseHeadingDice, parsePreamble } from '../dice.js';
import { createWeightedDraft, type TableDraft } from '../draft.js';
import type { SourceLine } from '../unused-lines.js';

/** The lines of one list. */
interface List {
  readonly title?: SourceLine;
  readonly items: readonly SourceLine[];
}

/** Matches the weight at the end of `Heron,3`, but not the end of `1,000`. */
const WEIGHT = /(?:(?<!\d),|,(?!\d{3})|[;|\t]) ?(\d{1,4})$/;

/** Matches an item that was copied from a list in a program, as in `"Heron",`. */
const QUOTED_ITEM = /^"([^"]*)",?$/;

/** Each matches a weight that only some items of a list have, as in `Heron ^3` or `3* Heron`. The others weigh 1. */
const OPTIONAL_WEIGHTS = {
  'after ^': /(?<!\d)\^(\d{1,4}(?:\.\d{1,3})?)$/,
  'before *': /^(\d{1,4})\* (?!\d+$)/,
};

/** Matches a comment, or a line that is drawn under a title. */
const NO_ITEM = /^(?:\/\/|#+ |([-=_*~])\1{2,}$)/;

/** Matches an item that starts or ends with a number that may be meant as its weight. */
const LOOSE_NUMBER = /^\d+[x×%]?[\s:;|]|[\s:=([][x×*]?\d+%?[)\]]?$/;

/** Matches the chance at the start of `25% Rain`. */
const PERCENTAGE = /^(\d{1,3}) ?%[\s:–-]+/;

/** Whether a line ends in a delimiter and a weight, as `Heron,3` does. */
const hasWeight = ({ text }: Pick<SourceLine, 'text'>) => WEIGHT.test(text);

/** Splits lines into groups at blank lines. A group whose title ends in a colon also ends at the next such title. */
function splitIntoGroups(lines: readonly SourceLine[]): SourceLine[][] {
  const groups: SourceLine[][] = [[]];
  for (const line of lines) {
    if (!line.text || [groups.at(-1)?.[0], line].every((each) => each?.text.endsWith(':'))) groups.push([]);
    if (line.text) groups.at(-1)?.push(line);
  }
  return groups.filter((group) => group.length > 0);
}

/** Whether a group's first line is surely a title: it ends in a colon, names the list's die, or is unlike the rest. */
function startsWithTitle([first, ...items]: readonly SourceLine[]): boolean {
  const isCapitals = ({ text }: SourceLine) => text === text.toUpperCase() && /\p{Lu}{2}/u.test(text);
  if (!first || items.length === 0) return false;
  return (
    first.text.endsWith(':') ||
    COLUMN_HEADINGS.test(first.text) ||
    parseHeadingDice(first.text) === `1d${items.length}` ||
    (!hasWeight(first) && items.every(hasWeight)) ||
    (isCapitals(first) && items.length > 1 && !items.some(isCapitals))
  );
}

/** Whether a group's first line is probably a title, because it is much shorter than every line under it. */
const startsWithShortLine = ([first, ...items]: readonly SourceLine[]) =>
  first !== undefined && items.length > 1 && items.every(({ text }) => text.length > first.text.length * 2);

/** Whether lines with commas are weighted lists, and not a sheet: there are several, or the numbers cannot be rolls. */
export function areWeightedLists(lines: readonly SourceLine[]): boolean {
  const groups = splitIntoGroups(lines);
  const all = groups.flat();
  const numbers = all.map(({ text }) => Number(WEIGHT.exec(text)?.[1])).sort((a, b) => a - b);
  const areRolls = numbers.every((number, index) => number === (numbers[0] ?? 0) + index);
  return (
    groups.filter((group) => startsWithTitle(group) && group.slice(1).every(hasWeight)).length > 1 ||
    (!areRolls && all.every(({ text }) => /^[^\d,;|\t"][^,;|\t]*[,;|\t] ?\d{1,4}$/.test(text)))
  );
}

/** Divides groups of lines into lists. It is one list unless the groups have titles. */
function findLists(groups: readonly SourceLine[][]): List[] {
  const toTitledList = ([title, ...items]: readonly SourceLine[]) => ({ title, items });
  const [first = [], second = []] = groups;
  const areStacked =
    groups.length > 1 &&
    (groups.slice(1).some(startsWithTitle) || groups.filter(startsWithShortLine).length * 2 > groups.length);
  if (areStacked) return groups.map((group) => (group.length > 1 ? toTitledList(group) : { items: [] }));
  // Titles may also stand alone, between blank lines.
  if (groups.length % 2 === 0 && groups.every((group, index) => (group.length === 1) === (index % 2 === 0)))
    return groups.flatMap((items, index) => (index % 2 === 0 ? [] : { title: groups[index - 1]?.[0], items }));
  const all = groups.flat();
  return [startsWithTitle(all) || (first.length === 1 && second.length > 1) ? toTitledList(all) : { items: all }];
}

/** An item of a list, with its line if the format has lines. */
type Item = Pick<SourceLine, 'text'> & Partial<SourceLine>;

/** Finds how a list marks its weights, if it does. */
function findWeights(items: readonly Item[]): { pattern: RegExp; warning: string } | undefined {
  for (const [place, pattern] of Object.entries(OPTIONAL_WEIGHTS))
    if (items.some(({ text }) => pattern.test(text)))
      return { pattern, warning: `a number ${place} is read as a weight.` };
  const isInPercent = sum(items.map(({ text }) => Number(PERCENTAGE.exec(text)?.[1]))) === 100;
  if (!isInPercent && !items.every(hasWeight)) return undefined;
  return { pattern: isInPercent ? PERCENTAGE : WEIGHT, warning: 'the number in each line is read as its weight.' };
}

/** Converts items without ranges to a table. They have the same chance, unless they are marked with weights. */
export function parseListItems(items: readonly Item[], dice?: string): TableDraft {
  const weights = findWeights(items);
  if (weights) {
    const weighted = items.map(({ line, text }) => ({
      line,
      text: text.replace(weights.pattern, '').trim(),
      weight: Number(weights.pattern.exec(text)?.[1] ?? 1),
    }));
    return { ...createWeightedDraft(weighted), warnings: [weights.warning] };
  }
  const haveNumbers = items.every(({ text }) => LOOSE_NUMBER.test(text));
  const doubt = 'the number in each line is kept as words. If it is a weight, put it last, after a comma.';
  return { rows: numberRows(items, dice), warnings: haveNumbers ? [doubt] : [] };
}

/** Converts one list to a table. A list that is a single line is split at its commas. */
function listToDraft({ title, items }: List): TableDraft {
  const head = parsePreamble(title ? [title.text.replace(/:$/, '')] : []);
  const marks =
    items[0]?.text.endsWith(',') && items.every(({ text }) => QUOTED_ITEM.test(text)) ? QUOTED_ITEM : /^[•·▪‣]\s*(.*)/;
  const rows = items.map(({ line, text }) => ({ line, text: text.replace(marks, '$1') }));
  const [only] = rows.length === 1 ? rows : [];
  const parts = only?.text.split(/,(?!\d{3})(?![^(]{0,200}\))/).flatMap((text) => text.trim() || []) ?? [];
  if (!only || parts.length < 3) return { ...head, ...parseListItems(rows, head.dice) };
  const split = parts.map((text) => ({ ...only, text }));
  return { ...head, rows: numberRows(split, head.dice), warnings: ['its one line is split into rows at the commas.'] };
}

/** Parses lines without ranges. Returns the tables, and the numbers of the lines that are their titles. */
export function parsePlainLists(lines: readonly SourceLine[]): { drafts: TableDraft[]; titleLines: number[] } {
  const groups = splitIntoGroups(lines.filter(({ text }) => !NO_ITEM.test(text)));
  const lists = findLists(groups).filter(({ items }) => items.length > 0);
  const mayBeSeveral = lists.length === 1 && groups.filter((group) => group.length > 1).length > 1;
  const doubt = "its groups of lines are read as one table. If each is a table, end each one's title with a colon.";
  return {
    drafts: lists
      .map(listToDraft)
      .map((draft) => (mayBeSeveral ? { ...draft, warnings: [...draft.warnings, doubt] } : draft)),
    titleLines: lists.flatMap(({ title }) => title?.line ?? []),
  };
}
