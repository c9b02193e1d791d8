import { plainMinus } from '../engine/read.js';
import { refuse } from '../engine/refusal.js';

/** A place in an expression, which can point at itself in an error. */
export class Scanner {
  at = 0;
  private readonly text: string;

  constructor(protected readonly source: string) {
    this.text = plainMinus(source).replace(/[A-Z]/g, (capital) => capital.toLowerCase());
  }

  /** Steps over `pattern`, which must be sticky, if it comes next. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  skipSpace(): number {
    this.take(/\s*/y);
    return this.at;
  }

  fail(problem: string, at = this.skipSpace()): never {
    const from = Math.max(0, at - 50);
    return refuse(`column ${at + 1}: ${problem}\n  ${this.source.slice(from, at + 20)}\n  ${' '.repeat(at - from)}^`);
  }
}
