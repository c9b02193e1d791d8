// Lists the traits, skills, spells and equipment of a GURPS Character Sheet (GCS) file.

import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { listAt, numberAt, textAt, valueAt } from '../../json.js';

/** The lists of a sheet, and what each holds. Traits were `advantages` before format 4. */
export const LISTS = {
  equipment: 'equipment item',
  traits: 'trait',
  advantages: 'trait',
  skills: 'skill',
  spells: 'spell',
  other_equipment: 'equipment item',
};

/** A row of one of the lists. It is active unless it, or a container of it, is disabled or unequipped. */
interface Row {
  readonly row: unknown;
  readonly list: string;
  readonly isActive: boolean;
}

/**
 * Flattens nested rows depth first, omitting containers that only group other rows. Throws a `Refusal` if they are
 * nested too deeply.
 */
function flattenRows(rows: unknown[], list: string, isParentActive = true, depth = 0): Row[] {
  checkLimit(LIMITS.nesting, depth);
  return rows.flatMap((row) => {
    const isOn = list === 'equipment' ? valueAt(row, 'equipped') === true : !valueAt(row, 'disabled');
    const isActive = isParentActive && isOn;
    const children = listAt(row, 'children');
    const isHeading = children.length > 0 && !list.endsWith('equipment') && !valueAt(row, 'weapons');
    return [...(isHeading ? [] : [{ row, list, isActive }]), ...flattenRows(children, list, isActive, depth + 1)];
  });
}

export const listRows = (document: unknown, lists = Object.keys(LISTS)) =>
  lists.flatMap((list) => flattenRows(listAt(document, list), list));

/** Returns a row's enabled modifiers, such as the enhancements and limitations of a trait. */
export const listModifiers = (row: unknown): unknown[] =>
  flattenRows(listAt(row, 'modifiers'), 'modifiers').flatMap((each) => (each.isActive ? [each.row] : []));

/** Fills in placeholders, such as `@Weapon@`, with a row's replacements. */
export const fillPlaceholders = (text: string, row: unknown): string =>
  text.replace(/@([^@]+)@/g, (_, key: string) => textAt(row, `replacements.${key}`) || key);

/** Returns a row's text with its placeholders filled in. */
export const readText = (row: unknown, ...paths: string[]): string => fillPlaceholders(textAt(row, ...paths), row);

/** Returns the bonus that a feature gives at the level of the row that has it. */
export const getFeatureAmount = (feature: unknown, row: unknown): number =>
  (numberAt(feature, 'amount') ?? 0) * (valueAt(feature, 'per_level') ? (numberAt(row, 'levels') ?? 0) : 1);
