// The characters file: the state as of one entry, so that a command need not fold the whole journal.
import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { readName } from '../engine/read.js';
import { checked, closed } from '../reading/json.js';
import { EMPTY_STATE, type State } from '../state/changes.js';
import { SHEET_KEYS } from '../state/entry.js';
import { sheetsOf, sorted } from '../state/sheets.js';
import { readCampaignFile } from './conflicts.js';
import { CAMPAIGN_FORMAT } from './folder.js';
import { jsonText } from './write-whole.js';

const SNAPSHOT = closed({
  format: v.literal(CAMPAIGN_FORMAT),
  entry: v.number(),
  characters: v.array(closed(SHEET_KEYS)),
});

export interface Snapshot {
  readonly entry: number;
  readonly state: State;
}

export function readSnapshot(path: string): Snapshot {
  if (!existsSync(path)) return { entry: 0, state: EMPTY_STATE };
  return readCampaignFile(path, (json) => {
    const { entry, characters } = checked(SNAPSHOT, json);
    return {
      entry,
      state: { sheets: sheetsOf(characters.map((sheet) => ({ ...sheet, name: readName(sheet.name) }))) },
    };
  });
}

export function snapshotText({ entry, state }: Snapshot): string {
  return jsonText({ format: CAMPAIGN_FORMAT, entry, characters: sorted(state.sheets) });
}
