import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { checkLimit, LIMITS } from '../../engine/util/limits.js';
import { withErrorPrefix } from '../../engine/util/refusal.js';
import { withFileErrors } from './error.js';

/** Returns the text for a file, or refuses if wyrd could not read it again. Call it before anything is written. */
export function requireReadableSize(name: string, text: string): string {
  withErrorPrefix(`${name} would be too large, so nothing was changed`, () =>
    checkLimit(LIMITS.fileBytes, Buffer.byteLength(text)),
  );
  return text;
}

export interface WriteOptions {
  /** The path of the temporary file. For a campaign it is inside the lock folder, which git ignores. */
  readonly scratch?: string;
  readonly mode?: number;
}

/**
 * Writes a file through a temporary file and a rename, so that it has either its old or its new content even after a
 * crash. Creates missing folders, follows a symbolic link and by default keeps the file's mode.
 */
export function writeFileAtomic(path: string, content: string | Uint8Array, options: WriteOptions = {}): void {
  withFileErrors('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    const exists = existsSync(path);
    const linked = exists && lstatSync(path).isSymbolicLink();
    const target = linked ? realpathSync(path) : path;
    // A symbolic link may lead to another disk, and a rename cannot cross disks.
    const scratch = (!linked && options.scratch) || `${target}.${process.pid}.tmp`;
    const mode = options.mode ?? (exists ? statSync(target).mode : undefined);
    try {
      const file = openSync(scratch, 'w', mode);
      try {
        // Unlike `writeSync`, this continues after a partial write, so a full disk raises an error.
        writeFileSync(file, typeof content === 'string' ? Buffer.from(content) : content);
        fsyncSync(file);
      } finally {
        closeSync(file);
      }
      if (mode !== undefined) chmodSync(scratch, mode);
      renameSync(scratch, target);
    } finally {
      rmSync(scratch, { force: true });
    }
  });
}

/** Formats data as indented JSON with a final newline. */
export function formatJsonFile(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
