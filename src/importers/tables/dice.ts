// Determines an imported table's dice, from what its file says or from its ranges.

import { isPlainDice, parsePlainDice } from '../../engine/dice/plain-dice.js';
import { normalizeDashes } from '../../engine/parsing/values.js';
import { LIMITS } from '../../engine/util/limits.js';
import { formatSigned } from '../../engine/util/text.js';
import type { Range, TableDraft } from './draft.js';

// German writes W for a die.
const DIE = String.raw`\d*(?:d(?:\d+|%|F\b)|w(?:4|6|66|8|100?|12|20)\b)`;
const SUM = String.raw`${DIE}(?:\s*[+-]\s*(?:${DIE}|\d+\b))*`;
const LEADING_DICE = new RegExp(String.raw`^(?:(?:roll|dice|die|result):?\s*)?(${SUM})(?![\p{L}\p{N}])`, 'iu');
const BRACKETED_DICE = new RegExp(String.raw`[([](?:roll )?(${SUM})[)\]]|(?:\broll|[:–-]) (${SUM})[.:]?$`, 'i');
const DICE_TO_ROLL = new RegExp(String.raw`\b(?:roll|throw)(?:s|ing)? (?:an? |the )?(${SUM})(?!\d| times)`, 'gi');

/** Extracts and normalizes the dice in a heading such as `Roll 2d6`, `dice: d4+d8` or `Weather (d6)`. */
export function parseHeadingDice(heading = ''): string | undefined {
  const text = normalizeDashes(heading.slice(0, LIMITS.expression.most));
  const match = LEADING_DICE.exec(text) ?? BRACKETED_DICE.exec(text);
  return (match?.[1] ?? match?.[2])
    ?.replace(/\s/g, '')
    .replace(/w/gi, 'd')
    .replace(/(?<!\d)d/gi, '1d')
    .replace(/d(%|00\b)/gi, 'd100')
    .toLowerCase()
    .replaceAll('df', 'dF');
}

/** Whether a cell is a heading such as `d6` or `Roll 2d6`, and not an entry such as `Cudgel (d6)` or `2d4 rats`. */
export const startsWithDice = (cell = ''): boolean =>
  LEADING_DICE.test(cell) && (!/^\d/.test(cell) || COLUMN_HEADINGS.test(cell));

/** Lists the dice that some text tells the reader to roll, as in "Each night, roll a d8 and see below". */
export const listDiceToRoll = (text: string): string[] =>
  Array.from(text.matchAll(DICE_TO_ROLL), ([, dice]) => parseHeadingDice(dice) ?? []).flat();

/** Removes the dice from a title such as `Weather (d6)`, unless that would leave it empty. */
export const stripDiceFromTitle = (title: string): string =>
  title.replace(LEADING_DICE, '').replace(BRACKETED_DICE, '').trim() || title;

/** Lists the lower and upper bounds of all the ranges, skipping open ends. */
const listBounds = (rows: readonly Range[]) => rows.flatMap(({ low, high }) => [low ?? [], high ?? []].flat());

/**
 * Converts a die such as d66 (`top` is "66") to one die per digit, `1d6*10+1d6`. Returns undefined unless every range
 * bound can be rolled that way.
 */
function toDigitDice(top: string, rows: readonly Range[]): string | undefined {
  if (!/^[2-9]{2,4}$/.test(top)) return undefined;
  const face = new RegExp(`^${Array.from(top, (sides) => `[1-${sides}]`).join('')}$`);
  if (!listBounds(rows).every((end) => face.test(String(end)))) return undefined;
  return Array.from([...top].reverse(), (sides, place) => `1d${sides}${place > 0 ? `*${10 ** place}` : ''}`)
    .reverse()
    .join('+');
}

/**
 * Returns the dice that a file declares, as its rows read them. d66 is one die per digit, and so is 2d6 if the rows run
 * from 11 to 66. 2d10 with rows up to 100 is a d100. A d10 or d100 whose rows start at 0 runs from 0.
 */
