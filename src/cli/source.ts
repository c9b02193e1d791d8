import { resolve } from 'node:path';
import { fileSource, type Source } from '../campaign/files.js';
import { refuse } from '../engine/refusal.js';
import type { Io } from './io.js';

/** The file that an operand names, where `-` is standard input. */
export function sourceFor(word: string, io: Io): Source {
  return word === '-' ? io.stdin : { ...fileSource(resolve(io.cwd, word)), name: word };
}

/** For commands that run inside one which is itself reading standard input. */
export function withoutStdin(io: Io, inside: string): Io {
  return {
    ...io,
    stdin: { ...io.stdin, open: () => refuse(`standard input cannot be read inside ${inside}. Name a file.`) },
  };
}
