// A parsed dice expression.
import type { Die } from '../engine/pool.js';

export interface Comparison {
  readonly operator: '=' | '<>' | '<' | '<=' | '>' | '>=';
  readonly value: number;
}

export function matches({ operator, value }: Comparison, face: number): boolean {
  if (face === value) return operator.includes('=');
  return operator.includes(face < value ? '<' : '>');
}

/** The modifiers of a dice term, in the fixed order in which they act. */
export interface Modifiers {
  min?: number;
  max?: number;
  explode?: { on: Comparison; compound: boolean; penetrate: boolean };
  reroll?: { on: Comparison; once: boolean };
  unique?: { on?: Comparison; once: boolean };
  kh?: number;
  kl?: number;
  dh?: number;
  dl?: number;
  target?: { success: Comparison; failure?: Comparison };
  cs?: Comparison;
  cf?: Comparison;
  sort?: 'a' | 'd';
}

export type Operator = '+' | '-' | '*' | '/';

export interface DiceTerm {
  readonly kind: 'dice';
  readonly count: number;
  readonly die: Die;
  readonly modifiers: Modifiers;
}

export interface Group {
  readonly kind: 'group';
  readonly items: readonly Term[];
  readonly modifiers: Modifiers;
}

export type Term =
  | { readonly kind: 'number'; readonly value: number }
  | { readonly kind: 'operation'; readonly operator: Operator; readonly left: Term; readonly right: Term }
  | { readonly kind: 'call'; readonly name: FunctionName; readonly items: readonly Term[] }
  | DiceTerm
  | Group;

/** Brackets and a leading minus are functions of one term too. */
export const FUNCTIONS = {
  '': (value: number) => value,
  '-': (value: number) => -value,
  floor: Math.floor,
  ceil: Math.ceil,
  round: (value: number) => Math.sign(value) * Math.round(Math.abs(value)),
  abs: Math.abs,
  min: Math.min,
  max: Math.max,
} satisfies Record<string, (...values: number[]) => number>;
export type FunctionName = keyof typeof FUNCTIONS;

export const lowestFace = (die: Die): number => (die.faces ? Math.min(...die.faces) : 1);
export const highestFace = (die: Die): number => (die.faces ? Math.max(...die.faces) : die.sides);
