// The kinds of test. A system adds its own caps and rulings around them.

import type { Game, Test, Verdict } from './dice.js';
import type { Modifier } from './modifiers.js';
import { sumOf } from './modifiers.js';

/** Rolls up to `passes` always pass, and rolls from `fails` always fail. */
export interface Automatic {
  readonly passes: number;
  readonly fails: number;
}

export const D100_AUTOMATIC = {
  none: { passes: 0, fails: 101 },
  '1-100': { passes: 1, fails: 100 },
  '5-96': { passes: 5, fails: 96 },
} as const satisfies Record<string, Automatic>;

export interface DegreeResult extends Verdict {
  readonly roll: number;
  readonly target: number;
  readonly degrees: number;
  readonly doubles: boolean;
}

export interface MarginResult extends Verdict {
  readonly roll: number;
  readonly target: number;
  readonly margin: number;
  readonly matched: boolean;
}

export interface SuccessRollResult extends Verdict {
  readonly margin: number;
  readonly critical: boolean;
}

export const DEGREES = {
  'full-tens': (roll: number, target: number) => Math.floor(Math.abs(target - roll) / 10),
  'tens-digits': (roll: number, target: number) => Math.abs(Math.floor(target / 10) - Math.floor(roll / 10)),
};

function rollUnder<Result extends Verdict>(
  dice: string,
  score: number,
  modifiers: readonly Modifier[],
  judge: (roll: number, target: number) => Result,
): Test<Result> {
  const target = score + sumOf(modifiers);
  return { dice, score, modifiers, target, judge: (roll) => judge(roll, target) };
}

function passes(roll: number, target: number, automatic: Automatic): boolean {
  return roll < automatic.fails && (roll <= automatic.passes || roll <= target);
}

/** A result that goes against the numbers has no degrees and no margin. */
function goesByNumbers(roll: number, target: number, automatic: Automatic): boolean {
  return passes(roll, target, automatic) === roll <= target;
}

/** Whether the choice of automatic results can decide this d100 roll. */
export function turnsOnAutomatic(roll: number, target: number): boolean {
  return !goesByNumbers(roll, target, D100_AUTOMATIC['5-96']);
}

const isDoubles = (roll: number) => roll % 11 === 0 || roll === 100;

/** A plain percentage chance. */
export function chance(game: Game, name: string, score: number, modifiers: readonly Modifier[] = []): Verdict {
  const all = [...modifiers, ...game.modsOn(name)];
  return game.dice.test(
    name,
    rollUnder('1d100', score, all, (roll, target) => ({ success: roll <= target })),
  );
}

export function degreeTest(
  score: number,
  modifiers: readonly Modifier[],
  automatic: Automatic,
  counting: keyof typeof DEGREES,
): Test<DegreeResult> {
  return rollUnder('1d100', score, modifiers, (roll, target) => ({
    roll,
    target,
    success: passes(roll, target, automatic),
    degrees: goesByNumbers(roll, target, automatic) ? DEGREES[counting](roll, target) : 0,
    doubles: isDoubles(roll),
  }));
}

function marginOf(roll: number, target: number, automatic: Automatic): number {
  return goesByNumbers(roll, target, automatic) ? Math.abs(target - roll) : 0;
}

export function marginTest(score: number, modifiers: readonly Modifier[], automatic: Automatic): Test<MarginResult> {
  return rollUnder('1d100', score, modifiers, (roll, target) => ({
    roll,
    target,
    success: passes(roll, target, automatic),
    margin: marginOf(roll, target, automatic),
    matched: isDoubles(roll),
  }));
}

const THREE_D6_AUTOMATIC: Automatic = { passes: 4, fails: 17 };

export function successRoll(score: number, modifiers: readonly Modifier[]): Test<SuccessRollResult> {
  return rollUnder('3d6', score, modifiers, (roll, target) => {
    const success = passes(roll, target, THREE_D6_AUTOMATIC);
    const critical = success
      ? roll <= 4 || (roll === 5 && target >= 15) || (roll === 6 && target >= 16)
      : roll === 18 || (roll === 17 && target <= 15) || roll - target >= 10;
    return { success, margin: marginOf(roll, target, THREE_D6_AUTOMATIC), critical };
  });
}