export function normalizeDeclaredDice(dice: string, rows: readonly Range[]): string {
  const [, count = '', sides = '1'] = /^([1-4]?)d(\d+)$/.exec(dice) ?? [];
  const [bottom, top] = [rows[0]?.low, rows.at(-1)?.high];
  if (Number(count) > 1) {
    if (dice === '2d10' && top === 100) return '1d100';
    return (String(top) === sides.repeat(Number(count)) && toDigitDice(String(top), rows)) || dice;
  }
  const isFromZero = /^10+$/.test(sides) && bottom === 0 && top === Number(sides) - 1;
  return isFromZero ? `1d${sides}-1` : (toDigitDice(sides, rows) ?? dice);
}

export const USUAL_SIDES = [4, 6, 8, 10, 12, 20, 100];

/**
 * Guesses a table's dice from the lowest and highest totals in its rows. If no usual dice fit, it returns one die with
 * an offset, such as `1d6+10`.
 */
export function guessDice(rows: readonly Range[]): string {
  const ends = listBounds(rows);
  const [bottom, top] = [Math.min(...ends), Math.max(...ends)];
  const [openBelow, openAbove] = [rows.some(({ low }) => low === null), rows.some(({ high }) => high === null)];
  if (openBelow && openAbove && bottom >= 2 && bottom <= 6 && top >= 10 && top <= 12) return '2d6';
  const low = openBelow ? Math.min(1, bottom) : bottom;
  const count = Math.max(1, low);
  const high = openAbove ? (USUAL_SIDES.find((sides) => sides * count >= top) ?? top) * count : top;
  const digits = /^1{2,}$/.test(String(low)) && toDigitDice(String(high), rows);
  if (digits) return digits;
  // Several dice are guessed only if they are usual ones, since rows from 5 to 100 more likely lack their first row.
  if (low === 1 || (low > 1 && low <= 4 && high < 100 && [3, ...USUAL_SIDES].includes(high / low)))
    return `${low}d${high / low}`;
  return `1d${high - low + 1}${formatSigned(low - 1)}`;
}

/**
 * Whether guessed dice have an offset, as in `1d6+10`. That suggests a missing first row, or a table that is not
 * rolled.
 */
export const isSuspiciousGuess = (dice: string): boolean => /^1d\d+\+\d+$/.test(dice);

/** Whether guessed dice are too strange for any real table, such as `1d347+12`. */
export const isImplausibleGuess = (dice: string): boolean =>
  /^1d\d{3,}[+-]\d+$|^1d\d+\+\d{3,}$/.test(dice) && !dice.endsWith('-1');

/** Whether these dice, once normalized, are the same as `guessDice` gives for the rows. */
export const fitsRows = (dice: string, rows: readonly Range[]): boolean =>
  normalizeDeclaredDice(dice, rows) === guessDice(rows);

/** Whether some rows run from the lowest total of usual dice to the highest, with no open end. */
export function fillsUsualDice(rows: readonly Range[]): boolean {
  const [, sides] = /^[1-4]d(\d+)(?:\*.*)?$/.exec(guessDice(rows)) ?? [];
  return USUAL_SIDES.includes(Number(sides)) && listBounds(rows).length === rows.length * 2;
}

/** Assigns consecutive totals to unnumbered rows, starting at the lowest total of `dice`, or at 1. */
export function numberRows<Content>(items: readonly Content[], dice?: string): (Content & Range)[] {
  const { count, bonus } = dice && isPlainDice(dice) ? parsePlainDice(dice) : { count: 1, bonus: 0 };
  return items.map((content, index) => ({ ...content, low: count + bonus + index, high: count + bonus + index }));
}

/** Matches the column headings above a table in a book, such as "d100 Result". */
export const COLUMN_HEADINGS =
  /^(?:\d*[dw](?:\d+|%)|roll|die roll|dice)(?:\s+(?:roll|result|effect|outcome|description|encounter)s?\b.*)?$/i;

/** Extracts a table's title, note and dice from the lines above its rows. */
export function parsePreamble(written: readonly string[]): Pick<TableDraft, 'title' | 'note' | 'dice'> {
  const lines = written.map((line) => line.replace(/^# /, ''));
  const [title, ...notes] = lines.filter((line) => !COLUMN_HEADINGS.test(line));
  const dice = [...lines.filter((line) => COLUMN_HEADINGS.test(line)), title, lines.at(-1)]
    .map(parseHeadingDice)
    .find(Boolean);
  return { title, note: notes.join(' ') || undefined, dice };
}
