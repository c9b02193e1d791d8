// Passes what a rest restores through the rules of harm.

import type { Rulebook } from '../../../engine/declaration/rulebook.js';
import { type EffectChange, effectChange } from '../effects/slice.js';
import { restoreStats } from '../sheets/edits.js';
import { getCurrentValue, nameKey, requireSheet, type Sheet } from '../sheets/sheet.js';
import { applyChanges, type State } from '../state.js';
import { applyHarm, findStatRules } from './apply.js';

/** Returns a character's sheet after resting the listed stats, and the conditions that this starts and ends. */
export function computeRest(
  sheet: Sheet,
  stats: readonly string[],
  entry: number,
  before: State,
  rulebook: Rulebook,
): { after: Sheet; conditions: EffectChange[] } {
  const rested = restoreStats(sheet, stats);
  const governed = stats.filter(
    (stat) => findStatRules({ sheet, stat }, rulebook) && getCurrentValue(rested, stat) > getCurrentValue(sheet, stat),
  );
  const conditions: EffectChange[] = [];
  let state = before;
  for (const stat of governed) {
    const amount = getCurrentValue(rested, stat);
    const harm = { sheet, stat, amount, entry, kind: 'pool', how: 'becomes', source: 'typed' } as const;
    const { changes } = applyHarm(harm, state, rulebook);
    conditions.push(...changes.filter((change) => change.kind === 'effect'));
    state = applyChanges(state, changes);
  }
  const others = stats.filter((stat) => !governed.includes(stat));
  return { after: restoreStats(requireSheet(state.sheets, sheet.name), others), conditions };
}

/** Returns the changes that end every condition that harm gave a character, even death. */
export const endConditionsFromHarm = ({ name }: Sheet, { effects }: State): EffectChange[] =>
  [...effects.values()]
    .filter(({ on, data, believed }) => data?.byHarm && !believed && nameKey(on ?? '') === nameKey(name))
    .map((effect) => effectChange(effect, null));
