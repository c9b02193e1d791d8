// Reads or reports the traits and talents of a Dark Heresy or Rogue Trader actor.

import { listAt, numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { getSystemData, listItemsOfType } from '../foundry.js';

/** Returns a trait's rating, from its data or from a name such as `Machine (4)`, or 0 if it has none. */
export const getTraitRating = (trait: unknown): number =>
  numberAt(getSystemData(trait), 'level', 'rating') || Number(/\d+/.exec(textAt(trait, 'name')) ?? 0);

const listTraitsAndTalents = (actor: unknown) => ['trait', 'talent'].flatMap((type) => listItemsOfType(actor, type));

const UNNATURAL_CHARACTERISTIC = /^unnatural (?!senses|speed)/i;

/** Traits and talents that change attacks or damage, for the systems that store only their names. */
const FIGHT_TRAIT =
  /^(?:daemonic|machine|natural armou?r|incorporeal|regeneration|brutal charge|true grit|crushing blow|mighty shot|(?:swift|lightning) attack)\b/i;

/** The rules of the `dh2e` system that change no figure. */
const INERT_RULES = ['RollOption', 'GrantItem', 'ChoiceSet'];

const changesFigures = (item: unknown) =>
  listAt(getSystemData(item), 'rules').some((rule) => !INERT_RULES.includes(textAt(rule, 'key')));

/** Names the traits and talents that bear on a fight. Call it last, because it skips those that have been used. */
export function leaveOutTraits(actor: unknown, sheet: SheetBuilder): void {
  for (const item of listTraitsAndTalents(actor)) {
    if (sheet.used.has(item)) continue;
    const [name, rating] = [textAt(item, 'name'), getTraitRating(item)];
    const label = rating && !name.includes('(') && !/\d/.test(name) ? `${name} (${rating})` : name;
    if (UNNATURAL_CHARACTERISTIC.test(name)) sheet.leaveOut('Unnatural characteristic', label);
    else if (FIGHT_TRAIT.test(name) || changesFigures(item))
      sheet.leaveOut('trait or talent', label, 'that wyrd does not apply', 'traits or talents');
    else continue;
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

/** Reports the lists that a stat block has in its notes, and names the traits in them that bear on a fight. */
export function leaveOutNotes(actor: unknown, sheet: SheetBuilder): void {
  const notes = textAt(getSystemData(actor), 'details.notes').replace(/<[^<>]*>/g, '');
  for (const [, heading = '', list = ''] of notes.matchAll(/\b(Traits|Talents|Skills):([^.:]*)/g)) {
    sheet.leaveOut('list', heading, 'in the notes, which wyrd does not read');
    for (const name of list.split(',').map((entry) => entry.trim()))
      if (UNNATURAL_CHARACTERISTIC.test(name) || FIGHT_TRAIT.test(name) || /^psy(?:ker| rating)/i.test(name))
        sheet.leaveOut('trait or talent', name, 'only in the notes', 'traits or talents');
  }
}
