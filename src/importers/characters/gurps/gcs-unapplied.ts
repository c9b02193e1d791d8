// Reports the rules in a GURPS Character Sheet (GCS) file that its calculated values do not include.

import { joinSentences } from '../../../engine/util/text.js';
import { listAt, numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { fillPlaceholders, getFeatureAmount, listModifiers, listRows, readText } from './gcs-rows.js';
import { leaveOutConditionalModifier, leaveOutTrait } from './unapplied.js';

/** Reports the conditional modifiers of active traits and equipment, and of their enabled modifiers. */
export function leaveOutGcsModifiers(document: unknown, sheet: SheetBuilder): void {
  for (const { row, isActive } of listRows(document, ['traits', 'advantages', 'equipment']))
    for (const owner of isActive ? [row, ...listModifiers(row)] : [])
      for (const feature of listAt(owner, 'features')) {
        if (textAt(feature, 'type') !== 'conditional_modifier') continue;
        const amount = getFeatureAmount(feature, numberAt(owner, 'levels') ? owner : row);
        leaveOutConditionalModifier(sheet, amount, fillPlaceholders(textAt(feature, 'situation'), row));
      }
}

/** Returns the name of a trait or a modifier, with its level if it has one. */
const getNameAndLevel = (row: unknown) =>
  joinSentences(readText(row, 'name'), Boolean(numberAt(row, 'levels')) && textAt(row, 'levels'));

function describeModifier(modifier: unknown, trait: unknown): string {
  const notes = textAt(modifier, 'local_notes', 'notes');
  return fillPlaceholders(joinSentences(getNameAndLevel(modifier), notes && `(${notes})`), trait);
}

/** Reports the active traits. The others are only counted. */
export function leaveOutGcsTraits(document: unknown, sheet: SheetBuilder): void {
  for (const { row, isActive } of listRows(document, ['traits', 'advantages'])) {
    if (!isActive) continue;
    const hasWeapons = listAt(row, 'weapons').length > 0;
    const modifiers = listModifiers(row);
    const features = [row, ...modifiers].flatMap((owner) => listAt(owner, 'features'));
    const notes = readText(row, 'local_notes', 'notes');
    leaveOutTrait(sheet, {
      source: row,
      name: getNameAndLevel(row),
      // The notes of a trait with a weapon are reported with the weapon.
      details: [...modifiers.map((modifier) => describeModifier(modifier, row)), hasWeapons ? '' : notes],
      givesStats: hasWeapons || features.some((feature) => textAt(feature, 'type') === 'dr_bonus'),
    });
  }
}
