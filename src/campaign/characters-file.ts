import { existsSync } from 'node:fs';
import * as v from 'valibot';
import { within } from '../engine/refusal.js';
import { checked, closed, holdToFormat, parseJson } from '../reading/json.js';
import { readText } from './files.js';
import { CAMPAIGN_FORMAT } from './folder.js';
import { readName, STAT_NAMES } from './sheet-edits.js';
import { Sheets } from './sheets.js';
import { jsonText, writeWhole } from './write-whole.js';

const VALUES = closed(Object.fromEntries(STAT_NAMES.map((stat) => [stat, v.optional(v.number())])));
export const SHEET = closed({ name: v.string(), full: VALUES, current: v.optional(VALUES, {}) });
const CHARACTERS = closed({ format: v.literal(CAMPAIGN_FORMAT), entry: v.number(), characters: v.array(SHEET) });

/** The sheets as they stood after the journal's entry of that number. */
export interface Snapshot {
  readonly entry: number;
  readonly sheets: Sheets;
}

export function readCharacters(path: string): Snapshot {
  if (!existsSync(path)) return { entry: 0, sheets: new Sheets([]) };
  const text = readText(path);
  return within(path, () => {
    const json = parseJson(text);
    holdToFormat(json, CAMPAIGN_FORMAT);
    const { entry, characters } = checked(CHARACTERS, json);
    return { entry, sheets: new Sheets(characters.map((sheet) => ({ ...sheet, name: readName(sheet.name) }))) };
  });
}

export function writeCharacters(path: string, { entry, sheets }: Snapshot): void {
  writeWhole(path, jsonText({ format: CAMPAIGN_FORMAT, entry, characters: sheets.all() }));
}
