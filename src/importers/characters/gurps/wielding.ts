// Ranks a GURPS character's attacks, to choose the one that they wield.

/** What decides how good an attack is. */
export interface AttackFigures {
  readonly name: string;
  readonly level: number;
  /** Such as `2d+1`, or a plain number. */
  readonly dice: string;
  readonly multiplier: number;
  readonly type: string;
  /** False if it is stowed, a spell, gone after one throw, explosive or an aura. */
  readonly isPreferred: boolean;
  readonly reloadsEachShot: boolean;
}

/** How many of the 216 rolls of 3d6 succeed at each skill from 4 to 16. A 3 or 4 always does, and a 17 never. */
const SUCCESSES = [4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212];

const WOUNDING: Readonly<Record<string, number>> = { 'pi-': 0.5, cut: 1.5, 'pi+': 1.5, imp: 2, 'pi++': 2 };

/** Returns the mean of some dice. The floor keeps skill deciding among attacks whose mean would be 0 or less. */
function getMeanDamage(dice: string): number {
  const [, count, adds = 0] = /^(\d+)d6?([+-]\d+)?$/.exec(dice) ?? [];
  return Math.max(0.5, count ? 3.5 * Number(count) + Number(adds) : Number(dice));
}

/** Returns a priority that rises with the injury expected in a turn, and is negative unless the attack is preferred. */
export function rankAttack({
  name,
  level,
  dice,
  multiplier,
  type,
  isPreferred,
  reloadsEachShot,
}: AttackFigures): number {
  const chance = (SUCCESSES[Math.min(16, Math.max(4, Math.floor(level))) - 4] ?? 0) / 216;
  const injury = getMeanDamage(dice) * multiplier * (WOUNDING[type] ?? 1);
  // A human bite often has the same figures as a punch, and should lose the tie.
  const expected = chance * injury * (reloadsEachShot ? 0.5 : 1) * (/^bite$/i.test(name) ? 0.99 : 1);
  return isPreferred ? expected : -1 / expected;
}
