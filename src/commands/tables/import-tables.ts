import { basename } from 'node:path';
import type { Workspace } from '../../campaign/workspace/workspace.js';
import { rejectMistakenDice } from '../../engine/notation/expression.js';
import { normalizeSpelling } from '../../engine/parsing/values.js';
import { createTableChecker } from '../../engine/tables/check.js';
import { createCustomTable } from '../../engine/tables/digest.js';
import { toTableId } from '../../engine/tables/load.js';
import { findRangeProblems } from '../../engine/tables/ranges.js';
import type { Table } from '../../engine/tables/tables.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { didYouMean, quoteValue, refuse, withErrorPrefix } from '../../engine/util/refusal.js';
import { compact, pluralize, truncateList } from '../../engine/util/text.js';
import { readEach, rejectFaults, reportOmissions } from '../../importers/report.js';
import { fillsUsualDice, stripDiceFromTitle } from '../../importers/tables/dice.js';
import type { TableDraft, TableLink } from '../../importers/tables/draft.js';
import { finalizeTableDraft, type ImportedTable } from '../../importers/tables/finish.js';
import { parseTableFile } from '../../importers/tables/formats.js';
import { LENIENT_TABLE_RULING } from '../../rules/general/read-rows.js';

export interface ImportOptions {
  /** The file's path. Its extension determines the format. */
  readonly file?: string;
  /** The id for a single table, or the id prefix for several. */
  readonly id?: string;
  readonly dice?: string;
  /** Selects one of several tables, by number or title. */
  readonly pick?: string;
  /** Only one table can be output. If the file has one table and some plain lists, the lists are ignored. */
  readonly single?: boolean;
}

const MAX_WARNINGS = 50;
/** Faults in ranges come in runs, and `table check` lists them all. */
const MAX_FAULTS = 10;

/** Formats table titles as a numbered list to choose from with `--pick`. A list of more than 50 is truncated. */
const formatTableMenu = (tables: readonly { title?: string }[]): string =>
  truncateList(
    tables.map(({ title = 'untitled' }, index) => `  ${index + 1}  ${title}`),
    50,
  ).join('\n');

/**
 * Returns the one table that `--pick` selects by number, title or part of a title. Throws unless exactly one matches.
 */
function pickDraft(drafts: readonly TableDraft[], pick: string): TableDraft {
  const filterByTitle = (matches: (title: string) => boolean) =>
    drafts.filter(({ title = '' }) => matches(normalizeSpelling(title)));
  const [draft] =
    [
      /^\d+$/.test(pick) ? drafts.filter((_, index) => index + 1 === Number(pick)) : [],
      filterByTitle((title) => title === normalizeSpelling(pick)),
      filterByTitle((title) => title.endsWith(`:${normalizeSpelling(pick)}`)),
      /^\d+$/.test(pick) ? [] : filterByTitle((title) => title.includes(normalizeSpelling(pick))),
    ].find((found) => found.length === 1) ?? [];
  const suggestion = didYouMean(pick, compact(drafts.map(({ title }) => title)));
  return (
    draft ??
    refuse(
      `--pick: ${quoteValue(pick)} is not the number or the title of just one table.${suggestion} They are:\n${formatTableMenu(drafts)}`,
    )
  );
}

/** Windows reserves these names for devices, so no file can have one. */
const RESERVED_FILE_NAMES = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/**
 * Assigns a unique id to each imported table: from the file's base name if there is one table, or else from its title.
 */
function assignTableIds(drafts: readonly TableDraft[], fileStem: string): Map<TableDraft, string> {
  const taken = new Set<string>();
  const counts = new Map<string, number>();
  return new Map(
    drafts.map((draft) => {
      const names = [fileStem, stripDiceFromTitle(draft.title ?? '')];
      const base = toTableId(
        (compact(drafts.length > 1 ? names.reverse() : names)[0] ?? 'table').replaceAll('/', ' '),
      ).replace(RESERVED_FILE_NAMES, '$&-table');
      let id = base;
      while (taken.has(id)) id = `${base}-${counts.set(base, (counts.get(base) ?? 1) + 1).get(base)}`;
      taken.add(id);
      return [draft, id];
    }),
  );
}

/** Returns the tables that are surely rolled on, or else the likeliest others. Throws if there are only notes. */
function findRolledDrafts(all: readonly TableDraft[]): readonly TableDraft[] {
  const sure = all.filter(({ isDoubtful }) => !isDoubtful);
  if (sure.length > 0 || all.length === 0) return sure;
  const possible = all.filter(({ isLookup }) => !isLookup);
  const fitting = possible.filter(({ list, rows }) => !list && fillsUsualDice(rows));
  if (fitting.length > 0) return fitting;
  if (possible.length === 1 || (possible.length > 1 && possible.every(({ list }) => !list))) return possible;
  return refuse(
    `it names no dice, so it may be only notes or figures to look up. To take a table, give --pick and its number:\n${formatTableMenu(all)}`,
  );
}

