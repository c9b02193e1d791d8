// Resolving a stored record again, and comparing the two.
import * as v from 'valibot';
import { RECORD_FORMAT } from '../engine/record.js';
import { quoted, Refusal, refuse } from '../engine/refusal.js';
import { type Asked, checkRequest } from '../engine/request.js';
import { type Resolution, resolveRequest } from '../engine/resolution.js';
import type { Roll } from '../engine/rolled-dice.js';
import type { OwnTable } from '../engine/tables.js';
import { checked, entriesOf, holdToFormat } from '../reading/json.js';
import { commandNamed, SYSTEMS, tablesWith } from '../systems/index.js';

const plain = <Value extends v.GenericSchema>(value: Value) =>
  v.pipe(
    entriesOf(value),
    v.transform((entries) => Object.fromEntries(entries) as Record<string, v.InferOutput<Value>>),
  );

const MODIFIERS = v.array(v.object({ label: v.string(), value: v.number() }));

const RECORD = v.object({
  format: v.literal(RECORD_FORMAT),
  command: v.string(),
  seed: v.string(),
  input: plain(v.unknown()),
  outcome: plain(v.unknown()),
  rolls: v.array(
    v.looseObject({
      name: v.string(),
      modifiers: v.optional(MODIFIERS),
      test: v.optional(v.looseObject({ modifiers: MODIFIERS })),
    }),
  ),
  achieved: v.boolean(),
  label: v.nullable(v.string()),
  mods: MODIFIERS,
  dice: plain(v.array(v.number())),
  rules: plain(v.union([v.string(), v.number()])),
  tables: plain(v.string()),
});
export type StoredRecord = v.InferOutput<typeof RECORD>;

/** The record may be sound, but this wyrd cannot tell. */
export class Unverifiable extends Refusal {}

export function readRecord(json: unknown): StoredRecord {
  holdToFormat(json, RECORD_FORMAT);
  return checked(RECORD, json);
}

export type TableFinder = (digest: string) => OwnTable | undefined;

export function tablesOf(record: StoredRecord, find: TableFinder): OwnTable[] {
  return Object.entries(record.tables).map(([id, digest]) => {
    const own = find(digest);
    if (own?.digest === digest && own.table.id === id) return own;
    throw new Unverifiable(
      `it was made with other tables: a version of ${id} with the digest ${digest.slice(0, 12)}. Give that one with --tables.`,
    );
  });
}

export function commandOf(record: StoredRecord) {
  return commandNamed(record.command) ?? refuse(`command: wyrd has no ${quoted(record.command)}.`);
}

export function resolveAgain(record: StoredRecord, find: TableFinder): Resolution {
  const tables = tablesWith(tablesOf(record, find));
  const asked: Asked = record;
  return resolveRequest(checkRequest(commandOf(record), asked, { systems: SYSTEMS, tables }), record.seed);
}

/** A roll without its wording, which may change between releases. */
function figuresOf({ row: _, working: __, modifiers, test, ...figures }: StoredRecord['rolls'][number] | Roll) {
  const values = (list?: readonly { value: number }[]) => list?.map(({ value }) => value);
  return { ...figures, modifiers: values(modifiers), test: test && { ...test, modifiers: values(test.modifiers) } };
}

function differenceAt(path: string, stored: unknown, right: unknown): string | undefined {
  if (stored === right) return undefined;
  if (
    typeof stored === 'object' &&
    typeof right === 'object' &&
    stored &&
    right &&
    Array.isArray(stored) === Array.isArray(right)
  ) {
    for (const key of new Set([...Object.keys(right), ...Object.keys(stored)])) {
      const difference = differenceAt(`${path}.${key}`, Object(stored)[key], Object(right)[key]);
      if (difference) return difference;
    }
    return undefined;
  }
  const shown = (value: unknown) => JSON.stringify(value)?.slice(0, 80) ?? 'nothing';
  return `${path} is ${shown(stored)}, where the seed, the inputs and the rules give ${shown(right)}.`;
}

export function differenceFrom(record: StoredRecord, { log, outcome, achieved }: Resolution): string | undefined {
  for (let place = 0; place < Math.max(log.length, record.rolls.length); place++) {
    const [stored, right] = [record.rolls[place], log[place]];
    const difference = differenceAt(
      `rolls.${(right ?? stored)?.name}`,
      stored && figuresOf(stored),
      right && figuresOf(right),
    );
    if (difference) return difference;
  }
  return differenceAt('outcome', record.outcome, outcome) ?? differenceAt('achieved', record.achieved, achieved);
}
