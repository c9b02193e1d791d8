import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { codeOf, FileError } from './file-error.js';

/** A holder renews its lock well within this time, so an older one was left by a process that died. */
const STALE_MS = 5_000;
const PATIENCE_MS = 60_000;

// Unheard, the locking library would end the process at a file-size quota. Heard, the write fails as on a full disk.
process.on('SIGXFSZ', () => {});

export async function whileLocked<T>(path: string, say: (news: string) => void, action: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  // If the lock is lost, the journal's own check of its length stops the write.
  const options = { lockfilePath: path, stale: STALE_MS, update: 1_000, onCompromised: () => {} };
  for (;;) {
    const held = statSync(path, { throwIfNoEntry: false });
    const release = await lock(dirname(path), options).catch((error) => {
      if (codeOf(error) !== 'ELOCKED') throw new FileError('write', path, error);
      if (Date.now() > deadline) throw new FileError('write', path, 'another wyrd has held it for a minute');
    });
    if (release) {
      if (held && Date.now() - held.mtimeMs > STALE_MS) say('cleared a stale lock, left by a wyrd that was stopped.');
      return action().finally(() => release().catch(() => {}));
    }
    await sleep(5 + (process.pid % 20));
  }
}
