// A campaign's state, and the changes that the journal makes to it. Every change can be inverted.
import { canonical, digestOf } from '../engine/digest.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { added, currentOf, fullOf, nameKey, type Sheet, type Sheets, sorted, withStat } from './sheets.js';

export interface State {
  readonly sheets: Sheets;
}

export const EMPTY_STATE: State = { sheets: new Map() };

/** By how much a roll moved a stat. It holds no totals, which would give away a secret roll before it. */
export interface StatChange {
  readonly kind: 'stat';
  readonly character: string;
  readonly stat: string;
  readonly current: number;
  readonly full: number;
}

/** A sheet that the GM made, set or removed. */
export interface SheetEdit {
  readonly kind: 'sheet';
  readonly character: string;
  readonly before: Sheet | null;
  readonly after: Sheet | null;
}

export type Change = StatChange | SheetEdit;

export function invert(change: Change): Change {
  switch (change.kind) {
    case 'stat':
      return { ...change, current: 0 - change.current, full: 0 - change.full };
    case 'sheet':
      return { ...change, before: change.after, after: change.before };
  }
}

/** What takes back a whole list of changes. */
export const invertAll = (changes: readonly Change[]): Change[] => changes.map(invert).reverse();

function moved(sheet: Sheet, { stat, full: fullBy, current: by }: StatChange): Sheet {
  const full = fullOf(sheet, stat);
  return withStat(sheet, stat, full === undefined ? full : added(full, fullBy), added(currentOf(sheet, stat), by));
}

export function apply(state: State, changes: Iterable<Change>): State {
  const sheets = new Map(state.sheets);
  for (const change of changes) {
    const key = nameKey(change.character);
    const sheet = sheets.get(key);
    const after = change.kind === 'sheet' ? change.after : sheet && moved(sheet, change);
    if (after) sheets.set(key, after);
    else sheets.delete(key);
  }
  holdTo(LIMITS.characters, sheets.size);
  return { sheets };
}

/** The changes that turn one state into another. */
export function difference(from: State, to: State): Change[] {
  return [...new Set([...from.sheets.keys(), ...to.sheets.keys()])].flatMap((key) => {
    const [before = null, after = null] = [from.sheets.get(key), to.sheets.get(key)];
    const character = (after ?? before)?.name ?? key;
    return canonical(before) === canonical(after) ? [] : { kind: 'sheet', character, before, after };
  });
}

/** This is a stored format. */
export const stateDigest = ({ sheets }: State): string => digestOf({ characters: sorted(sheets) });
