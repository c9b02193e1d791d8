// Finds the active effects and magical bonuses that count for an actor in Foundry VTT's dnd5e system.

import { listAt, numberAt, textAt, valueAt } from '../../../json.js';
import type { SheetBuilder } from '../../draft.js';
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

const addsMagic = ({ field, value }: Change) => field === 'properties' && value === 'mgc';
const isEnchantment = (effect: unknown) => textAt(effect, 'type') === 'enchantment';

/** Lists the enchantments on an item. One that comes from no other item is only a template for enchanting others. */
const listEnchantments = (item: unknown) =>
  listAt(item, 'effects').filter((effect) => {
    const origin = textAt(effect, 'origin').split('.').at(-1);
    return isEnchantment(effect) && !valueAt(effect, 'disabled') && origin && origin !== textAt(item, '_id');
  });

/**
 * Returns the formula of an item's magical bonus at `path`, with its lasting enchantments. Empty if the item is not
 * magical or lacks a required attunement.
 */
export function getMagicalBonus(item: unknown, path: string): string {
  const data = getSystemData(item);
  const changes = listEnchantments(item).flatMap((effect) => (isTemporary(effect) ? [] : listChanges(effect)));
  const isMagical = hasProperty(data, 'mgc') || changes.some(addsMagic);
  const bonuses = changes.filter(({ field }) => field === path);
  return isMagical && !lacksAttunement(data) ? applyChanges(textAt(data, path), bonuses) : '';
}

/** Matches the fields of an item that `getMagicalBonus` reads, and those that change no roll. */
const HANDLED_ITEM_FIELD = /^(?:(?:armor\.)?magicalBonus|name|img|rarity|(?:price|description)\..*)$/;

/** Reports each enchantment that is temporary, or that does more than give a magical bonus. */
export function leaveOutEnchantments(actor: unknown, sheet: SheetBuilder): void {
  const isHandled = (change: Change) => HANDLED_ITEM_FIELD.test(change.field) || addsMagic(change);
  for (const item of listAt(actor, 'items').filter((each) => textAt(each, 'type') !== 'spell'))
    for (const effect of listEnchantments(item))
      if (isTemporary(effect) || !listChanges(effect).every(isHandled))
        sheet.leaveOut('enchantment', `${textAt(item, 'name')}: ${textAt(effect, 'name')}`, 'in whole or part');
}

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
    .filter((effect) => valueAt(effect, 'transfer') && !isEnchantment(effect) && !orphans.has(identify(effect)));
  return [...own.filter((effect) => isInUse(getOrigin(effect))), ...transferred].filter(
    (effect) => !valueAt(effect, 'disabled'),
  );
}
