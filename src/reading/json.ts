import * as v from 'valibot';
import { didYouMean, quoted, Refusal, refuse } from '../engine/refusal.js';

/** Of a file. */
export interface Line {
  readonly number: number;
  readonly text: string;
}

export type JsonObject = Readonly<Record<string, unknown>>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    if (text.trim() === '') refuse('it is empty, where JSON was expected.');
    const place = (_: string, position: string) => `on line ${text.slice(0, Number(position)).split('\n').length}`;
    return refuse(
      `it is not JSON: ${(error as Error).message.replace(/in JSON at position (\d+).*/, place).replace(/\s+/g, ' ')}`,
    );
  }
}

export class NewerFormat extends Refusal {}

/** Refuses what a later release wrote, before its shape is judged by this one's. */
export function holdToFormat(stored: unknown, known: number): void {
  const format: unknown = Object(stored).format;
  if (typeof format === 'number' && format > known) {
    throw new NewerFormat(`it is in a newer format, ${format}, and this wyrd reads up to ${known}. Upgrade wyrd.`);
  }
}

function explain(issue: v.BaseIssue<unknown>): string {
  const steps = issue.path ?? [];
  const place = steps
    .map(({ key }) => (typeof key === 'number' ? key + 1 : String(key)))
    .join(' ')
    .replace(/^rows (?=\d)/, 'row ');
  if (issue.expected === 'never')
    return `${place}: wyrd knows no such key.${didYouMean(String(steps.at(-1)?.key), knownKeys(issue))}`;
  if (issue.input === undefined) return `${place} is missing.`;
  const problem =
    issue.kind === 'validation' ? issue.message : `expected ${issue.type === 'custom' ? 'an object' : issue.expected}`;
  return `${place}${place && ': '}${problem}, but found ${quoted(issue.input)}.`;
}

/** A closed object gives its keys as its message, so that a misspelt one can be put right. */
export function closed<const Entries extends v.ObjectEntries>(entries: Entries) {
  return v.strictObject(entries, Object.keys(entries).join(' '));
}

function knownKeys(issue: v.BaseIssue<unknown>): string[] {
  return issue.message.split(' ');
}

export function checked<Schema extends v.GenericSchema>(schema: Schema, value: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, value, { abortEarly: true });
  return result.success ? result.output : refuse(explain(result.issues[0]));
}

/** An object's entries, whatever its keys. Valibot's own record drops such keys as `__proto__` in silence. */
export function entriesOf<Value extends v.GenericSchema>(value: Value) {
  return v.pipe(
    v.custom<object>(isObject),
    v.transform((input) => new Map(Object.entries(input))),
    v.map(v.string(), value),
  );
}

/** A list stands for its items, and the line that `batch` gives for a bad command stands for nothing. */
export function itemsOf(json: unknown): unknown[] {
  return [json]
    .flat()
    .filter((item) => !('error' in Object(item) && 'line' in Object(item) && !('format' in Object(item))));
}
