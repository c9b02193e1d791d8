// Reports the rules of a Foundry VTT actor for GURPS that its figures do not include.

import { listAt, numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { isCombatFigure, leaveOutUnreadFields } from '../foundry.js';
import { listRows } from './foundry-rows.js';
import { leaveOutConditionalModifier, leaveOutSize, leaveOutTrait } from './unapplied.js';

/** Matches the fields that are read or reported elsewhere, or that Foundry works out from those. */
const READ_FIELD =
  /^(?:ads|skills|spells|melee|ranged|equipment|hitlocations|encumbrance|conditionalmods|reactions|backupItemInfo|conditions\.actions|traits\.sizemod|defenses|(?:current)?dodge|(?:equipped)?(?:parry|block)\w*)\b/;

function isUnreadField(path: string, value: string): boolean {
  if (path === 'conditions.posture') return value !== 'standing';
  // The system copies the Size Modifier into the modifiers for attacks on the actor.
  return !READ_FIELD.test(path) && isCombatFigure(path, value) && !/size ?mod/i.test(value);
}

/** Reports the traits, the conditional modifiers, size and any other combat figure that was not read. */
export function leaveOutRules(system: unknown, sheet: SheetBuilder): void {
  const attackNames = new Set(
    [...listRows(system, 'melee'), ...listRows(system, 'ranged')].map((row) => textAt(row, 'name')),
  );
  for (const source of listRows(system, 'ads')) {
    // A name can be a button, as in `["Shyness (12)" CR:12 Shyness]`.
    const name = textAt(source, 'name').replace(/^\["([^"]+)".*/, '$1');
    const givesStats = attackNames.has(name) || /^damage resistance/i.test(name);
    // The system writes a trait's modifiers into its notes.
    const details = textAt(source, 'notes')
      .split(';')
      .map((detail) => detail.trim());
    leaveOutTrait(sheet, { source, name, details, givesStats });
  }
  for (const row of listAt(system, 'conditionalmods'))
    leaveOutConditionalModifier(sheet, numberAt(row, 'modifier'), textAt(row, 'situation'));
  leaveOutSize(sheet, numberAt(system, 'traits.sizemod'));
  leaveOutUnreadFields(sheet, system, isUnreadField);
}