/** Returns the tables to import without `--pick`. If there is room for only one, the lists beside it are left out. */
function selectDrafts(all: readonly TableDraft[], { single }: ImportOptions, warn: Workspace['warn']) {
  const rest = findRolledDrafts(all);
  const kept = new Set(rest);
  const doubtful = [...all.entries()].filter(([, draft]) => !kept.has(draft));
  const omissions = doubtful.map(([index, { title = 'untitled', list }]) => ({
    kind: list ? 'list' : 'table',
    reason: `with no dice, which may be only ${list ? 'notes' : 'for looking up'}`,
    name: `${index + 1}: ${quoteValue(title)}`,
    isMajor: true,
  }));
  for (const message of reportOmissions(omissions)) warn(`${message} To take one, give --pick and its number.`);
  const grids = rest.filter(({ list }) => !list);
  if (!single || grids.length !== 1 || rest.length === 1) return rest;
  warn(
    `${pluralize(rest.length - 1, 'list')} beside the table ${rest.length > 2 ? 'are' : 'is'} left out. To take those too, give --output DIR or --save.`,
  );
  return grids;
}

/** Parses a file's text into tables, applying `--pick`, assigning ids and resolving links between the tables. */
function parseImportedTables(
  text: string,
  options: ImportOptions,
  { rulebook }: Workspace,
  warn: Workspace['warn'],
): ImportedTable[] {
  const fileName = basename(options.file ?? '');
  const { used: filled, leftOut } = parseTableFile(text, fileName);
  const drafts = options.pick === undefined ? selectDrafts(filled, options, warn) : filled;
  if (options.pick === undefined) withErrorPrefix('without --pick', () => checkLimit(LIMITS.tables, drafts.length));
  for (const warning of reportOmissions(leftOut)) warn(warning);
  if (drafts.length === 0)
    refuse(
      'it holds no table. Give a list with a row on each line, or start each row with a range, such as 01-07 or 8.',
    );

  const chosen = options.pick === undefined ? drafts : [pickDraft(drafts, options.pick)];
  const ids = assignTableIds(drafts, fileName.replace(/\.\w+$/, ''));
  const idOf = (draft: TableDraft) =>
    (chosen.length === 1 && options.id) || compact([options.id, ids.get(draft)]).join('/');
  const finishAll = (wanted: readonly TableDraft[]) =>
    readEach('table', wanted, (draft) => {
      const resolve = (link: TableLink) => (link.ref === null ? idOf(draft) : resolveLink(link, wanted));
      const finish = () => finalizeTableDraft(draft, { id: idOf(draft), dice: options.dice }, resolve, rulebook.slots);
      return {
        draft,
        table: chosen.length > 1 ? withErrorPrefix(quoteValue(draft.title ?? idOf(draft)), finish) : finish(),
      };
    });
  const resolveLink = ({ ref, name }: TableLink, wanted: readonly TableDraft[]) => {
    const draft =
      wanted.find((each) => ref && each.ref === ref) ??
      wanted.find(({ title }) => name && title === name) ??
      wanted.find((each) => name && ids.get(each) === toTableId(name));
    return draft ? idOf(draft) : [...rulebook.tables.custom.keys()].find((id) => name && id === toTableId(name));
  };
  const { used, leftOut: faults } = finishAll(chosen);
  if (used.length === 0) rejectFaults(faults);
  for (const warning of reportOmissions(faults)) warn(warning);
  // No row may lead to a table that was left out, so the links are resolved again without those.
  const finished = faults.length > 0 ? finishAll(used.map(({ draft }) => draft)).used : used;
  return finished.map(({ table }) => table);
}

/**
 * Parses the tables in a file from another tool, without saving them, and reports a summary and any problems for each
 * as a warning. A table with faulty ranges is returned marked `lenient`. `source` is the file's name in messages.
 */
export function importTables(workspace: Workspace, source: string, text: string, options: ImportOptions): Table[] {
  const { rulebook, warn } = workspace;
  withErrorPrefix('--die', () => rejectMistakenDice(options.dice ?? ''));
  const imported = withErrorPrefix(source, () =>
    parseImportedTables(text, options, workspace, (warning) => warn(`${source}: ${warning}`)),
  );
  const customTables = imported.map(({ table }) => [table.id, createCustomTable(table)] as const);
  const findErrors = createTableChecker(
    rulebook.with({ tables: new Map([...rulebook.tables.custom, ...customTables]) }).tables,
  );
  return imported.map(({ table, guessed, warnings }) => {
    const faults = findErrors(table);
    const lenient = findRangeProblems(table).some((fault) => faults.includes(fault));
    const summary = `${table.title}: ${table.dice}${guessed ? ' (going by the rows)' : ''}, ${pluralize(table.rows.length, 'row')}.`;
    const remarks = [
      ...truncateList([...new Set(warnings)], MAX_WARNINGS),
      ...truncateList(faults, MAX_FAULTS),
      lenient && `until that is fixed: ${LENIENT_TABLE_RULING.decision}`,
    ];
    warn([summary, ...compact(remarks)].join('\n  '));
    return lenient ? { ...table, lenient } : table;
  });
}
