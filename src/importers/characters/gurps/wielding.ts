// Ranks a GURPS character's attacks, to choose the one that they wield.

import { sum } from '../../../engine/dice/dice.js';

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
  readonly shots: number;
  readonly recoil: number;
}

/** How many of the 216 rolls of 3d6 succeed at each skill from 4 to 16. A 3 or 4 always does, and a 17 never. */
const SUCCESSES = [4, 10, 20, 35, 56, 81, 108, 135, 160, 181, 196, 206, 212];

const WOUNDING: Readonly<Record<string, number>> = { 'pi-': 0.5, cut: 1.5, 'pi+': 1.5, imp: 2, 'pi++': 2 };

/** Returns the mean of some dice. The floor keeps skill deciding among attacks whose mean would be 0 or less. */
function getMeanDamage(dice: string): number {
  const [, count, adds = 0] = /^(\d+)d6?([+-]\d+)?$/.exec(dice) ?? [];
  return Math.max(0.5, count ? 3.5 * Number(count) + Number(adds) : Number(dice));
}

/** Returns the mean number of hits. Each multiple of Recoil in the margin of success is one more. */
function getMeanHits({ level, shots, recoil }: AttackFigures): number {
  const skill = Math.max(4, Math.floor(level) + Math.min(4, Math.floor((shots - 1) / 4)));
  const targets = Array.from({ length: Math.min(shots, 20) }, (_, hit) => skill - hit * recoil);
  return sum(targets.map((target) => SUCCESSES[Math.min(16, target) - 4] ?? 0)) / 216;
}

/** Returns a priority that rises with the injury expected in a turn, and is negative unless the attack is preferred. */
export function rankAttack(figures: AttackFigures): number {
  const { name, dice, multiplier, type, isPreferred, reloadsEachShot } = figures;
  // Damage with no type may not be injury at all, so it counts for half.
  const injury = getMeanDamage(dice) * multiplier * (type ? (WOUNDING[type] ?? 1) : 0.5);
  // A human bite often has the same figures as a punch, and should lose the tie.
  const expected = getMeanHits(figures) * injury * (reloadsEachShot ? 0.5 : 1) * (/^bite$/i.test(name) ? 0.99 : 1);
  // Skill above 16 hits no more often, but leaves room for penalties.
  const rank = expected * (1 + figures.level / 10_000);
  return isPreferred ? rank : -1 / rank;
}
