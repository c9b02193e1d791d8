// What a reader of character files returns, before its stats are validated.

import type { StatLookup } from '../../campaign/state/sheets/edits.js';
import { itemStatName } from '../../engine/declaration/stats.js';
import { parseDiceExpression } from '../../engine/notation/expression.js';
import { readsStats, validateStatFormula } from '../../engine/notation/stat-formula.js';
import type { JsonObject } from '../../engine/parsing/json.js';
import { toTableId } from '../../engine/tables/load.js';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { quoteValue, throwsRefusal } from '../../engine/util/refusal.js';
import type { Omission } from '../report.js';

/** What a reader needs to know about the campaign. */
export interface ImportLookup extends StatLookup {
  /** The name of the campaign's game, which decides what some headings mean. */
  readonly game?: string;
}

/** A character read from another tool's file. */
export interface CharacterDraft {
  readonly name: string;
  /** Its location in the file, such as `row 3`, for error messages. */
  readonly place: string;
  /** Name and value pairs, as `character set` accepts them. A name may start with `current`. */
  readonly stats: readonly (readonly [string, string])[];
  /** Stats that the file says the character does not have, which an earlier import may have set. */
  readonly absent?: readonly string[];
  readonly leftOut: readonly Omission[];
  /** What the reader had to assume. */
  readonly notes?: readonly string[];
}

/** An item, skill or other entry in a character's file, and how to report it if it is not used. */
export interface Part extends Omission {
  readonly source: unknown;
}

/** A format of JSON document that holds one character. */
export interface CharacterFormat {
  /** Whether the document has the fields that only this format has. */
  recognises(document: JsonObject): boolean;
  /** The path of the character's name. */
  readonly namePath: string;
  /** The stats without which the character cannot be attacked. The import reports any that the file lacks. */
  readonly essentials: readonly string[];
  /** Lists every item and skill. Those that `read` does not mark as used are reported. */
  listParts(document: JsonObject): Part[];
  read(document: JsonObject, sheet: SheetBuilder): void;
}

export interface Weapon {
  readonly name: string;
  /** One of several ways to use it, such as `thrown`. Added to the name of each use after the first. */
  readonly usage?: string;
  /** Undefined if the file's damage could not be read. */
  readonly damage: string | undefined;
  /** The damage as the file gives it, for the report if it cannot be rolled. */
  readonly writtenDamage?: string;
  /** Its other stats. Those that are undefined or empty are not set. */
  readonly stats: Readonly<Record<string, string | number | undefined>>;
  readonly ammo?: { readonly full?: number; readonly current?: number };
  /** The character wields the first weapon with the highest priority. */
  readonly priority: number;
}

/**
 * Converts another tool's name for a stat or an item into words joined by hyphens, dropping a GURPS tech level such as
 * `/TL8`.
 */
export const toStatName = (name: string): string => toTableId(name.replace(/\/TL\d*\^?/i, '').replace(/[/_]/g, ' '));

const isRollable = (dice: string) =>
  !throwsRefusal(() => (readsStats(dice) ? validateStatFormula(dice) : parseDiceExpression(dice)));

/** Collects one character's stats and weapons, and keeps account of which parts of the file were used. */
export class SheetBuilder {
  readonly stats = new Map<string, string>();
  readonly absent: string[] = [];
  readonly leftOut: Omission[] = [];
  readonly notes: string[] = [];
  readonly used = new Set<unknown>();
  private readonly weapons = new Map<string, string>();
  private wieldedPriority = Number.NEGATIVE_INFINITY;

  /**
   * Sets the stat that `label` names, and its current value if that differs; does nothing if `full` is undefined.
   * Reports it as left out instead if the stat already has another value, or its name does not start with a letter.
   */
  set(label: string, full: number | string | undefined, current = full): void {
    if (full === undefined) return;
    const name = toStatName(label);
    if (!/^\p{L}/u.test(name) || (this.stats.get(name) ?? String(full)) !== String(full))
      this.leaveOut('stat', `${label} ${full}`, 'whose name is taken or starts with no letter');
    else this.store(name, full, current);
  }

  /**
   * Records that the character does not have these stats, so that the import can clear earlier values. It does not
   * remove them from `stats`.
   */
  unset(...names: string[]): void {
    this.absent.push(...names);
  }

  /** Marks a part of the file as used, so that it is not reported as left out. */
  use(source: unknown): void {
    this.used.add(source);
  }

  /** Reports, by name, something that bears on a roll and does not fit on a sheet. */
  leaveOut(kind: string, name: string, reason?: string, plural?: string): void {
    this.leftOut.push({ kind, plural, reason, name: quoteValue(name), isMajor: true });
  }

  /** Reports something that may bear on a roll: by name if one character is imported, and otherwise in a count. */
  mention(kind: string, name: string, reason?: string, plural?: string): void {
    this.leftOut.push({ kind, plural, reason, name: quoteValue(name), isNamedAlone: true });
  }

  /**
   * Adds a weapon as an item, wields it if its priority is the highest so far, and returns true. If its damage cannot
   * be rolled, reports it as left out and returns false.
   */
  addWeapon({ name, usage = '', damage, writtenDamage, stats, ammo, priority }: Weapon): boolean {
    if (!damage || !isRollable(damage)) {
      const label = `${name} ${usage}`.trim();
      if (writtenDamage) this.leaveOut('attack', `${label}: ${writtenDamage}`, 'whose damage wyrd cannot roll');
      else if (writtenDamage === '') this.leaveOut('attack', label, 'with no damage');
      else this.leaveOut('attack', label, 'without a skill or damage that wyrd can roll');
      return false;
    }
    const item = this.nameItem(name, usage, JSON.stringify([damage, stats, ammo]));
    for (const [stat, value] of Object.entries({ damage, ...stats }))
      if (value !== undefined && value !== '') this.store(itemStatName(item, stat), value);
    if (ammo?.full) this.store(itemStatName(item, 'ammo'), ammo.full, Math.min(ammo.full, ammo.current ?? ammo.full));
    if (priority > this.wieldedPriority) {
      this.wieldedPriority = priority;
      this.store('wields', item);
    }
    return true;
  }

  /**
   * Reserves and returns an item name for a weapon, adding its usage or a number if a different weapon has that name.
   * Weapons with the same name and `figures` share one item.
   */
  private nameItem(name: string, usage: string, figures: string): string {
    const toItemName = (words: string) => toStatName(words.replace(/['’]/g, '')).replace(/^(?=\P{L})/u, 'weapon-');
    const isFree = (item: string) => (this.weapons.get(item) ?? figures) === figures;
    let item = toItemName(name);
    if (!isFree(item)) item = toItemName(`${name} ${usage}`);
    const stem = item;
    for (let copy = 2; !isFree(item); copy++) item = `${stem}-${copy}`;
    this.weapons.set(item, figures);
    return item;
  }

  /**
   * Writes a stat, overwriting any earlier value, and `current-NAME` if the current value differs. Throws a `Refusal`
   * if there are too many stats.
   */
  private store(name: string, full: number | string, current = full): void {
    this.stats.set(name, String(full));
    if (current !== full) this.stats.set(`current-${name}`, String(current));
    checkLimit(LIMITS.stats, this.stats.size);
  }
}
