// Decides whether an imported file is structured data (JSON or YAML), and parses it.
// Uses js-yaml because Foundry's tools write with it, and a stricter parser rejects their packs.

import { loadAll, YAMLException } from 'js-yaml';
import { isObject, parseJson } from '../engine/parsing/json.js';
import { LIMITS } from '../engine/util/limits.js';
import { catchRefusal, refuse, withErrorPrefix } from '../engine/util/refusal.js';

/**
 * Parses JSON into a list of documents. Also accepts a Foundry pack, which has one document per line, and in which a
 * later line replaces or deletes an earlier one with the same id.
 */
function parseJsonDocuments(text: string): unknown[] {
  if (!/^\s*\{.*\}[ \t]*\n\s*\{/.test(text)) return [parseJson(text)].flat();
  const byId = new Map<unknown, unknown>();
  for (const [index, line] of text.split('\n').entries()) {
    if (line.trim() === '') continue;
    const document = Object(withErrorPrefix(`line ${index + 1}`, () => parseJson(line)));
    if (document.$$deleted) byId.delete(document._id);
    else byId.set(document._id ?? index, document);
  }
  return [...byId.values()];
}

const isObjectOrArray = (value: unknown): value is object => typeof value === 'object' && value !== null;

/**
 * Throws if the documents are too large with their YAML aliases expanded. A few lines of aliases can represent billions
 * of values, so this runs before anything traverses them.
 */
function checkExpandedSize(documents: unknown[]): void {
  const pending: unknown[] = [documents];
  for (let size = 0; pending.length > 0; ) {
    const value = pending.pop();
    const inner = isObjectOrArray(value) ? Object.values(value) : [];
    size += typeof value === 'string' ? value.length : inner.length;
    if (size > LIMITS.fileBytes.most)
      refuse(`its YAML aliases repeat too much: expanded, it is over ${LIMITS.fileBytes.most} characters.`);
    for (const each of inner) pending.push(each);
  }
}

/** Parses YAML into a list of documents, flattening top-level lists. Throws a `Refusal` if it is invalid. */
function parseYamlDocuments(text: string): unknown[] {
  try {
    const documents = loadAll(text)
      .flat()
      .filter((document) => document !== null);
    checkExpandedSize(documents);
    return documents;
  } catch (error) {
    if (error instanceof RangeError) refuse('it is not valid YAML: it is nested too deeply.');
    if (!(error instanceof YAMLException)) throw error;
    return refuse(`it is not valid YAML: ${error.mark ? `line ${error.mark.line + 1}: ` : ''}${error.reason}.`);
  }
}

/**
 * Parses a JSON or YAML file, recognised by its extension or its content, into a list of documents. Returns undefined
 * for any other kind of file, and throws a `Refusal` if the JSON or YAML is invalid.
 */
export function parseStructuredFile(text: string, fileName: string): unknown[] | undefined {
  if (/\.ya?ml$/i.test(fileName)) return parseYamlDocuments(text);
  if (/\.(md|markdown)$/i.test(fileName)) return undefined;
  if (/\.(json|jsonl|db|gcs)$/i.test(fileName) || /^\s*(\{|\[\s*\{)/.test(text)) return parseJsonDocuments(text);
  if (/\.[ct]sv$/i.test(fileName)) return undefined;
  // Most plain lists are also valid YAML, so the text counts as data only if it has nested maps.
  const documents = catchRefusal(() => parseYamlDocuments(text));
  const hasNestedMap = (document: unknown) => isObject(document) && Object.values(document).flat().some(isObject);
  return Array.isArray(documents) && documents.every(isObject) && documents.some(hasNestedMap) ? documents : undefined;
}
