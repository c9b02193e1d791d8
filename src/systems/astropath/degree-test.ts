import { type Game, type Modifier, modifier, sumOf } from '../../engine/dice.js';
import type { Roll } from '../../engine/rolled-dice.js';
import { modifiersFrom, type Tables } from '../../engine/tables.js';
import { D100_AUTOMATIC, DEGREES, type DegreeResult, degreeTest, turnsOnAutomatic } from '../../engine/tests.js';
import { counted, type Line } from '../../engine/words.js';
import { RULINGS } from './rulings.js';
import { TABLES } from './tables.js';

/** The test of this game. `failsFrom` is a roll at or above which this one test fails, whatever its target. */
export function test(
  { dice, rulings }: Game,
  name: string,
  score: number,
  modifiers: readonly Modifier[] = [],
  failsFrom = Infinity,
): DegreeResult {
  const total = sumOf(modifiers);
  const cap = Number(RULINGS.modifierCap.values[0]?.[0]);
  const excess = Math.sign(total) * Math.max(0, Math.abs(total) - cap);
  const capped = rulings.value(RULINGS.modifierCap) === 'off' ? [] : modifier('cap', -excess);
  const { passes, fails } = D100_AUTOMATIC[rulings.value(RULINGS.auto)];
  const automatic = { passes, fails: Math.min(fails, failsFrom) };
  const asked = degreeTest(score, [...modifiers, ...capped], automatic, rulings.value(RULINGS.degrees));
  const result = dice.test(name, asked);

  const { target } = asked;
  rulings.cite(RULINGS.modifierCap, excess !== 0);
  rulings.cite(RULINGS.auto, () => result.roll < failsFrom && turnsOnAutomatic(result.roll, target));
  rulings.cite(
    RULINGS.degrees,
    () => DEGREES['full-tens'](result.roll, target) !== DEGREES['tens-digits'](result.roll, target),
  );
  return result;
}

export const standing = modifiersFrom(TABLES.numbers);

/** A task is shortened by degrees of success and drawn out by degrees of failure. */
export function hoursTaken({ tables, rulings }: Game, hours: number, result: DegreeResult): number {
  const taken = hours + (result.success ? -result.degrees : result.degrees);
  const least = tables.value(TABLES.numbers, 'least-hours');
  rulings.cite(RULINGS.oneHourFloor, taken < least);
  return Math.max(least, taken);
}

/** The working of `hoursTaken`, which no line of the log shows. */
export function tellPace(roll: Roll | undefined): Line {
  const { success, degrees } = roll?.test ?? {};
  if (!degrees) return null;
  const hours = counted(degrees, 'hour');
  return success ? `Skill saves up to ${hours} of the work.` : `False starts account for ${hours} of the work.`;
}

export function namedMods(tables: Tables): Modifier[] {
  return tables.get(TABLES.difficulties).rows.map(({ key = '', value }) => ({ label: key, value }));
}
