// Node's crypto draws on the same source, but to load it takes a tenth of a roll's time. Windows has no such file.

import { closeSync, openSync, readSync } from 'node:fs';

export function randomBytes(count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  if (process.platform === 'win32') return crypto.getRandomValues(bytes);
  const file = openSync('/dev/urandom', 'r');
  // A read of up to 256 bytes from it is never short.
  readSync(file, bytes);
  closeSync(file);
  return bytes;
}
