import { sha256 as hash } from '@noble/hashes/sha2';
import { bytesToHex } from '@noble/hashes/utils';
import { holdTo, LIMITS } from './limits.js';
import type { OwnTable, Table } from './tables.js';
import type { OwnProcedure } from './versions.js';

export function sha256(text: string): string {
  return bytesToHex(hash(text));
}

/** JSON with every object's keys in order, so that equal data is equal text. This is a stored format. */
export function canonical(data: unknown): string {
  if (Array.isArray(data)) return `[${data.map((item) => canonical(item ?? null)).join(',')}]`;
  if (typeof data !== 'object' || data === null) return JSON.stringify(data);
  const entries = Object.entries(data).filter(([, value]) => value !== undefined);
  entries.sort(([a], [b]) => (a < b ? -1 : 1));
  return `{${entries.map(([key, value]) => `${JSON.stringify(key)}:${canonical(value)}`).join(',')}}`;
}

/** The digest is of what the table says, however its file is laid out. */
export function withDigest(table: Table): OwnTable {
  const { id, title, note, dice, overlaps, columns, diceInText, rows } = table;
  return { table, digest: digestOf({ id, title, note, dice, overlaps, columns, diceInText, rows }) };
}

export const digestOf = (data: unknown): string => sha256(canonical(data));

export const procedureName = (raw: unknown): string =>
  String(raw).normalize('NFC').trim().toLowerCase().replace(/\s+/g, ' ');

/** The order of keys counts in a procedure, so its digest is of its JSON as it stands. */
export function ownProcedure(procedure: unknown): OwnProcedure {
  const json = JSON.stringify(procedure) ?? '';
  holdTo(LIMITS.procedureSize, json.length);
  return { name: procedureName(Object(procedure).name ?? ''), procedure, digest: sha256(json) };
}
