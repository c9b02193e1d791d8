import * as v from 'valibot';
import { within } from '../engine/refusal.js';
import { checkRules } from '../engine/request.js';
import type { HouseRules } from '../engine/rulings.js';
import { checked, closed, entriesOf, holdToFormat, parseJson } from '../reading/json.js';
import { SYSTEMS } from '../systems/index.js';
import { readText } from './files.js';
import { CAMPAIGN_FORMAT } from './folder.js';
import { jsonText, writeWhole } from './write-whole.js';

const SETTINGS = closed({
  format: v.literal(CAMPAIGN_FORMAT),
  rules: v.optional(entriesOf(v.union([v.string(), v.number()])), {}),
  aliases: v.optional(entriesOf(v.array(v.string())), {}),
});

export interface Settings {
  readonly rules: HouseRules;
  readonly aliases: ReadonlyMap<string, readonly string[]>;
}

export function readSettings(path: string): Settings {
  const text = readText(path);
  return within(path, () => {
    const json = parseJson(text);
    holdToFormat(json, CAMPAIGN_FORMAT);
    const stored = checked(SETTINGS, json);
    const rules = Object.fromEntries(stored.rules);
    within('rules', () => checkRules(rules, SYSTEMS));
    return { rules, aliases: stored.aliases };
  });
}

export function writeSettings(path: string, { rules, aliases }: Settings): void {
  writeWhole(path, jsonText({ format: CAMPAIGN_FORMAT, rules, aliases: Object.fromEntries(aliases) }));
}
