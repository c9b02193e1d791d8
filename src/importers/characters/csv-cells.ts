// Converts the cells of a spreadsheet of characters, which are often written as in a stat block, into values of stats.

import { MAX_STAT_VALUE, type StatLookup } from '../../campaign/state/sheets/edits.js';
import { stripItem } from '../../engine/declaration/stats.js';
import { isPlainDice } from '../../engine/dice/plain-dice.js';
import { parseDiceExpression } from '../../engine/notation/expression.js';
import { readsStats, validateStatFormula } from '../../engine/notation/stat-formula.js';
import { normalizeDashes, toStrictNumber } from '../../engine/parsing/values.js';
import { quoteValue, throwsRefusal } from '../../engine/util/refusal.js';
import type { Omission } from '../report.js';
import { findColumnStat, HEADINGS, stripCurrentPrefix } from './csv-headings.js';
import type { TextReader } from './dnd5e/csv/text-columns.js';
import { addDamageTypes } from './dnd5e/resistances.js';
import { ABILITIES, DND5E_DAMAGE_TYPES, parseChallengeRating } from './dnd5e/stats.js';
import type { SheetBuilder } from './draft.js';
import { GURPS_DAMAGE_TYPES } from './gurps/damage.js';
import { HERESY_DAMAGE_TYPES } from './heresy/gear.js';

/** A number or dice, and whatever else the cell says. */
export interface Figure {
  readonly value: string;
  readonly remark: string;
}

/** Whether a cell is empty, or holds a mark that stands for no value. */
export const isBlank = (cell: string): boolean => /^(?:[-–—]*|n\/?a|nan|null)$/i.test(cell);

/**
 * Reads a cell such as `15 (natural armor)`, `1/4` or `7 (2d6)`. Damage is its dice, and any other stat is the number
 * in front of them. Returns undefined if the cell is not a figure.
 */
