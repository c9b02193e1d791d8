// Characters' sheets, and the changes that the journal makes to them.
import { withoutDrift } from '../engine/dice.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { didYouMean, quoted, refuse } from '../engine/refusal.js';
import type { Stat } from '../engine/stats.js';

export type Stats = Readonly<Partial<Record<Stat, number>>>;

/** A stat with a current value and no full one is a count, or a loss from a value that was never given. */
export interface Sheet {
  readonly name: string;
  readonly full: Stats;
  readonly current: Stats;
}

/** These count up from nothing, and have no full value. */
export const COUNTS: readonly Stat[] = ['fatigue', 'insanity'];

/** A consequence, by how much it moved a stat. It holds no totals, which would give away a secret roll before it. */
export interface Shift {
  readonly character: string;
  readonly stat: Stat;
  readonly current: number;
  readonly full: number;
}

/** A sheet set by the GM, made or removed. */
export interface Edit {
  readonly character: string;
  readonly before: Sheet | null;
  readonly after: Sheet | null;
}

export type Change = Shift | Edit;

export function reversed(change: Change): Change {
  return 'stat' in change
    ? { ...change, current: 0 - change.current, full: 0 - change.full }
    : { ...change, before: change.after, after: change.before };
}

export const folded = (name: string): string => name.normalize('NFC').trim().toUpperCase().toLowerCase();

/** Keeps sums of decimals from drifting, so that a change and its reverse cancel exactly. */
export const added = (a: number, b: number): number => withoutDrift(a + b);

export function withStat(sheet: Sheet, stat: Stat, full: number | undefined, current: number): Sheet {
  const { [stat]: _, ...others } = sheet.current;
  if (full === undefined) return { ...sheet, current: current === 0 ? others : { ...sheet.current, [stat]: current } };
  return { ...sheet, full: { ...sheet.full, [stat]: full }, current: { ...sheet.current, [stat]: current } };
}

export function currentOf(sheet: Sheet, stat: Stat): number {
  return sheet.current[stat] ?? sheet.full[stat] ?? 0;
}

export class Sheets {
  private readonly byName = new Map<string, Sheet>();

  constructor(sheets: readonly Sheet[]) {
    for (const sheet of sheets) {
      if (this.find(sheet.name)) refuse(`there are two characters named ${quoted(sheet.name)}.`);
      this.byName.set(folded(sheet.name), sheet);
    }
  }

  all(): Sheet[] {
    return [...this.byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, sheet]) => sheet);
  }

  find(name: string): Sheet | undefined {
    return this.byName.get(folded(name));
  }

  named(name: string): Sheet {
    const names = () => this.all().map((sheet) => sheet.name);
    return (
      this.find(name) ??
      refuse(`there is no character ${quoted(name)}.${didYouMean(name, names())} List them with: wyrd character list`)
    );
  }

  apply(change: Change): void {
    const key = folded(change.character);
    const sheet = this.byName.get(key);
    if (!('stat' in change)) {
      if (change.after) this.byName.set(key, change.after);
      else this.byName.delete(key);
      holdTo(LIMITS.characters, this.byName.size);
    } else if (sheet) {
      const { stat } = change;
      const full = sheet.full[stat];
      this.byName.set(
        key,
        withStat(
          sheet,
          stat,
          full === undefined ? full : added(full, change.full),
          added(currentOf(sheet, stat), change.current),
        ),
      );
    }
  }
}
