import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { onFile } from './file-error.js';

/** The file is either as it was or as it should be, whenever the process dies. */
export function writeWhole(path: string, content: string | Buffer, mode?: number): void {
  onFile('write', path, () => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileAtomic.sync(path, content, { mode });
  });
}

export function jsonText(data: unknown): string {
  return `${JSON.stringify(data, null, 2)}\n`;
}
