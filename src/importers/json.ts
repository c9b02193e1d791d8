// Helpers for searching and identifying the JSON documents of other tools.

import { isObject, type JsonObject } from '../engine/parsing/json.js';
import { toStrictNumber } from '../engine/parsing/values.js';
import { checkLimit, LIMITS } from '../engine/util/limits.js';
import { quoteValue } from '../engine/util/refusal.js';

/** Returns the value at a dotted path such as `attributes.hp.max`, or undefined if any step is missing. */
export function valueAt(root: unknown, path: string): unknown {
  let value = root;
  for (const key of path.split('.')) value = isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined;
  return value;
}

/** Returns the number at the first of `paths` that holds one. Other tools often store numbers as text. */
export function numberAt(root: unknown, ...paths: string[]): number | undefined {
  return paths.map((path) => toStrictNumber(valueAt(root, path))).find(Number.isFinite);
}

/** Returns the text or number at the first of `paths` that holds any, as trimmed text. Empty if none does. */
export function textAt(root: unknown, ...paths: string[]): string {
  const toText = (value: unknown) => (['string', 'number'].includes(typeof value) ? String(value).trim() : '');
  return paths.map((path) => toText(valueAt(root, path))).find(Boolean) ?? '';
}

/** Returns the elements of the list at `path`, or the values of the map there. */
export function listAt(root: unknown, path: string): unknown[] {
  const value = valueAt(root, path);
  return Array.isArray(value) ? value : isObject(value) ? Object.values(value) : [];
}

/** Returns the keys and values of the map at `path`. */
export function entriesAt(root: unknown, path: string): [string, unknown][] {
  const value = valueAt(root, path);
  return isObject(value) ? Object.entries(value) : [];
}

/** An object found at any depth in a JSON document. */
export interface NestedObject {
  readonly object: JsonObject;
  /** The `name` of each enclosing object that has one, outermost first. */
  readonly parentNames: readonly string[];
  /** The keys that lead to it. */
  readonly path: readonly string[];
}

/**
 * Yields every object in a JSON value, including the value itself but not arrays, in document order. Throws a `Refusal`
 * if the nesting is too deep.
 */
export function* walkObjects(
  value: unknown,
  parentNames: readonly string[] = [],
  path: readonly string[] = [],
): Generator<NestedObject> {
  if (typeof value !== 'object' || value === null) return;
  checkLimit(LIMITS.nesting, path.length);
  if (isObject(value)) yield { object: value, parentNames, path };
  const names = isObject(value) && typeof value.name === 'string' ? [...parentNames, value.name] : parentNames;
  for (const [key, inner] of Object.entries(value)) yield* walkObjects(inner, names, [...path, key]);
}

/** Returns the id of the game system that a Foundry document was created in, if the document records it. */
export function getFoundrySystemId(document: unknown): string | undefined {
  const { _stats, flags } = Object(document);
  return _stats?.systemId ?? _stats?.exportSource?.systemId ?? flags?.exportSource?.system;
}

/** Says what a document is, if it comes from a tool that wyrd knows. */
export function identifyDocument(document: unknown): string | undefined {
  const { type, rows, results, attributes, profile, outcome, system, data, items } = Object(document);
  const systemId = getFoundrySystemId(document);
  const isFoundryDocument = '_id' in Object(document) || 'formula' in Object(document);
  if (isFoundryDocument && Array.isArray(results) && results.some((result) => typeof result === 'string'))
    return 'a Foundry VTT table whose results are in other files. Export the table from Foundry, which puts them in one';
  if (profile && (type === 'character' || 'ST' in Object(document)) && !Array.isArray(attributes))
    return 'a file of an old GURPS Character Sheet. Open it in a newer one, and save it again';
  if (Array.isArray(results) && results.some((result) => Array.isArray(result?.range)))
    return 'a Foundry VTT table, which is for wyrd table import';
  if (Array.isArray(attributes) && profile) return 'a GURPS Character Sheet file, which is for wyrd character import';
  if (Array.isArray(rows) && /_list$/.test(String(type))) return `a GURPS Character Sheet library (${type})`;
  if (Array.isArray(rows) && rows.some((row) => row?.key || (row?.range && row.text)))
    return 'already a wyrd table, which needs no import';
  if (['monster', 'spell', 'item'].some((key) => textAt(listAt(document, key)[0], 'source')))
    return 'a 5etools file of monsters, spells or items';
  if (outcome) return 'the record of a roll';
  if (isObject(system ?? data) && typeof type === 'string')
    return `a Foundry VTT ${items ? 'actor' : 'document'} of the type ${quoteValue(type)}${systemId ? `, for the system ${quoteValue(systemId)}` : ''}${items ? ', whose fields wyrd does not know' : ''}`;
  return undefined;
}

/** Describes what kind of file a document seems to be, for the error shown when it cannot be imported. */
export const describeDocumentKind = (document: unknown): string =>
  identifyDocument(document) ?? 'JSON or YAML of a kind that wyrd does not know';
