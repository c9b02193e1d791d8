// What the GM did, as a journal entry records it, so that a correction can play it again. This is a stored format.

import type { Fighter } from '../state/fight.js';
import type { Assignment } from '../state/sheets/edits.js';
import type { SheetImport } from '../state/sheets/imported.js';
import type { Rename } from '../state/slice.js';

/** How one sheet was edited. `newId` is set if the edit created the sheet. */
export type SheetIntent = { readonly character: string; readonly newId?: string } & (
  | { readonly set: readonly Assignment[] }
  | { readonly import: SheetImport }
  | { readonly unset: readonly string[] }
  | { readonly rest: readonly string[] }
  | { readonly copyOf: string }
  | { readonly remove: true }
);

/** Fighters who join a fight, and the sheets that were copied for them. */
export interface Newcomers {
  readonly fighters: readonly Fighter[];
  readonly copies: readonly string[];
}

/**
 * One thing that the GM did, other than a roll. It is stored in the first entry that it wrote. The entries after that
 * hold what followed from it, which is worked out again when the step is played again.
 *
 * @example { kind: 'moveFighter', name: 'Mira', after: 'Ork 1' }
 */
export type Step =
  | { readonly kind: 'editSheets'; readonly edits: readonly SheetIntent[] }
  | { readonly kind: 'rename'; readonly from: string; readonly to: string }
  /** The entry's own changes say what was done, as for an edit by hand or a new effect. */
  | { readonly kind: 'changes' }
  /** A character pays 1 of a stat for a reroll. */
  | { readonly kind: 'spend'; readonly name: string; readonly stat: string }
  | { readonly kind: 'endEffect'; readonly id: string }
  /** The entries say for how long. `postponed` lists the effects from another machine that start after it. */
  | { readonly kind: 'advance'; readonly postponed?: readonly string[] }
  | ({ readonly kind: 'startFight'; readonly dice?: string } & Newcomers)
  | ({ readonly kind: 'addFighters' } & Newcomers)
  | { readonly kind: 'nextTurn'; readonly idle?: boolean }
  | { readonly kind: 'moveFighter'; readonly name: string; readonly after: string }
  | { readonly kind: 'removeFighter'; readonly name: string }
  | { readonly kind: 'revealCharacter'; readonly name: string }
  | { readonly kind: 'endFight'; readonly keep?: boolean };

/** Returns the step with every character's name passed through `rename`. A name that the step gives out is kept. */
export function renameInStep(step: Step, rename: Rename): Step {
  switch (step.kind) {
    case 'editSheets':
      return {
        ...step,
        edits: step.edits.map((edit) => ({
          ...edit,
          character: edit.newId ? edit.character : rename(edit.character),
          ...('copyOf' in edit && { copyOf: rename(edit.copyOf) }),
        })),
      };
    case 'rename':
      return { ...step, from: rename(step.from) };
    case 'startFight':
    case 'addFighters':
      return {
        ...step,
        fighters: step.fighters.map((fighter) => ({ ...fighter, name: rename(fighter.name) })),
        copies: step.copies.map(rename),
      };
    case 'moveFighter':
      return { ...step, name: rename(step.name), after: rename(step.after) };
    case 'spend':
    case 'removeFighter':
    case 'revealCharacter':
      return { ...step, name: rename(step.name) };
    case 'changes':
    case 'endEffect':
    case 'advance':
    case 'nextTurn':
    case 'endFight':
      return step;
  }
}

/** Whether a step makes copies of a sheet, as for a fight. */
export const makesCopies = (step: Step | undefined): boolean =>
  step?.kind === 'editSheets' && step.edits.some((edit) => 'copyOf' in edit);
