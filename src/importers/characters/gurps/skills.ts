// Stores GURPS skills and spells under names that no other stat has.

import { quoteValue } from '../../../engine/util/refusal.js';
import { type SheetBuilder, toStatName } from '../draft.js';

/** The stats that the game or the rule sets read as something other than a skill. */
const RESERVED_STATS = new Set(
  [
    'st dx iq ht will per hp fp basic-speed basic-move fright-check vision hearing taste-smell touch acute-vision',
    'dodge parry block dr armour daemon-aura initiative strength toughness wounds fatigue insanity level',
    'skill damage type melee psychic shots recoil ammo blast thrown immune resists vulnerable',
    'wields player pronouns about',
  ].flatMap((names) => names.split(' ')),
);

/** Sets a skill's or a spell's level. One with a reserved name gets its kind appended, as in `block-spell`. */
export function setSkillLevel(sheet: SheetBuilder, kind: string, name: string, level: number): void {
  const stat = toStatName(name);
  const isReserved = RESERVED_STATS.has(stat);
  sheet.set(isReserved ? `${stat}-${kind}` : name, level);
  if (isReserved)
    sheet.notes.push(`the ${kind} ${quoteValue(name)} is stored as ${stat}-${kind}, because ${stat} is another stat.`);
}
