// What the actors of all Foundry VTT systems have in common.

import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { quoteValue } from '../../engine/util/refusal.js';
import { listAt, textAt, valueAt } from '../json.js';
import type { Part, SheetBuilder } from './draft.js';

/** Returns the game system's data of an actor or an item. Up to Foundry 9, it is under `data`. */
export const getSystemData = (document: unknown): unknown => valueAt(document, 'system') ?? valueAt(document, 'data');

/** Converts a key such as `commonLore` into lower-case words. */
export const splitCamelCase = (key: string): string => key.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();

/** Returns an actor's items of one type. */
export const listItemsOfType = (actor: unknown, type: string): unknown[] =>
  listAt(actor, 'items').filter((item) => textAt(item, 'type') === type);

/** Item types that are not countable nouns. */
const MASS_NOUNS = /^(?:ammunition|armou?r|equipment|gear|loot|treasure)$/;

/** Returns the `Part` that reports an item if it goes unused, with a singular and a plural noun made from its type. */
function describeItem(item: unknown): Part {
  const type =
    splitCamelCase(textAt(item, 'type'))
      .replace(/[^\p{L}]+/gu, ' ')
      .slice(0, 40) || 'item';
  const kind = MASS_NOUNS.test(type) ? `${type} item` : type.replace(/^feat$/, 'feature');
  return {
    source: item,
    ...(type === 'weapon' && { name: quoteValue(textAt(item, 'name')), reason: 'with no attack roll', isMajor: true }),
    kind,
    plural: kind
      .replace(/([^aeiou])y$/, '$1ie')
      .replace(/s$/, 'se')
      .concat('s'),
  };
}

/** Returns the `Part` that reports an effect or a status if it goes unused, by name if it is enabled. */
function describeEffect(effect: unknown): Part {
  const name = textAt(effect, 'name', 'label', 'flags.core.statusId') || listAt(effect, 'statuses').join(', ');
  if (valueAt(effect, 'disabled')) return { source: effect, kind: 'disabled effect' };
  return { source: effect, kind: 'active effect', ...(name && { name: quoteValue(name), isMajor: true }) };
}

/** Lists an actor's items by their types, and its active effects. */
export const listActorParts = (actor: unknown): Part[] => [
  ...listAt(actor, 'items').map(describeItem),
  ...listAt(actor, 'effects').map(describeEffect),
];

/** Yields the dotted path and the value of each field under `value` that is not empty, zero or false. */
function* walkFilledFields(value: unknown, path: readonly string[]): Generator<[string, string]> {
  checkLimit(LIMITS.nesting, path.length);
  if (typeof value === 'object')
    for (const [key, inner] of Object.entries(value ?? {})) yield* walkFilledFields(inner, [...path, key]);
  else if (value && Number(value) !== 0) yield [path.join('.'), String(value)];
}

/** Reports each filled field of some system data whose path `isUnread` says changes a roll without having been read. */
export function leaveOutUnreadFields(
  sheet: SheetBuilder,
  data: unknown,
  isUnread: (path: string, value: string) => boolean,
): void {
  for (const [path, value] of walkFilledFields(data, []))
    if (isUnread(path, value)) sheet.leaveOut('modifier', `${path}: ${value}`, 'that wyrd does not apply');
}

const COMBAT_WORD = /armou?r|attack|block|damage|defen[cs]e|dodge|initiative|modifier|parry|shield|size|weapon/i;

/** Whether a field looks like a figure that a fight uses, in any system. */
export const isCombatFigure = (path: string, value: string): boolean =>
  COMBAT_WORD.test(path) && /^[+-]?\d/.test(value);
