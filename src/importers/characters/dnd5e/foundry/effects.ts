// Finds the active effects and magical bonuses that count for an actor in Foundry VTT's dnd5e system.

import { listAt, numberAt, textAt, valueAt } from '../../../json.js';
import { getSystemData } from '../../foundry.js';

/** How an effect changes a field, by Foundry's number for it. */
export const MODES = ['custom', 'multiply', 'add', 'downgrade', 'upgrade', 'override'];

export interface Change {
  readonly field: string;
  readonly mode: string;
  readonly value: string;
  /** Changes are applied from the lowest priority up. */
  readonly priority: number;
}

export const isTemporary = (effect: unknown): boolean =>
  ['seconds', 'rounds', 'turns', 'value'].some((unit) => numberAt(effect, `duration.${unit}`));

export const listChanges = (effect: unknown): Change[] =>
  [...listAt(effect, 'changes'), ...listAt(effect, 'system.changes')].map((change) => {
    const mode = textAt(change, 'type') || (MODES[numberAt(change, 'mode') ?? 2] ?? '');
    return {
      field: textAt(change, 'key').replace(/^(?:system|data)\./, ''),
      mode,
      value: textAt(change, 'value'),
      priority: numberAt(change, 'priority') ?? MODES.indexOf(mode) * 10,
    };
  });

/** Returns the formula for a stored value with some changes applied. */
export const applyChanges = (stored: string, changes: readonly Change[]): string =>
  changes
    .toSorted((a, b) => a.priority - b.priority)
    .reduce((before, { mode, value }) => {
      if (mode === 'override' || before === '') return value;
      if (mode === 'multiply') return `(${before})*(${value})`;
      if (mode === 'upgrade' || mode === 'downgrade')
        return `${mode === 'upgrade' ? 'max' : 'min'}(${before},${value})`;
      return `${before}+${value}`;
    }, stored);

/** Whether an item has a property. Properties are a list from version 3 of the system, and a map before it. */
export const hasProperty = (data: unknown, key: string): boolean =>
  listAt(data, 'properties').includes(key) || valueAt(data, `properties.${key}`) === true;

/** Whether an item needs attunement and does not have it. Before version 3.2, that state is the number 1. */
const lacksAttunement = (data: unknown) =>
  ['required', '1'].includes(textAt(data, 'attunement')) && !valueAt(data, 'attuned');

/**
 * Returns the text of an item's magical bonus at `path`, or an empty string if the item is not magical or lacks a
 * required attunement.
 */
export const getMagicalBonus = (data: unknown, path: string): string =>
  hasProperty(data, 'mgc') && !lacksAttunement(data) ? textAt(data, path) : '';

/**
 * Returns the enabled effects of an actor and of its items in use. An item's effects are listed once, although versions
 * before 3 also copy them to the actor.
 */
export function listActiveEffects(actor: unknown): unknown[] {
  const items = new Map(listAt(actor, 'items').map((item, index) => [textAt(item, '_id') || index, item]));
  const getOrigin = (effect: unknown) => items.get(textAt(effect, 'origin').split('.').at(-1) ?? '');
  const isInUse = (item: unknown) =>
    valueAt(getSystemData(item), 'equipped') !== false && !lacksAttunement(getSystemData(item));
  const own = listAt(actor, 'effects');
  const copied = new Set(own.map(getOrigin));
  // A copy may have lost its origin, and is then known by its name and its changes.
  const identify = (effect: unknown) => JSON.stringify([textAt(effect, 'name', 'label'), listChanges(effect)]);
  const orphans = new Set(own.filter((effect) => !getOrigin(effect)).map(identify));
  const transferred = [...items.values()]
    .filter((item) => isInUse(item) && !copied.has(item))
    .flatMap((item) => listAt(item, 'effects'))
    .filter((effect) => valueAt(effect, 'transfer') && !orphans.has(identify(effect)));
  return [...own.filter((effect) => isInUse(getOrigin(effect))), ...transferred].filter(
    (effect) => !valueAt(effect, 'disabled'),
  );
}
