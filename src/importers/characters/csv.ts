// Imports characters from a spreadsheet.

import type { StatLookup } from '../../campaign/state/sheets/edits.js';
import { findMisspeltStat, parseNewStatName, stripItem } from '../../engine/declaration/stats.js';
import { type CsvRow, parseCsvWithHeader } from '../../engine/parsing/csv.js';
import { normalizeSpelling } from '../../engine/parsing/values.js';
import { quoteValue, refuse, throwsRefusal, withErrorPrefix } from '../../engine/util/refusal.js';
import { type Omission, type Reading, readEach, rejectFaults } from '../report.js';
import { createCellReader, isBlank, listsDamageTypes, parseFigure, toCellReader } from './csv-cells.js';
import { createColumnFinder, isDnd5eSheet, nameColumns, stripCurrentPrefix } from './csv-headings.js';
import { correctDnd5eRows } from './dnd5e/csv/corrections.js';
import { findFlagReader } from './dnd5e/csv/flag-columns.js';
import { findTextReader } from './dnd5e/csv/text-columns.js';
import { type CharacterDraft, type ImportLookup, SheetBuilder } from './draft.js';

const findDnd5eReader = (heading: string, cells: readonly string[]) =>
  findFlagReader(heading, cells) ?? findTextReader(heading, cells);

const REPEATED = 'with the same stat as another';

/** Returns the omission that reports a column as left out. */
const describeColumn = (heading: string, reason = 'with no stat'): Omission => ({
  kind: 'column',
  reason,
  name: quoteValue(heading),
  isMajor: true,
});

/** Refuses a file that has a column for each character, with the names across the top. */
function rejectTransposed(rows: readonly CsvRow[], columnFor: (heading: string) => string | undefined): void {
  const [top, ...body] = rows.map(({ cells }) => cells);
  const isFigure = (cell: string) => parseFigure(cell, '') !== undefined;
  const names = top?.slice(1) ?? [];
  if (names.length === 0 || body.length < 2 || names.some((cell) => isFigure(cell) || columnFor(cell))) return;
  const labels = body.filter(([first = '']) => first && columnFor(first));
  const isLabelled = labels.length >= 2 && labels.length * 2 >= body.length;
  const isUnlabelled = names.length > body.length && !columnFor(top?.[0] ?? '') && body[0]?.every(isFigure);
  if (isLabelled || isUnlabelled)
    refuse('its names seem to run across the top. Give each character a row, under headings such as name and hp.');
}

/**
 * Returns the rows of a CSV file with their non-blank cells by heading, and appends to `leftOut` the unknown columns
 * that are mostly text, and the faulty rows. Throws a `Refusal` if a heading looks like a misspelt stat, unless
 * `allowNew` is set.
 */
function parseRows(text: string, lookup: StatLookup, leftOut: Omission[]) {
  const { stats, allowNew } = lookup;
  const columnFor = createColumnFinder(text, lookup);
  const rows = parseCsvWithHeader(text, {
    known: ['name', ...stats.keys()],
    columnFor,
    checkLayout: (all) => rejectTransposed(all, columnFor),
    onRepeat: (heading) => leftOut.push(describeColumn(heading, REPEATED)),
    otherColumn(heading, cells) {
      const filled = cells.filter((cell) => !isBlank(cell));
      if (findDnd5eReader(heading, filled)) return heading;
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

/** Adds the stats from a row's text to those that have columns of their own, which take precedence. */
function addSharedStats(own: CharacterDraft['stats'], sheet: SheetBuilder): CharacterDraft['stats'] {
  const taken = new Set(own.map(([name]) => normalizeSpelling(name)));
  // A wielded weapon would replace the row's own attack.
  if (taken.has('damage')) taken.add('wields');
  return [...own, ...[...sheet.stats].filter(([name]) => !taken.has(normalizeSpelling(name)))];
}

/**
 * Parses CSV with one character per row. A column is a stat if a rule set or a sheet has that stat, or if at least half
 * of its filled cells are numbers or dice; others are left out, and so is a row with no name or no stats.
 */
export function parseCsvCharacters(text: string, lookup: ImportLookup): Reading<CharacterDraft> {
  const leftOut: Omission[] = [];
  const rows = parseRows(text, lookup, leftOut);
  const headings = new Set(rows.flatMap(({ cells }) => [...cells.keys()]).filter((heading) => heading !== 'name'));
  const isDnd5e = isDnd5eSheet([...headings], lookup.game);
  const statNames = nameColumns([...headings], lookup);
  const getStat = (heading: string) => normalizeSpelling(statNames.get(heading) ?? heading);
  // A heading that was matched to a stat keeps it, so that "Max HP" is not displaced by "Hit Points".
  const preferred = [...statNames.keys(), ...headings];
  const columns = [...headings].flatMap((heading) => {
    if (preferred.find((other) => getStat(other) === getStat(heading)) !== heading) {
      leftOut.push(describeColumn(heading, REPEATED));
      return [];
    }
    const cells = rows.flatMap((row) => row.cells.get(heading) ?? []);
    const readText = isDnd5e ? findDnd5eReader(heading, cells) : undefined;
    const read = readText ? toCellReader(readText) : createCellReader(statNames.get(heading) ?? heading, cells, lookup);
    if (!read) leftOut.push(describeColumn(heading));
    return read ? [{ heading, read }] : [];
  });
  if (columns.length === 0 && leftOut.some(({ refusal }) => !refusal))
    refuse('none of its columns holds a stat. Give it a column of numbers or dice.');
  if (!rows.some(({ cells }) => cells.has('name')))
    refuse('no row has a name. Every row needs one, in a column headed name.');
  const { used, leftOut: faults } = readEach('character', rows, ({ place, cells }): CharacterDraft => {
    const name = cells.get('name') ?? refuse(`${place}: it has no name. Every row needs one, in a column headed name.`);
    const sheet = new SheetBuilder();
    const readings = columns.flatMap(({ heading, read }) => {
      const cell = cells.get(heading);
      return cell === undefined ? [] : [read(cell, sheet)];
    });
    // A blank list of resistances says that there are none.
    if (readings.length === 0 && !columns.every(({ heading }) => listsDamageTypes(heading)))
      refuse(`${place}: ${quoteValue(name)} has no stats. Give it one or, if it is a note, remove it.`);
    const stats = addSharedStats(
      readings.flatMap((reading) => reading.stats ?? []),
      sheet,
    );
    const omissions = [...readings.flatMap((reading) => reading.leftOut ?? []), ...sheet.leftOut];
    const unread = readings.flatMap((reading) => reading.unread ?? []);
    // A row of mostly unreadable cells is not a character. Its stats get those cells, and refuse them with advice.
    return { name, place, stats: unread.length > stats.length ? [...stats, ...unread] : stats, leftOut: omissions };
  });
  return {
    used: isDnd5e ? correctDnd5eRows(used, lookup.game) : used,
    leftOut: [...leftOut, ...faults],
  };
}
