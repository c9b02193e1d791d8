// Between a roll and the sheets: what fills its inputs, and what its outcome does.
import { leafFields, valueAt } from '../engine/fields.js';
import type { Setting } from '../engine/request.js';
import type { Resolution } from '../engine/resolution.js';
import { type Consequence, PARTIES, type Party } from '../engine/stats.js';
import { rounded, signed } from '../engine/words.js';
import { added, type Change, COUNTS, currentOf, type Sheet, type Sheets, type Shift } from './sheets.js';

/** Who plays each part in a roll. */
export type Cast = Readonly<Partial<Record<Party, string>>>;

/** Refuses an unknown name, and spells each as its sheet does. */
export function castFrom(typed: Cast, sheets: Sheets): Cast {
  return Object.fromEntries(Object.entries(typed).map(([party, name]) => [party, sheets.named(name).name]));
}

export function fillFrom(cast: Cast, sheets: Sheets): Setting['fill'] {
  return ({ sheet: source, placeholder, range }, earlier) => {
    const name = source && cast[source.whose];
    if (!source || name === undefined || source.when?.(earlier) === false) return undefined;
    const sheet = sheets.named(name);
    const full = sheet.full[source.stat];
    if (full === undefined && !COUNTS.includes(source.stat)) return undefined;
    const value = source.full ? (full ?? 0) : currentOf(sheet, source.stat);
    // A stat that has been drained below nothing still rolls, at the least that the flag takes.
    return placeholder ? Math.max(range?.[0] ?? -Infinity, value) : value > 0;
  };
}

function shiftFor(sheet: Sheet, { stat, how }: Consequence, amount: number): Shift {
  const full = sheet.full[stat];
  const current = currentOf(sheet, stat);
  const room = full === undefined ? Infinity : Math.max(0, added(full, -current));
  const by = {
    gains: Math.min(amount, room),
    loses: -amount,
    'loses-for-good': -amount,
    becomes: added(amount, -current),
  }[how];
  return {
    character: sheet.name,
    stat,
    current: by + 0,
    full: how === 'loses-for-good' && full !== undefined ? by + 0 : 0,
  };
}

/** Applies a roll's consequences. `unclaimed` tells of those that fell on a party without a sheet. */
export function applyOutcome(
  { request, outcome }: Resolution,
  cast: Cast,
  sheets: Sheets,
): { shifts: Shift[]; unclaimed: string[] } {
  const shifts: Shift[] = [];
  const unclaimed = new Set<string>();
  for (const { path, keys, field } of leafFields(request.command.outcome)) {
    const amount = valueAt(outcome, keys);
    for (const consequence of field.consequences ?? []) {
      if (typeof amount !== 'number' || (amount === 0 && consequence.how !== 'becomes')) continue;
      const name = cast[consequence.whose];
      if (name === undefined) {
        unclaimed.add(`${path} ${amount} is on no sheet, since there is no --${PARTIES[consequence.whose]} NAME.`);
        continue;
      }
      const shift = shiftFor(sheets.named(name), consequence, amount);
      sheets.apply(shift);
      shifts.push(shift);
    }
  }
  return { shifts: netOf(shifts), unclaimed: [...unclaimed] };
}

/** One shift for each stat of each character, and none where they cancel. */
export function netOf(shifts: readonly Shift[]): Shift[] {
  const net = new Map<string, Shift>();
  for (const shift of shifts) {
    const key = `${shift.stat} ${shift.character}`;
    const { current = 0, full = 0 } = net.get(key) ?? {};
    net.set(key, { ...shift, current: added(current, shift.current), full: added(full, shift.full) });
  }
  return [...net.values()].filter(({ current, full }) => current !== 0 || full !== 0);
}

/** To take back harm that a rest has already healed would overshoot; this gives the shifts that mend that. */
export function overshoots(shifts: readonly Shift[], sheets: Sheets): Shift[] {
  return shifts.flatMap(({ character, stat, current: by }) => {
    const sheet = sheets.find(character);
    if (!sheet) return [];
    const current = currentOf(sheet, stat);
    const bounded = COUNTS.includes(stat)
      ? Math.max(0, current)
      : by > 0
        ? Math.min(current, sheet.full[stat] ?? current)
        : current;
    return { character, stat, current: added(bounded, -current), full: 0 };
  });
}

/** With the sheets as they now stand, each shift shows where it left its stat. */
export function describe(change: Change, sheets?: Sheets): string {
  if (!('stat' in change))
    return `${change.character} ${change.after ? (change.before ? 'changed' : 'added') : 'removed'}`;
  const { character, stat, current, full } = change;
  const sheet = sheets?.find(character);
  const known = sheet && (sheet.full[stat] !== undefined || COUNTS.includes(stat));
  const move = known
    ? `${rounded(currentOf(sheet, stat) - current)} -> ${rounded(currentOf(sheet, stat))}`
    : signed(rounded(current));
  return `${character} ${stat} ${move}${full < 0 ? ' for good' : ''}`;
}
