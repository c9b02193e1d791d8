import tychei from 'seedrandom/lib/tychei.js';
import { holdTo, LIMITS } from './limits.js';
import { refuse } from './refusal.js';
import { printable } from './typed.js';

/**
 * The faces of one named roll, each from 1 to `sides`.
 * This is a stored format: any change here changes every seed that anyone has kept.
 */
export function faceStream(seed: string, rollName: string): (sides: number) => number {
  const stream = tychei(`${seed.normalize('NFC')}\n${rollName}`);
  return (sides) => 1 + Math.floor(stream.double() * sides);
}

export function readSeed(typed: unknown): string {
  if (typeof typed !== 'string' || typed === '') refuse('a seed is text of at least one character.');
  holdTo(LIMITS.text, typed.length);
  if (printable(typed) !== typed) refuse('a seed cannot hold control characters.');
  return typed;
}
