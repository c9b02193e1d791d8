// Reports the rules in a GURPS Character Sheet (GCS) file that its calculated values do not include.

import { listAt, numberAt, textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { fillPlaceholders, getFeatureAmount, listModifiers, listRows } from './gcs-rows.js';
import { leaveOutConditionalModifier } from './unapplied.js';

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
