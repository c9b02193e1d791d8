// Reads the saves and skills of a stat block, such as "Dex +5, Wis +3".

import { normalizeDashes } from '../../../engine/parsing/values.js';
import { compact } from '../../../engine/util/text.js';
import { textAt } from '../../json.js';
import type { SheetBuilder } from '../draft.js';
import { ABILITIES } from './stats.js';

/** Matches a comma or a semicolon outside a choice of skills, or else the space between two bonuses. */
const SEPARATOR = /[,;](?<!one of .{0,200})|(?<=\d) (?=\p{Lu}[\p{L} ]{2,20} [+-]\d)/u;

/**
 * Lists bonuses such as `Stealth +4`, from a line of a stat block, a map from names to bonuses, or a list of either.
 */
function listBonuses(value: unknown): string[] {
  return [value].flat().flatMap((each) => {
    if (typeof each === 'string')
      return compact(
        each
          .replace(/[{}[\]'"]/g, '')
          .split(SEPARATOR)
          .map((part) => part.trim()),
      );
    const name = textAt(each, 'name');
    if (name) return `${name} ${textAt(each, 'value', 'bonus', 'modifier')}`;
    return Object.entries(each ?? {}).flatMap(([key, bonus]) => (bonus === null ? [] : `${key} ${bonus}`));
  });
}

/** Sets each save or skill that `value` lists, and reports those without a plain bonus. */
export function readBonuses(sheet: SheetBuilder, kind: 'save' | 'skill', value: unknown): void {
  for (const entry of listBonuses(value)) {
    const [, name = '', sign = '', digits] =
      /^(\D{1,30}?)[ :]{0,3}(?:([+-]) ?)?(\d+)\.?$/.exec(normalizeDashes(entry)) ?? [];
    const ability = name.slice(0, 3).toLowerCase();
    if (digits && (kind === 'skill' || Object.hasOwn(ABILITIES, ability)))
      sheet.set(kind === 'save' ? `${ability} save` : name, Number(sign + digits));
    else sheet.leaveOut(kind, entry, 'without a bonus that wyrd can read');
  }
}
