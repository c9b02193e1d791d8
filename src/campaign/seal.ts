// Sealed dice: seeds that are fixed by a secret before anyone knows them.
import { createHmac, randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { sha256 } from '../digest.js';
import { holdTo, LIMITS } from '../engine/limits.js';
import { refuse } from '../engine/refusal.js';
import type { Campaign } from './campaign.js';
import type { Entry, Seal } from './entry.js';
import { FileError, onFile } from './file-error.js';
import { readText } from './files.js';
import { keepOutOfGit } from './init.js';
import { writeWhole } from './write-whole.js';

/** This is a stored format. */
export function sealedSeed(secret: string, phrase: string, entry: number): string {
  return createHmac('sha256', secret).update(`${phrase}\n${entry}`).digest('hex').slice(0, 20);
}

export function secretOf(campaign: Campaign, seal: Seal): string {
  const path = campaign.path('secret');
  if (!existsSync(path)) {
    throw new FileError(
      'read',
      path,
      'the dice are sealed, and the secret is not on this machine. Copy it here, or give the seal up with: wyrd unseal --lost',
    );
  }
  const secret = readText(path).trim();
  return sha256(secret) === seal.digest
    ? secret
    : refuse(`${path} is not the secret of this seal. Put the right one back.`);
}

const inForce = (seal: Seal | null): Seal => seal ?? refuse('the dice are not sealed. Seal them with: wyrd seal');

export function seal(campaign: Campaign): Promise<Entry> {
  return campaign.write((ledger) => {
    if (ledger.seal) refuse(`the dice are sealed already, under ${ledger.seal.digest}. End that with: wyrd unseal`);
    const secret = randomBytes(32).toString('hex');
    keepOutOfGit(campaign.folder);
    writeWhole(campaign.path('secret'), secret, 0o600);
    return ledger.add('seal', {}, { seal: { digest: sha256(secret), phrase: '' } });
  });
}

export function salt(campaign: Campaign, words: string): Promise<Entry> {
  return campaign.write((ledger) => {
    const { digest, phrase: before } = inForce(ledger.seal);
    const phrase = before ? `${before}\n${words}` : words;
    holdTo(LIMITS.text, phrase.length);
    return ledger.add('salt', {}, { seal: { digest, phrase } });
  });
}

/** A seal whose secret is `lost` ends unproved, and `verify` says so from then on. */
export async function unseal(campaign: Campaign, lost: boolean, warn: () => void): Promise<Entry> {
  const path = campaign.path('secret');
  const entry = await campaign.write((ledger) => {
    const ending = inForce(ledger.seal);
    if (lost && existsSync(path)) refuse(`the secret is not lost: it is in ${path}. Leave out --lost.`);
    const revealed = lost ? undefined : secretOf(campaign, ending);
    if (revealed) warn();
    return ledger.add('unseal', { revealed }, { seal: null });
  });
  // A new seal may have been made since the lock was let go.
  await campaign.write((ledger) => ledger.seal ?? onFile('write', path, () => rmSync(path, { force: true })));
  return entry;
}
