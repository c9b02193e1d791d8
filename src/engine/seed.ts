import { holdTo, LIMITS } from './limits.js';
import { printable } from './read.js';
import { refuse } from './refusal.js';

/**
 * The generator Tyche-i, seeded and read exactly as `tychei` of seedrandom 3.0.5 does it, which the tests hold it to.
 * That library builds five closures for each stream, which was a quarter of a long run's time.
 */
class Stream {
  private a = 0;
  private b = 0;
  private c = 0x9e3779b9 | 0;
  private d = 0x517cc1b7;

  /** Takes a step for each character, after mixing that character in. */
  absorb(text: string): this {
    let { a, b, c, d } = this;
    for (let at = 0; at < text.length; at++) {
      b ^= text.charCodeAt(at);
      b = (b << 25) ^ (b >>> 7) ^ c;
      c = (c - d) | 0;
      d = (d << 24) ^ (d >>> 8) ^ a;
      a = (a - b) | 0;
      b = (b << 20) ^ (b >>> 12) ^ c;
      c = (c - d) | 0;
      d = (d << 16) ^ (c >>> 16) ^ a;
      a = (a - b) | 0;
    }
    this.a = a;
    this.b = b;
    this.c = c;
    this.d = d;
    return this;
  }

  /** 53 bits from two steps, above 0 and below 1. */
  fraction(): number {
    const top = this.absorb('\0').a >>> 11;
    const bottom = this.absorb('\0').a >>> 0;
    return (top + bottom / 2 ** 32) / 2 ** 21 || this.fraction();
  }
}

const WARM_UP = '\0'.repeat(20);

/**
 * The faces of a named roll, each from 1 to `sides`.
 * This is a stored format: any change here changes every seed that anyone has kept.
 */
export function faceStream(seed: string, rollName: string): (sides: number) => number {
  const stem = /[^ -~]/.test(seed) ? seed.normalize('NFC') : seed;
  const stream = new Stream().absorb(stem).absorb('\n').absorb(rollName).absorb(WARM_UP);
  return (sides) => 1 + Math.floor(stream.fraction() * sides);
}

export function readSeed(raw: unknown): string {
  if (typeof raw !== 'string' || raw === '') refuse('a seed is text of at least one character.');
  holdTo(LIMITS.text, raw.length);
  if (printable(raw) !== raw) refuse('a seed cannot hold control characters.');
  return raw;
}
