// One line of the journal. Its header is chained by hash, and stands for its body by a salted digest,
// so that a copy without the bodies of secret entries still verifies. This is a stored format.
import { randomBytes } from 'node:crypto';
import * as v from 'valibot';
import { canonical, sha256 } from '../digest.js';
import type { RollRecord } from '../engine/record.js';
import { checked, holdToFormat } from '../reading/json.js';
import { SHEET } from './characters-file.js';
import type { Cast } from './consequences.js';
import { CAMPAIGN_FORMAT } from './folder.js';
import { STAT_NAMES } from './sheet-edits.js';
import type { Change } from './sheets.js';

export const KINDS = ['roll', 'amend', 'undo', 'sheet', 'seal', 'salt', 'unseal'] as const;

export interface Seal {
  /** The SHA-256 of the secret. */
  readonly digest: string;
  /** The players' phrases, one to a line. */
  readonly phrase: string;
}

export interface Header {
  readonly format: number;
  readonly entry: number;
  readonly time: string;
  readonly kind: (typeof KINDS)[number];
  readonly secret: boolean;
  /** The seal in force after this entry. */
  readonly seal: Seal | null;
  readonly digest: string;
  readonly previous: string | null;
  readonly hash: string;
}

export interface Body {
  readonly record?: RollRecord;
  readonly seedFrom?: 'fresh' | 'given' | 'seal';
  readonly cast?: Cast;
  readonly applied?: boolean;
  readonly changes?: readonly Change[];
  /** The entry that was named, and the roll from which its seed first came. */
  readonly amends?: number;
  readonly original?: number;
  readonly undoes?: number;
  /** The secret of the seal that this entry ends. */
  readonly revealed?: string;
}

export interface Entry extends Header, Body {
  readonly salt?: string;
  /** The last entry that changed a sheet, by which a stale characters file is known without reading the journal. */
  readonly sheetsAt?: number;
}

const CHANGE = v.union([
  v.object({ character: v.string(), stat: v.picklist(STAT_NAMES), current: v.number(), full: v.number() }),
  v.object({ character: v.string(), before: v.nullable(SHEET), after: v.nullable(SHEET) }),
]);

const ENTRY = v.object({
  format: v.literal(CAMPAIGN_FORMAT),
  entry: v.number(),
  time: v.string(),
  kind: v.picklist(KINDS),
  secret: v.boolean(),
  seal: v.nullable(v.object({ digest: v.string(), phrase: v.string() })),
  digest: v.string(),
  previous: v.nullable(v.string()),
  hash: v.string(),
  record: v.optional(
    v.object({
      command: v.string(),
      seed: v.string(),
      verdict: v.string(),
      narrative: v.array(v.string()),
      label: v.nullable(v.string()),
    }),
  ),
  changes: v.optional(v.array(CHANGE)),
  revealed: v.optional(v.string()),
});

/** Gives back the very object, since its digest is of every key in it. */
export function readEntry(json: unknown): Entry {
  holdToFormat(json, CAMPAIGN_FORMAT);
  checked(ENTRY, json);
  return json as Entry;
}

export function isEntry(json: unknown): boolean {
  return 'entry' in Object(json) || 'previous' in Object(json);
}

export function split({ format, entry, time, kind, secret, seal, digest, previous, hash, ...body }: Entry) {
  return { header: { format, entry, time, kind, secret, seal, digest, previous, hash }, body };
}

export const digestOf = (body: object): string => sha256(canonical(body));
export const hashOf = (header: Omit<Header, 'hash'>): string => digestOf({ ...header, hash: undefined });

export function forPlayers(entry: Entry): Entry {
  return entry.secret ? split(entry).header : entry;
}

export interface Marks {
  readonly secret?: boolean;
  /** Where this entry changes the seal. */
  readonly seal?: Seal | null;
}

export function entryAfter(last: Entry | undefined, kind: Header['kind'], content: Body, marks: Marks): Entry {
  const entry = (last?.entry ?? 0) + 1;
  const body = {
    ...content,
    sheetsAt: content.changes?.length ? entry : (last?.sheetsAt ?? 0),
    salt: randomBytes(16).toString('hex'),
  };
  const { secret = false, seal = last?.seal ?? null } = marks;
  const header = {
    format: CAMPAIGN_FORMAT,
    entry,
    time: new Date().toISOString(),
    kind,
    secret,
    seal,
    digest: digestOf(body),
    previous: last?.hash ?? null,
  };
  return { ...header, hash: hashOf(header), ...body };
}
