import tychei from 'seedrandom/lib/tychei.js';
import { holdTo, LIMITS } from './limits.js';
import { refuse } from './refusal.js';
import { printable } from './typed.js';

/**
 * The faces of each named roll, each from 1 to `sides`.
 * This is a stored format: any change here changes every seed that anyone has kept.
 */
export function faceStreams(seed: string): (rollName: string) => (sides: number) => number {
  const stem = seed.normalize('NFC');
  return (rollName) => {
    // The generator reads a joined string quicker than one that is still in pieces.
    const stream = tychei([stem, rollName].join('\n'));
    return (sides) => 1 + Math.floor(stream.double() * sides);
  };
}

export function readSeed(typed: unknown): string {
  if (typeof typed !== 'string' || typed === '') refuse('a seed is text of at least one character.');
  holdTo(LIMITS.text, typed.length);
  if (printable(typed) !== typed) refuse('a seed cannot hold control characters.');
  return typed;
}
