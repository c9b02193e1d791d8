import { idFrom } from '../../tables/load.js';

/** A character as it was found in another format. */
export interface CharacterDraft {
  readonly name: string;
  /** Says in an error where it stands in its file. */
  readonly place: string;
  /** Each as `character set` takes it: a stat, perhaps with `current` in front, and a value. */
  readonly stats: readonly (readonly [string, string])[];
}

/** A stat of another tool's, under a name that wyrd takes. A current value is given only where there is harm. */
export function stat(name: string, full: number, current = full): [string, string][] {
  const id = idFrom(name.replace(/\/TL\d*\^?/i, '').replace(/[/_]/g, ' '));
  return [[id, String(full)], ...(current === full ? [] : [[`current-${id}`, String(current)] as [string, string]])];
}
