import type { Command } from '../engine/command.js';
import { hintFor, rollingFlags } from './common-flags.js';
import { FlagReader } from './flags.js';

/** The thing whose name the words start with, and the words that are left. */
export function named<T extends { name: string }>(
  among: readonly T[],
  words: readonly string[],
): [T, string[]] | undefined {
  for (const length of [2, 1]) {
    const name = words.slice(0, length).join(' ').toLowerCase();
    const found = among.find((each) => each.name === name);
    if (found) return [found, words.slice(length)];
  }
  return undefined;
}

const readers = new Map<Command, FlagReader>();

export function readerFor(command: Command): FlagReader {
  const reader = readers.get(command) ?? new FlagReader(command.name, rollingFlags(command), hintFor);
  readers.set(command, reader);
  return reader;
}
