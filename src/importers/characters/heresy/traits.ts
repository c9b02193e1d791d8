// Reads or reports the traits and talents of a Dark Heresy or Rogue Trader actor.

import { numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { getSystemData, listItemsOfType } from '../foundry.js';

/** Returns a trait's rating, from its data or from a name such as `Machine (4)`, or 0 if it has none. */
export const getTraitRating = (trait: unknown): number =>
  numberAt(getSystemData(trait), 'level', 'rating') || Number(/\d+/.exec(textAt(trait, 'name')) ?? 0);

const listTraitsAndTalents = (actor: unknown) => ['trait', 'talent'].flatMap((type) => listItemsOfType(actor, type));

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
    leaveOutTrait(sheet, textAt(item, 'type'), rating && !/[(\d]/.test(name) ? `${name} (${rating})` : name);
    sheet.use(item);
  }
}

/** Returns the highest Psy Rating that a Psyker trait or a Psy Rating talent gives, and marks those that give one as used. */
export function readPsyRating(actor: unknown, sheet: SheetBuilder): number | undefined {
  let highest = 0;
  for (const item of listTraitsAndTalents(actor)) {
    const [name, data] = [textAt(item, 'name'), getSystemData(item)];
    if (!/^(?:psyker|psy rating)(?: ?\(| \d|$)/i.test(name)) continue;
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

/** Reports the entries of the lists that a stat block has in its notes. */
export function leaveOutNotes(actor: unknown, sheet: SheetBuilder): void {
  const notes = textAt(getSystemData(actor), 'details.notes').replace(/<[^<>]*>/g, '');
  for (const [, kind = '', list = ''] of notes.matchAll(/\b(Trait|Talent|Skill)s:([^.:]*)/g))
    for (const entry of list.match(/(?:[^,()]|\([^()]*\))+/g) ?? [])
      leaveOutTrait(sheet, kind.toLowerCase(), entry.trim());
}
