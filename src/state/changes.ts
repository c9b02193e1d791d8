// A campaign's state, and the changes that the journal makes to it. Every change can be inverted.

import { canonical } from '../engine/canonical.js';
import type { Effect } from '../engine/effects.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { added, currentOf, fullOf, nameKey, type Sheet, type Sheets, withStat } from './sheets.js';

export interface State {
  readonly sheets: Sheets;
  /** Game time, in seconds. */
  readonly clock: number;
  /** By id. */
  readonly effects: ReadonlyMap<string, Effect>;
}

export const EMPTY_STATE: State = { sheets: new Map(), clock: 0, effects: new Map() };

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

export interface ClockAdvance {
  readonly kind: 'clock';
  readonly by: number;
}

/** An effect that began, changed or ended. */
export interface EffectChange {
  readonly kind: 'effect';
  readonly before: Effect | null;
  readonly after: Effect | null;
}

export type Change = StatChange | SheetEdit | ClockAdvance | EffectChange;

export const effectChange = (before: Effect | null, after: Effect | null): EffectChange => ({
  kind: 'effect',
  before,
  after,
});
export const idOf = ({ before, after }: EffectChange): string => (after ?? before)?.id ?? '';

export function invert(change: Change): Change {
  switch (change.kind) {
    case 'stat':
      return { ...change, current: 0 - change.current, full: 0 - change.full };
    case 'sheet':
      return { ...change, before: change.after, after: change.before };
    case 'clock':
      return { ...change, by: 0 - change.by };
    case 'effect':
      return effectChange(change.after, change.before);
  }
}

/** What takes back a whole list of changes. */
export const invertAll = (changes: readonly Change[]): Change[] => changes.map(invert).reverse();

function moved(sheet: Sheet, { stat, full: fullBy, current: by }: StatChange): Sheet {
  const full = fullOf(sheet, stat);
  return withStat(sheet, stat, full === undefined ? full : added(full, fullBy), added(currentOf(sheet, stat), by));
}

function put<T>(map: Map<string, T>, key: string, value: T | null | undefined): void {
  if (value) map.set(key, value);
  else map.delete(key);
}

export function apply(state: State, changes: Iterable<Change>): State {
  // Each map is copied only if a change touches it.
  let sheets: Map<string, Sheet> | undefined;
  let effects: Map<string, Effect> | undefined;
  let { clock } = state;
  for (const change of changes) {
    if (change.kind === 'clock') clock += change.by;
    else if (change.kind === 'effect') {
      effects ??= new Map(state.effects);
      put(effects, idOf(change), change.after);
    } else {
      sheets ??= new Map(state.sheets);
      const sheet = sheets.get(nameKey(change.character));
      put(sheets, nameKey(change.character), change.kind === 'sheet' ? change.after : sheet && moved(sheet, change));
    }
  }
  holdTo(LIMITS.characters, sheets?.size ?? 0);
  holdTo(LIMITS.effects, effects?.size ?? 0);
  return { sheets: sheets ?? state.sheets, effects: effects ?? state.effects, clock };
}

function differing<T>(from: ReadonlyMap<string, T>, to: ReadonlyMap<string, T>): [T | null, T | null][] {
  return [...new Set([...from.keys(), ...to.keys()])]
    .map((key): [T | null, T | null] => [from.get(key) ?? null, to.get(key) ?? null])
    .filter(([before, after]) => before !== after && canonical(before) !== canonical(after));
}

export const effectsBetween = (from: State, to: State): EffectChange[] =>
  differing(from.effects, to.effects).map((pair) => effectChange(...pair));

/** The changes that turn one state into another. */
export function difference(from: State, to: State): Change[] {
  return [
    ...differing(from.sheets, to.sheets).map(
      ([before, after]): Change => ({ kind: 'sheet', character: (after ?? before)?.name ?? '', before, after }),
    ),
    ...(to.clock === from.clock ? [] : [{ kind: 'clock', by: to.clock - from.clock } as const]),
    ...effectsBetween(from, to),
  ];
}

/** Oldest first. */
export function effectsOf({ effects }: State): Effect[] {
  return [...effects.values()].sort((a, b) => a.entry - b.entry || a.id.length - b.id.length || (a.id < b.id ? -1 : 1));
}
