// What a rule may ask of the dice. Seeded rolls and exact odds are two answers to this one interface.
import type { Modifier } from './modifiers.js';
import type { Pool } from './pool.js';
import type { Rulings } from './rulings.js';
import type { Row, Table, Tables } from './tables.js';

export interface Verdict {
  readonly success: boolean;
  readonly degrees?: number;
  readonly margin?: number;
  readonly critical?: boolean;
}

export interface Test<Result extends Verdict> {
  readonly dice: string;
  readonly score: number;
  readonly modifiers: readonly Modifier[];
  readonly target: number;
  judge(roll: number): Result;
}

export interface Drawn<R> {
  readonly total: number;
  readonly row: R;
}

/**
 * A result whose fields may be put off as functions. Under exact odds a roll branches only when one
 * of its properties is read, so a field that is put off costs nothing until someone asks for it.
 */
export type Lazy<T> = { readonly [K in keyof T]: T[K] | (() => T[K]) };

/** A pure sub-procedure. Its arguments must be plain data, since its odds are remembered by them. */
export type Step<Args, Result> = (args: Args, game: Game) => Lazy<Result>;

export interface Dice {
  test<Result extends Verdict>(name: string, test: Test<Result>): Result;
  /** Notes a test that cannot be tried, so that its sum can be shown. */
  skip(name: string, test: Test<Verdict>): void;
  /** `dice` is such as "2d10" or "1d5-2". A plain number rolls nothing. */
  roll(name: string, dice: string, modifiers?: readonly Modifier[]): { readonly total: number };
  row<R extends Row>(name: string, table: Table<R>, modifiers?: readonly Modifier[]): Drawn<R>;
  step<Args, Result>(step: Step<Args, Result>, args: Args): Result;
  /** Work that a roll does at once, and that exact odds put off until its result is asked for. */
  later<T>(name: string, work: () => T): () => T;
  /** Rolls `name.1` to `name.times`. */
  count(name: string, times: number, testFor: (name: string) => Test<Verdict>): { readonly failures: number };
  pool(name: string, pool: Pool): { readonly total: number };
}

export interface Game {
  readonly dice: Dice;
  readonly tables: Tables;
  readonly rulings: Rulings;
  /** The modifiers that `--mod-on` gave to the test of this name. */
  modsOn(roll: string): readonly Modifier[];
}

export function settled(value: unknown): unknown {
  return typeof value === 'function' ? value() : value;
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

/** Takes off the drift of binary fractions, so that 0.3 - 3 * 0.1 is 0. */
export function withoutDrift(value: number): number {
  return Number(value.toFixed(9)) + 0;
}
