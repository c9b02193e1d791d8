import { LIMITS } from './limits.js';
import { refuse } from './refusal.js';
import type { Row, Table } from './tables.js';

/** Draws rows without repeats as a GM does: a row that has come up already is rolled again. */
export function* drawWithoutRepeats(table: Table, count: number, rollRow: () => Row): Generator<Row> {
  const seen = new Set<Row>();
  for (let rolls = 0; seen.size < count; rolls++) {
    if (rolls >= LIMITS.tableRolls.most) {
      refuse(
        `${rolls} rolls on ${table.id} reached only ${seen.size} different rows of the ${count} wanted. Draw fewer, or try: wyrd table check ${table.id}`,
      );
    }
    const row = rollRow();
    if (seen.has(row)) continue;
    seen.add(row);
    yield row;
  }
}
