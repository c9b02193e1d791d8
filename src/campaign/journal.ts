// The journal's file. A roll reads only its end, so it costs the same however long the campaign has run.
import { existsSync, fstatSync, fsyncSync, ftruncateSync, readSync, writeFileSync } from 'node:fs';
import { holdTo, LIMITS } from '../engine/limits.js';
import { within } from '../engine/refusal.js';
import { parseJson } from '../reading/json.js';
import { type Entry, readEntry } from './entry.js';
import { FileError } from './file-error.js';
import { fileSource, linesOf, withFile } from './files.js';

export interface Tail {
  readonly last?: Entry;
  /** The length of the journal without what is torn. */
  readonly size: number;
  /** The start of an entry whose writing was cut off. */
  readonly torn?: Buffer;
  /** The last line is whole, and lacks only its line end. */
  readonly open?: boolean;
}

/** The bytes from the last line end before `end` up to it. */
function lineBefore(file: number, end: number): Buffer {
  for (let length = 16_384; ; length *= 4) {
    const bytes = Buffer.alloc(Math.min(length, end));
    readSync(file, bytes, 0, bytes.length, end - bytes.length);
    const start = Math.max(bytes.lastIndexOf('\n'), bytes.lastIndexOf('\r')) + 1;
    if (start > 0 || bytes.length === end) return bytes.subarray(start);
    holdTo(LIMITS.recordLine, length / 3);
  }
}

function isWhole(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

export function tailOf(path: string): Tail {
  if (!existsSync(path)) return { size: 0 };
  return within(`${path}, last line`, () =>
    withFile(path, 'read', (file) => {
      const length = fstatSync(file).size;
      const unended = lineBefore(file, length);
      const rest = unended.toString().trim();
      const torn = rest !== '' && !isWhole(rest) ? unended : undefined;
      const size = length - (torn?.length ?? 0);
      for (let end = size; end > 0; ) {
        const line = lineBefore(file, end);
        const text = line.toString().trim();
        if (text) return { last: readEntry(parseJson(text)), size, torn, open: end === size };
        end -= line.length + 1;
      }
      return { size, torn };
    }),
  );
}

export function cutTo(path: string, size: number): void {
  withFile(path, 'write', (file) => ftruncateSync(file, size));
}

/** Returns once the entries are on the disk. If they cannot all be written, none is. */
export function append(path: string, tail: Tail, entries: readonly Entry[]): void {
  const lines = entries.map((entry) => JSON.stringify(entry));
  for (const line of lines) holdTo(LIMITS.recordLine, line.length);
  withFile(path, 'write', (file) => {
    if (fstatSync(file).size !== tail.size)
      throw new FileError('write', path, 'it was changed meanwhile. Nothing was rolled; try again');
    try {
      writeFileSync(file, `${tail.open ? '\n' : ''}${lines.join('\n')}\n`);
      fsyncSync(file);
    } catch (error) {
      ftruncateSync(file, tail.size);
      throw error;
    }
  });
}

/** `wanted` looks at a line's text, to spare the parsing of those that cannot matter. */
export async function* entriesIn(path: string, size: number, wanted = (_text: string) => true): AsyncGenerator<Entry> {
  for await (const { number, text } of linesOf(fileSource(path, size))) {
    if (text.trim() && wanted(text)) yield within(`${path}, line ${number}`, () => readEntry(parseJson(text)));
  }
}
