// The characters file: a snapshot of the state, so that a command need not replay the whole journal.

import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { parseWithSchema, strictObjectSchema } from '../../engine/parsing/json.js';
import { formatJsonFile, requireReadableSize } from '../files/write.js';
import { deserializeState, EMPTY_STATE, STATE_SCHEMAS, type State, serializeState } from '../state/state.js';
import { readCampaignFile } from './conflicts.js';
import { CAMPAIGN_FILES, CAMPAIGN_FORMAT } from './folder.js';

const SNAPSHOT = strictObjectSchema({ format: v.literal(CAMPAIGN_FORMAT), entry: v.number(), ...STATE_SCHEMAS });

/** The campaign state as of one journal entry, as stored in the characters file. */
export interface Snapshot {
  readonly entry: number;
  readonly state: State;
}

/**
 * Validates the parsed JSON of a characters file and converts it to a `Snapshot`. Refuses unknown keys and invalid
 * values.
 */
export function parseSnapshot(json: unknown): Snapshot {
  const file = parseWithSchema(SNAPSHOT, json);
  return { entry: file.entry, state: deserializeState(file) };
}

/** Reads the characters file. A missing file counts as the empty state before entry 1. */
export const readSnapshot = (path: string): Snapshot =>
  existsSync(path) ? readCampaignFile(path, parseSnapshot) : { entry: 0, state: EMPTY_STATE };

/** Returns the JSON text of the characters file. Refuses if it is too large to read again. */
export const serializeSnapshot = ({ entry, state }: Snapshot): string =>
  requireReadableSize(
    CAMPAIGN_FILES.characters,
    formatJsonFile({ format: CAMPAIGN_FORMAT, entry, ...serializeState(state) }),
  );
