// Reads or reports the traits and talents of a Dark Heresy or Rogue Trader actor.

import { numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { getSystemData, listItemsOfType } from '../foundry.js';

/** Returns a trait's rating, from its data or from a name such as `Machine (4)`, or 0 if it has none. */
export const getTraitRating = (trait: unknown): number =>
  numberAt(getSystemData(trait), 'level', 'rating') || Number(/\d+/.exec(textAt(trait, 'name')) ?? 0);

const listTraitsAndTalents = (actor: unknown) => ['trait', 'talent'].flatMap((type) => listItemsOfType(actor, type));

const PSYKER = /^(?:psyker|psy rating)(?: ?\(| \d|$)/i;
const UNNATURAL_CHARACTERISTIC = /^unnatural (?!senses|speed)/i;

function leaveOutTrait(sheet: SheetBuilder, kind: string, name: string): void {
  if (UNNATURAL_CHARACTERISTIC.test(name)) sheet.leaveOut('Unnatural characteristic', name);
  else sheet.mention(kind, name);
}

/** Reports the traits and talents. Call it last, because it skips those that have been used. */
export function leaveOutTraits(actor: unknown, sheet: SheetBuilder): void {
  for (const item of listTraitsAndTalents(actor)) {
    if (sheet.used.has(item)) continue;
    const [name, rating] = [textAt(item, 'name'), getTraitRating(item)];
    // A characteristic with its own `unnatural` figure has been reported already.
    const [, key] = /^unnatural (\w+)/.exec(name.toLowerCase()) ?? [];
    if (!numberAt(getSystemData(actor), `characteristics.${key}.unnatural`))
      leaveOutTrait(sheet, textAt(item, 'type'), rating && !/[(\d]/.test(name) ? `${name} (${rating})` : name);
    sheet.use(item);
  }
}

/**
 * Returns the highest Psy Rating that a Psyker trait or a Psy Rating talent gives, and marks those that give one as
 * used.
 */
export function readPsyRating(actor: unknown, sheet: SheetBuilder): number | undefined {
  let highest = 0;
  for (const item of listTraitsAndTalents(actor)) {
    const [name, data] = [textAt(item, 'name'), getSystemData(item)];
    if (!PSYKER.test(name)) continue;
    // The dh2e system falls back on the talent's tier. Its trait can have the rating only in its description.
    const fallback = /^psy rating$/i.test(name)
      ? numberAt(data, 'tier')
      : Number(/psy rating (?:of )?(\d+)/i.exec(textAt(data, 'description'))?.[1]);
    const rating = getTraitRating(item) || fallback;
    if (!rating) continue;
    highest = Math.max(highest, rating);
    sheet.use(item);
  }
  return highest || undefined;
}

/** Sets the stat that an entry in the notes gives, unless the sheet has it. Returns whether it did. */
function readNoteEntry(entry: string, sheet: SheetBuilder): boolean {
  const [, defence = '', bonus = ''] = /^(dodge|parry)(?: \(\w+\))? ?(\+\d+)?$/.exec(entry.toLowerCase()) ?? [];
  const characteristic = defence === 'dodge' ? 'ag' : 'ws';
  const [stat, value] = defence
    ? [defence, sheet.stats.has(characteristic) && `@${characteristic}${bonus}`]
    : ['psy', PSYKER.test(entry) && /\d+/.exec(entry)?.[0]];
  if (!value || sheet.stats.has(stat)) return false;
  sheet.set(stat, value);
  return true;
}

/**
 * Reads Dodge, Parry and Psy Rating from the lists that a stat block has in its notes, and reports the other entries.
 */
export function readNotes(actor: unknown, sheet: SheetBuilder): void {
  const notes = textAt(getSystemData(actor), 'details.notes').replace(/<[^<>]*>/g, '');
  for (const [, kind = '', list = ''] of notes.matchAll(/\b(Trait|Talent|Skill)s:([^.:]*)/g))
    for (const entry of list.match(/(?:[^,()]|\([^()]*\))+/g) ?? [])
      if (!readNoteEntry(entry.trim(), sheet)) leaveOutTrait(sheet, kind.toLowerCase(), entry.trim());
}
