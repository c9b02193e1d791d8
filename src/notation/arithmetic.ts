// What dice and totals are worth. Rolling and exact odds both go by this file.

import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse } from '../engine/refusal.js';
import type { DiceTerm } from './tree.js';
import { FUNCTIONS, type FunctionName, type Modifiers, matches, type Operator } from './tree.js';

export function operate(operator: Operator, left: number, right: number): number {
  if (operator === '/' && right === 0) refuse('the expression divides by zero.');
  const value =
    operator === '+' ? left + right : operator === '-' ? left - right : operator === '*' ? left * right : left / right;
  if (Math.abs(value) > Number.MAX_SAFE_INTEGER)
    refuse(`the total is too large to be exact: the limit is ${Number.MAX_SAFE_INTEGER}.`);
  return value + 0; // Adding 0 turns -0 into 0.
}

export function call(name: FunctionName, values: readonly number[]): number {
  const apply: (...values: number[]) => number = FUNCTIONS[name];
  return apply(...values) + 0;
}

export function clamped({ min, max }: Modifiers, face: number): number {
  const raised = min !== undefined && face < min ? min : face;
  return max !== undefined && raised > max ? max : raised;
}

/** The value itself, or with a target 1 for a success and -1 for a failure. */
export function worth({ target }: Modifiers, value: number): number {
  if (!target) return value;
  if (matches(target.success, value)) return 1;
  return target.failure && matches(target.failure, value) ? -1 : 0;
}

export function selects({ kh, kl, dh, dl }: Modifiers): boolean {
  return (kh ?? kl ?? dh ?? dl) !== undefined;
}

/** Of `count` values in rising order, those from the first position up to the second are kept. */
export function keptRange(
  { kh = Infinity, kl = Infinity, thenKeep, dh = 0, dl = 0 }: Modifiers,
  count: number,
): [number, number] {
  let [from, to] = [Math.max(0, count - kh), Math.min(kl, count)];
  for (const next of thenKeep ?? []) {
    if (next.highest) from = Math.max(from, to - next.count);
    else to = Math.min(to, from + next.count);
  }
  from = Math.min(count, Math.max(from, dl));
  return [from, Math.max(from, Math.min(to, count - dh))];
}

/** Some dice, once their number has been rolled. */
export function numbering(dice: DiceTerm, count: number): DiceTerm {
  if (!Number.isInteger(count) || count < 0)
    refuse(`the number of dice came to ${count}. It must be whole, and 0 or more.`);
  holdTo(LIMITS.dice, count);
  return { ...dice, count };
}
