// Detects the format of a character file, calls its reader, and accounts for whatever the reader did not use.

import { nameKey } from '../../campaign/state/sheets/sheet.js';
import { isObject, type JsonObject } from '../../engine/parsing/json.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import {
  catchRefusal,
  didYouMean,
  quoteValue,
  Refusal,
  refuse,
  throwsRefusal,
  withErrorPrefix,
} from '../../engine/util/refusal.js';
import { formatList, truncateList } from '../../engine/util/text.js';
import { parseStructuredFile } from '../documents.js';
import { describeDocumentKind, listAt, textAt } from '../json.js';
import { type Omission, type Reading, rejectFaults } from '../report.js';
import { parseCsvCharacters } from './csv.js';
import { FIVE_E_TOOLS_MONSTER } from './dnd5e/five-e-tools.js';
import { FOUNDRY_DND5E } from './dnd5e/foundry/format.js';
import { SRD_MONSTER } from './dnd5e/srd-monster.js';
import { type CharacterDraft, type CharacterFormat, type ImportLookup, SheetBuilder } from './draft.js';
import { FOUNDRY_GURPS } from './gurps/foundry.js';
import { GCS } from './gurps/gcs.js';
import { FOUNDRY_HERESY } from './heresy/foundry.js';

const FORMATS = [GCS, FOUNDRY_GURPS, FOUNDRY_HERESY, FOUNDRY_DND5E, SRD_MONSTER, FIVE_E_TOOLS_MONSTER];

const SUPPORTED_FORMATS =
  'wyrd reads CSV, GURPS Character Sheet files, monsters from 5e-database and 5etools, and Foundry VTT actors for dnd5e, GURPS, Dark Heresy and Rogue Trader.';

const findFormat = (document: unknown) =>
  isObject(document) ? FORMATS.find((format) => format.recognises(document)) : undefined;

/** The module Compendium Folders stores each folder of a pack as an empty document with this name. */
const isNoPlaceholder = (document: unknown) => textAt(document, 'name') !== '#[CF_tempEntity]';

/**
 * Returns the documents in a wrapper such as `{ "monsters": [...] }` or `{ "actor": {...} }`, or else the document
 * itself.
 */
function unwrap(document: unknown): unknown[] {
  if (!isObject(document) || findFormat(document)) return [document];
  const inner = Object.values(document).flatMap((value) => (Array.isArray(value) || findFormat(value) ? value : []));
  return inner.some(findFormat) ? inner : [document];
}

/**
 * Returns the characters that `picks` name, in file order, or all of them if there are no picks. Throws a `Refusal` if
 * a pick matches none.
 */
function pickByName<T extends { readonly name: string }>(all: readonly T[], picks: readonly string[]): readonly T[] {
  if (picks.length === 0) return all;
  const names = all.map(({ name }) => name);
  const [known, wanted] = [new Set(names.map(nameKey)), new Set(picks.map(nameKey))];
  for (const pick of picks)
    if (!known.has(nameKey(pick)))
      refuse(`--pick: it has no character named ${quoteValue(pick)}.${didYouMean(pick, names)}`);
  return all.filter(({ name }) => wanted.has(nameKey(name)));
}

/** Says what the limit counts, since "5000 characters" alone reads as the length of some text. */
const checkCharacterCount = (count: number) =>
  withErrorPrefix(`it has ${count} sheets, so choose some with --pick`, () => checkLimit(LIMITS.characters, count));

/** Reads one character. Every part of the document that the reader does not mark as used is left out. */
function readCharacter(format: CharacterFormat, document: JsonObject, name: string): CharacterDraft {
  const sheet = new SheetBuilder();
  if (listAt(document, 'items').some((item) => typeof item === 'string'))
    refuse('its items are in other files. Export the actor from Foundry, which puts them in one.');
  format.read(document, sheet);
  for (const stat of format.essentials)
    if (!sheet.stats.has(stat)) sheet.leaveOut('stat', stat, 'that could not be found or worked out');
  const unused = format.listParts(document).filter(({ source }) => !sheet.used.has(source));
  const { stats, absent, leftOut, notes } = sheet;
  return { name, place: quoteValue(name), stats: [...stats], absent, notes, leftOut: [...leftOut, ...unused] };
}

/** Numbers repeated names, as in `Guard (2)`, skipping any number that is in use. */
function numberRepeats<T extends { readonly name: string }>(all: readonly T[]): (T & { isRenamed?: true })[] {
  const taken = new Set(all.map(({ name }) => nameKey(name)));
  const counts = new Map<string, number>();
  return all.map((each) => {
    let count = (counts.get(nameKey(each.name)) ?? 0) + 1;
    while (count > 1 && taken.has(nameKey(`${each.name} (${count})`))) count++;
    counts.set(nameKey(each.name), count);
    return count > 1 && each.name ? { ...each, name: `${each.name} (${count})`, isRenamed: true } : each;
  });
}

/** A character, and whether its name was numbered. */
type NamedDraft = CharacterDraft & { readonly isRenamed?: true };

