// Imports characters from a spreadsheet.

import { MAX_STAT_VALUE, type StatLookup } from '../../campaign/state/sheets/edits.js';
import { findMisspeltStat, findStatName, parseNewStatName, stripItem } from '../../engine/declaration/stats.js';
import { parseCsvWithHeader } from '../../engine/parsing/csv.js';
import { findChoice, normalizeSpelling } from '../../engine/parsing/values.js';
import { quoteValue, refuse, throwsRefusal, withErrorPrefix } from '../../engine/util/refusal.js';
import { type Omission, type Reading, readEach, rejectFaults } from '../report.js';
import { isBlank, parseFigure } from './csv-cells.js';
import { isDnd5eSheet, nameColumns } from './csv-headings.js';
import { addDamageTypes } from './dnd5e/resistances.js';
import { correctDnd5eRows } from './dnd5e/spreadsheet.js';
import { DND5E_DAMAGE_TYPES } from './dnd5e/stats.js';
import { type CharacterDraft, type ImportLookup, SheetBuilder } from './draft.js';
import { GURPS_DAMAGE_TYPES } from './gurps/combat.js';
import { HERESY_DAMAGE_TYPES } from './heresy/gear.js';

/** The headings that stat blocks use for some stats. */
const HEADINGS = {
  ac: ['ac', 'armour class'],
  hp: ['hit points'],
  cr: ['cr', 'challenge', 'challenge rating'],
  bonus: ['attack bonus', 'attack mod', 'to hit'],
  type: ['damage type'],
  immune: ['immunities', 'damage immunities'],
  resists: ['resistances', 'damage resistances'],
  vulnerable: ['vulnerabilities', 'damage vulnerabilities'],
};

const NAME_HEADINGS = ['name', 'character'];
/** Headings that give the name only in a file that has none of the usual ones. */
const OTHER_NAME_HEADINGS = ['monster', 'creature', 'npc', 'pc', 'combatant']
  .flatMap((word) => [word, `${word}s`, `${word} name`])
  .concat('character name', 'char name', 'characters', 'names', 'players', 'enemy', 'enemy name');

const DAMAGE_TYPES = [...DND5E_DAMAGE_TYPES, ...GURPS_DAMAGE_TYPES, ...Object.entries(HERESY_DAMAGE_TYPES).flat()];
const isDamageType = (text: string) => DAMAGE_TYPES.includes(text.toLowerCase());

const stripCurrentPrefix = (heading: string) => heading.replace(/^current[-_ ]*/i, '');

/** Returns the known stat that a heading names, with or without an item in front. */
const findColumnStat = (heading: string, { stats, inUse }: StatLookup) =>
  findStatName(stripCurrentPrefix(heading), stats, inUse) ?? findStatName(stripItem(heading), stats);

/** Returns the omission that reports a column as left out because it holds no stat. */
const describeColumn = (heading: string): Omission => ({
  kind: 'column',
  reason: 'with no stat',
  name: quoteValue(heading),
  isMajor: true,
});

/**
 * Parses a cell of a column that is not a known stat. Returns undefined if it is not a number or dice, or is too large
 * for a stat.
 */
function parseUnknownFigure(cell: string) {
  const figure = parseFigure(cell, '');
  return Math.abs(Number(figure?.value)) > MAX_STAT_VALUE ? undefined : figure;
}

/**
 * Returns the rows of a CSV file with their non-blank cells by heading, and appends to `leftOut` the unknown columns
 * that are mostly text, and the faulty rows. Throws a `Refusal` if a heading looks like a misspelt stat, unless
 * `allowNew` is set.
 */
function parseRows(text: string, lookup: StatLookup, leftOut: Omission[]) {
  const { stats, allowNew } = lookup;
  const hasUsualHeading = /(?:^|[,;\t|])[ "]*(?:name|character)[ "]*(?:$|[,;\t|])/im.test(text);
  const rows = parseCsvWithHeader(text, {
    known: ['name', ...stats.keys()],
    columnFor(heading) {
      if (findChoice(heading, hasUsualHeading ? NAME_HEADINGS : OTHER_NAME_HEADINGS)) return 'name';
      const stat = Object.entries(HEADINGS).find(([, spellings]) => findChoice(heading, spellings))?.[0];
      // "Type" is kept apart from "Damage Type", since it is usually the kind of creature.
      if (normalizeSpelling(heading) === 'type') return 'Type';
      return stat ?? (findColumnStat(heading, lookup) && heading);
    },
    otherColumn(heading, cells) {
      const filled = cells.filter((cell) => !isBlank(cell));
      const figures = filled.filter((cell) => parseFigure(cell.replace(',', '.'), stripItem(heading.toLowerCase())));
      const isStat = figures.length > 0 && figures.length * 2 >= filled.length;
      if (!isStat || throwsRefusal(() => parseNewStatName(heading))) {
        leftOut.push(describeColumn(heading));
        return undefined;
      }
      const suggestion = !allowNew && findMisspeltStat(stripCurrentPrefix(heading), stats);
      // A modifier is worked out from its ability, so nothing is lost if its heading is misspelt.
      if (suggestion && !suggestion.endsWith('-mod'))
        refuse(
          `${quoteValue(heading)} is not a stat. Did you mean ${suggestion}? To make a new one of that name, add --new.`,
        );
      return heading;
    },
  });
  const readable = readEach('character', rows, ({ number, cells }) => {
    const place = `row ${number}`;
    const filled = [...withErrorPrefix(place, cells)].filter(([column, cell]) => column === 'name' || !isBlank(cell));
    return { place, cells: new Map(filled) };
  });
  if (readable.used.length === 0) rejectFaults(readable.leftOut);
  for (const fault of readable.leftOut) leftOut.push(fault);
  return readable.used;
}

