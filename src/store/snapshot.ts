// The characters file: the state as of one entry, so that a command need not fold the whole journal.

import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { readName } from '../engine/read.js';
import { checked, closed } from '../reading/json.js';
import { EMPTY_STATE, type State } from '../state/changes.js';
import { EFFECT, SHEET_KEYS } from '../state/entry.js';
import { sheetsOf } from '../state/sheets.js';
import { readCampaignFile } from './conflicts.js';
import { CAMPAIGN_FORMAT } from './folder.js';
import { stateJson } from './state-json.js';
import { jsonText } from './write-whole.js';

const SNAPSHOT = closed({
  format: v.literal(CAMPAIGN_FORMAT),
  entry: v.number(),
  clock: v.optional(
    v.pipe(v.number(), v.safeInteger('expected whole seconds'), v.minValue(0, 'expected 0 or more')),
    0,
  ),
  characters: v.array(closed(SHEET_KEYS)),
  effects: v.optional(v.array(EFFECT), []),
});

export interface Snapshot {
  readonly entry: number;
  readonly state: State;
}

export function readSnapshot(path: string): Snapshot {
  if (!existsSync(path)) return { entry: 0, state: EMPTY_STATE };
  return readCampaignFile(path, (json) => {
    const { entry, clock, characters, effects } = checked(SNAPSHOT, json);
    return {
      entry,
      state: {
        clock,
        effects: new Map(effects.map((effect) => [effect.id, effect])),
        sheets: sheetsOf(characters.map((sheet) => ({ ...sheet, name: readName(sheet.name) }))),
      },
    };
  });
}

export const snapshotText = ({ entry, state }: Snapshot): string =>
  jsonText({ format: CAMPAIGN_FORMAT, entry, ...stateJson(state) });
