// Lists the nested rows of an actor from Foundry VTT's GURPS system.

import { checkLimit, LIMITS } from '../../../engine/util/limits.js';
import { listAt } from '../../json.js';

/** Returns the rows of a list, with those inside containers, whether open or collapsed. */
export function listRows(parent: unknown, path: string, depth = 0): unknown[] {
  checkLimit(LIMITS.nesting, depth);
  return listAt(parent, path).flatMap((row) => [
    row,
    ...listRows(row, 'contains', depth + 1),
    ...listRows(row, 'collapsed', depth + 1),
  ]);
}