/** What one cell adds to a character. */
interface CellReading {
  readonly stats?: [string, string][];
  readonly leftOut?: Omission[];
}

/** Returns the function that reads a column's cells, or undefined if they are not values of its stat. */
function createCellReader(
  heading: string,
  cells: readonly string[],
  lookup: StatLookup,
): ((cell: string) => CellReading) | undefined {
  const known = findColumnStat(heading, lookup);
  const stat = stripItem(known ?? heading.toLowerCase());
  const declared = lookup.stats.get(stat);
  const asTyped = (cell: string): CellReading => ({ stats: [[heading, cell]] });
  // A remark such as "natural armor" only explains its figure, but "16 with mage armor" gives another.
  const isMajor = (kind: string, text: string) =>
    kind === 'cell' ? Boolean(declared) || stat === 'damage' : stat === 'damage' || (stat === 'ac' && /\d/.test(text));
  const describe = (kind: string, text: string, reason: string) => [
    { kind, reason, name: `${heading} ${quoteValue(text)}`, isMajor: isMajor(kind, text) },
  ];
  if (heading === 'Type')
    return cells.some(isDamageType) || !cells.some((cell) => /\p{L}/u.test(cell)) ? asTyped : undefined;
  if (['immune', 'resists', 'vulnerable'].includes(stat))
    return (cell) => {
      const sheet = new SheetBuilder();
      addDamageTypes(sheet, heading, [cell]);
      return { stats: [...sheet.stats], leftOut: sheet.leftOut };
    };
  if (['text', 'list', 'switch'].includes(declared?.kind ?? '') || declared?.words) return asTyped;
  if (!cells.some((cell) => /^[^\p{L}]*\d|^d\d|@/iu.test(cell))) return undefined;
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
      declared || stat in HEADINGS || stat === 'damage' ? parseFigure(cell, stat) : parseUnknownFigure(cell);
    // A declared stat gets the cell as it is, and refuses it with advice if it is wrong.
    if (!figure)
      return declared || cell.includes('@')
        ? asTyped(cell)
        : { leftOut: describe('cell', cell, 'that no stat can hold') };
    const { value, remark } = figure;
    const type = remark.replace(/ damage$/i, '').toLowerCase();
    if (stat === 'damage' && isDamageType(type))
      return {
        stats: [
          [heading, value],
          [heading.replace(/damage$/i, 'type'), type],
        ],
      };
    return { stats: [[heading, value]], leftOut: remark ? describe('remark', remark, 'after a figure') : [] };
  };
}

/**
 * Parses CSV with one character per row. A column is a stat if a rule set or a sheet has that stat, or if at least half
 * of its filled cells are numbers or dice; others are left out, and so is a row with no name or no stats.
 */
export function parseCsvCharacters(text: string, lookup: ImportLookup): Reading<CharacterDraft> {
  const leftOut: Omission[] = [];
  const rows = parseRows(text, lookup, leftOut);
  const headings = new Set(rows.flatMap(({ cells }) => [...cells.keys()]).filter((heading) => heading !== 'name'));
  const statNames = nameColumns([...headings], lookup.game);
  const columns = [...headings].flatMap((heading) => {
    const read = createCellReader(
      statNames.get(heading) ?? heading,
      rows.flatMap(({ cells }) => cells.get(heading) ?? []),
      lookup,
    );
    if (!read) leftOut.push(describeColumn(heading));
    return read ? [{ heading, read }] : [];
  });
  if (columns.length === 0 && leftOut.some(({ refusal }) => !refusal))
    refuse('none of its columns holds a stat. Give it a column of numbers or dice.');
  if (!rows.some(({ cells }) => cells.has('name')))
    refuse('no row has a name. Every row needs one, in a column headed name.');
  const { used, leftOut: faults } = readEach('character', rows, ({ place, cells }): CharacterDraft => {
    const name = cells.get('name') ?? refuse(`${place}: it has no name. Every row needs one, in a column headed name.`);
    const readings = columns.flatMap(({ heading, read }) => {
      const cell = cells.get(heading);
      return cell === undefined ? [] : [read(cell)];
    });
    if (readings.length === 0 && columns.length > 0)
      refuse(`${place}: ${quoteValue(name)} has no stats. Give it one or, if it is a note, remove it.`);
    const stats = readings.flatMap((reading) => reading.stats ?? []);
    return { name, place, stats, leftOut: readings.flatMap((reading) => reading.leftOut ?? []) };
  });
  return {
    used: isDnd5eSheet([...headings], lookup.game) ? correctDnd5eRows(used) : used,
    leftOut: [...leftOut, ...faults],
  };
}
