import { holdTo, LIMITS } from '../engine/limits.js';
import type { Die, Pool } from '../engine/pool.js';
import { parse } from './parse.js';
import { rollTerm } from './roll.js';
import type { Term } from './tree.js';

export class Expression implements Pool {
  /** Without the label. */
  readonly text: string;
  readonly label: string;
  readonly term: Term;

  constructor(readonly source: string) {
    holdTo(LIMITS.expression, source.length);
    const [dice = '', ...label] = source.split('#');
    this.text = dice.trim();
    this.label = label.join('#').trim();
    this.term = parse(dice);
  }

  roll(throwDie: (die: Die) => number): { total: number; working: string } {
    return rollTerm(this.term, throwDie);
  }
}

let last: Expression | undefined;

/** Remembers the last one, since a batch throws the same expression many times over. */
export function expression(source: string): Expression {
  if (last?.source !== source) last = new Expression(source);
  return last;
}