export function parseFigure(cell: string, stat: string): Figure | undefined {
  const text = normalizeDashes(cell)
    .replace(/\s+/g, ' ')
    .replace(/(\d) ?([+-]) ?(?=\d)/g, '$1$2');
  const closed = /\([^()]*$/.test(text) ? `${text})` : text;
  const [, first = '', inBrackets = '', after = ''] = /^([^\s(]+?) ?(?:\((.*)\))?(?:[,;]? (.*))?$/.exec(closed) ?? [];
  if (stat === 'damage') {
    const value = inBrackets.includes('d') && isPlainDice(inBrackets) ? inBrackets : first;
    const remark = value === first ? `${inBrackets} ${after}`.trim() : after;
    return isPlainDice(value) ? { value, remark } : undefined;
  }
  const rating = stat === 'cr' ? parseChallengeRating(first) : undefined;
  const value = String(rating ?? (stat === 'xp' ? first.replace(/,(?=\d{3}\b)/g, '') : first));
  const isFigure = isPlainDice(value) || !Number.isNaN(toStrictNumber(value));
  // Only these are often followed by words, as in `14 natural armor, 11 while prone` and `3 or 4 in its lair`.
  const allowsWords = stat === 'ac' || (stat === 'cr' && (inBrackets !== '' || after.startsWith('or ')));
  return isFigure && (!after || allowsWords) ? { value, remark: `${inBrackets} ${after}`.trim() } : undefined;
}

const DAMAGE_TYPES = [...DND5E_DAMAGE_TYPES, ...GURPS_DAMAGE_TYPES, ...Object.entries(HERESY_DAMAGE_TYPES).flat()];
export const listsDamageTypes = (stat: string): boolean => ['immune', 'resists', 'vulnerable'].includes(stat);
const isDamageType = (text: string) => DAMAGE_TYPES.includes(text.toLowerCase());

/**
 * Parses a cell of a column that is not a known stat. Returns undefined if it is not a number or dice, or is too large
 * for a stat.
 */
function parseUnknownFigure(cell: string, stat: string) {
  const figure = parseFigure(cell, stat);
  return Math.abs(Number(figure?.value)) > MAX_STAT_VALUE ? undefined : figure;
}

/** Whether a cell is a formula that reads other stats, or is any dice expression for a stat that holds dice. */
function isFormula(cell: string, kind: string | undefined): boolean {
  const text = normalizeDashes(cell);
  if (readsStats(text)) return !throwsRefusal(() => validateStatFormula(text));
  return kind === 'dice' && !throwsRefusal(() => parseDiceExpression(text));
}

/** Whether a remark only says what follows from its figure, or gave it: a modifier, armour, hit dice or experience. */
function isDerived(stat: string, remark: string): boolean {
  if (Object.hasOwn(ABILITIES, stat)) return /^[+-]?\d+$/.test(remark);
  if (stat === 'ac') return !/\d/.test(remark);
  return stat === 'hp' ? isPlainDice(remark) : stat === 'cr' && /\bXP\b/i.test(remark);
}

/** What one cell adds to a character. */
interface CellReading {
  readonly stats?: [string, string][];
  readonly leftOut?: Omission[];
  /** A declared stat and its cell, if the cell was left out. */
  readonly unread?: [string, string][];
}

/** Reads a cell. Stats that several columns can add to go on `sheet`, which a row's cells share. */
export type CellReader = (cell: string, sheet: SheetBuilder) => CellReading;

export const toCellReader =
  (read: TextReader): CellReader =>
  (cell, sheet) => {
    read(cell, sheet);
    return {};
  };

/** Returns the function that reads a column's cells, or undefined if they are not values of its stat. */
export function createCellReader(
  heading: string,
  cells: readonly string[],
  lookup: StatLookup,
): CellReader | undefined {
  const known = findColumnStat(heading, lookup);
  const stat = stripItem(known ?? heading.toLowerCase());
  const declared = lookup.stats.get(stat);
  const asTyped = (cell: string): CellReading => ({ stats: [[heading, cell]] });
  const isMajor = (kind: string) =>
    kind === 'cell' ? Boolean(declared) || stat === 'damage' : stat === 'damage' || stat === 'ac';
  const describe = (kind: string, text: string, reason: string) => [
    { kind, reason, name: `${heading} ${quoteValue(text)}`, isMajor: isMajor(kind) },
  ];
  const hasWords = cells.some((cell) => /\p{L}/u.test(cell));
  if (heading === 'Type') return cells.some(isDamageType) || !hasWords ? asTyped : undefined;
  // A column of numbers counts the types, and does not say which they are.
  if (listsDamageTypes(stat))
    return hasWords ? toCellReader((cell, sheet) => addDamageTypes(sheet, heading, [cell])) : undefined;
  if (['text', 'list', 'switch'].includes(declared?.kind ?? '') || declared?.words) return asTyped;
  if (!cells.some((cell) => /^[^\p{L}]*\d|^d\d|@/iu.test(cell))) return undefined;
  const hasFigures = cells.some((cell) => parseFigure(cell, stat));
  return (cell) => {
    const [, current, full] = (declared?.vital && /^(\d+) ?\/ ?(\d+)$/.exec(cell)) || [];
    if (current && full && Number(current) <= Number(full) && stripCurrentPrefix(heading) === heading)
      return {
        stats: [
          [heading, full],
          [`current-${heading}`, current],
        ],
      };
    const figure =
      declared || stat in HEADINGS || stat === 'damage' ? parseFigure(cell, stat) : parseUnknownFigure(cell, stat);
    // If no cell of a declared stat can be read, the stat refuses them with advice.
    if (!figure)
      return isFormula(cell, declared?.kind) || (declared && !hasFigures)
        ? asTyped(cell)
        : { leftOut: describe('cell', cell, 'that no stat can hold'), unread: declared && [[heading, cell]] };
    const { value, remark } = figure;
    const type = remark.replace(/ damage$/i, '').toLowerCase();
    if (stat === 'damage' && isDamageType(type))
      return {
        stats: [
          [heading, value],
          [heading.replace(/damage$/i, 'type'), type],
        ],
      };
    return {
      stats: [[heading, value]],
      leftOut: remark && !isDerived(stat, remark) ? describe('remark', remark, 'after a figure') : [],
    };
  };
}