/**
 * Numbers a spreadsheet's repeated names, unless half of its rows give an earlier name other stats. The import refuses
 * such a file, which is more likely a log or a mistake than a list of characters.
 */
function numberRepeatedRows(rows: readonly CharacterDraft[]): readonly NamedDraft[] {
  const firstStats = new Map(rows.toReversed().map(({ name, stats }) => [nameKey(name), stats.join()]));
  const conflicts = rows.filter(({ name, stats }) => firstStats.get(nameKey(name)) !== stats.join());
  return conflicts.length * 2 >= rows.length ? rows : numberRepeats(rows);
}

const MAX_RENAMED_NAMES = 5;

/** Gives the characters whose names were numbered one note that lists them. */
function noteRenamed(drafts: readonly NamedDraft[]): CharacterDraft[] {
  const names = drafts.flatMap(({ name, isRenamed }) => (isRenamed ? quoteValue(name) : []));
  const note = `repeated names are numbered: ${formatList(truncateList(names, MAX_RENAMED_NAMES))}.`;
  return drafts.map(({ isRenamed, ...draft }) =>
    isRenamed ? { ...draft, notes: [...(draft.notes ?? []), note] } : draft,
  );
}

/**
 * Reads the characters among a file's documents, numbering repeated names. An unreadable document is left out, but
 * throws a `Refusal` if it was picked or if no document can be read.
 */
function readDocuments(documents: unknown[], fileName: string, picks: readonly string[]): Reading<NamedDraft> {
  if (documents.length === 0) refuse(`it is an empty list. ${SUPPORTED_FORMATS}`);
  const fileStem = documents.length === 1 ? /([^\\/]+)\.\w+$/.exec(fileName)?.[1] : undefined;
  const named = documents.map((document) => {
    const format = findFormat(document);
    const name = textAt(document, format?.namePath ?? 'name') || fileStem;
    return { document, format, name: name?.replace(/\s+/g, ' ') ?? '' };
  });
  const picked = pickByName(numberRepeats(named), picks);
  checkCharacterCount(picked.filter(({ format }) => format).length);
  const results = picked.map(({ document, format, name, isRenamed }) => ({
    name,
    format,
    result: catchRefusal(() => {
      if (!format || !isObject(document)) refuse(`it is ${describeDocumentKind(document)}. ${SUPPORTED_FORMATS}`);
      return {
        ...readCharacter(format, document, name || refuse('the character has no name. Give it one.')),
        isRenamed,
      };
    }),
  }));
  const used = results.flatMap(({ result }) => (result instanceof Refusal ? [] : [result]));
  const leftOut = results.flatMap(({ name, format, result }): Omission[] => {
    if (!(result instanceof Refusal)) return [];
    if (used.length === 0 || picks.length > 0) throw result;
    const reason = `with no character that wyrd can read${format ? `, as ${result.message.replace(/\..*/, '')}` : ''}`;
    return [{ kind: 'entry', plural: 'entries', reason, name: name && quoteValue(name), isMajor: Boolean(format) }];
  });
  return { used, leftOut };
}

/**
 * Parses a file's text as structured documents or else as CSV, and returns the picked characters. Throws a `Refusal`
 * for XML, HTML, PDF and Markdown.
 */
function readFile(text: string, fileName: string, lookup: ImportLookup, picks: readonly string[]) {
  if (/^\s*</.test(text) && (/\.gcs$/i.test(fileName) || /<character\b[^>]*\bversion=/.test(text.slice(0, 1000))))
    refuse('it is XML from an old GURPS Character Sheet. Open it in a newer GCS, and save it again.');
  if (/^\s*<|^%PDF/.test(text)) refuse(`it is XML, a web page or a PDF. ${SUPPORTED_FORMATS}`);
  if (/\.md$/i.test(fileName)) refuse(`it is Markdown. ${SUPPORTED_FORMATS}`);
  const documents = parseStructuredFile(text, fileName);
  if (documents) return readDocuments(documents.flatMap(unwrap).filter(isNoPlaceholder), fileName, picks);
  const { used: rows, leftOut } = parseCsvCharacters(text, lookup);
  const used = numberRepeatedRows(rows);
  // A character that was picked and is missing may be in a faulty row.
  if (throwsRefusal(() => pickByName(used, picks))) rejectFaults(leftOut);
  return { used: pickByName(used, picks), leftOut: leftOut.filter(({ refusal }) => !refusal || picks.length === 0) };
}

/**
 * Returns the characters in a file, or those that `picks` name, and everything about them that was left out. Throws a
 * `Refusal` if the format is not supported.
 */
export function parseCharacterFile(
  text: string,
  fileName: string,
  lookup: ImportLookup,
  picks: readonly string[] = [],
): Reading<CharacterDraft> {
  const { used, leftOut } = readFile(text, fileName, lookup, picks);
  checkCharacterCount(used.length);
  const ofCharacters = used.flatMap((draft) =>
    draft.leftOut.map((omission) => (omission.name && used.length > 1 ? { ...omission, owner: draft.name } : omission)),
  );
  return { used: noteRenamed(used), leftOut: [...leftOut, ...ofCharacters] };
}
