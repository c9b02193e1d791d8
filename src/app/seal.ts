// Sealed dice: seeds that are fixed by a secret before anyone knows them.

import { existsSync, rmSync } from 'node:fs';
import { holdTo, LIMITS } from '../engine/limits.js';
import { readLabel } from '../engine/read.js';
import { refuse } from '../engine/refusal.js';
import { sha256 } from '../engine/sha256.js';
import type { Draft, Seal } from '../state/entry.js';
import type { CampaignFolder } from '../store/campaign.js';
import { FileError, onFile } from '../store/file-error.js';
import { readText } from '../store/files.js';
import { keepOutOfGit } from '../store/init.js';
import { randomHex } from '../store/random.js';
import { writeWhole } from '../store/write-whole.js';

export function secretOf(campaign: CampaignFolder, seal: Seal): string {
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

export function seal(campaign: CampaignFolder): Promise<Draft> {
  return campaign.write(({ ledger, scratch }) => {
    if (ledger.seal) refuse(`the dice are sealed already, under ${ledger.seal.digest}. End that with: wyrd unseal`);
    const secret = randomHex(32);
    keepOutOfGit(campaign.folder, scratch);
    writeWhole(campaign.path('secret'), secret, { scratch, mode: 0o600 });
    return ledger.add({ kind: 'seal', seal: { digest: sha256(secret), phrase: '' } });
  });
}

export function salt(campaign: CampaignFolder, raw: string): Promise<Draft> {
  const words = readLabel(raw.normalize('NFC').trim()) || refuse('a phrase needs at least one character.');
  return campaign.write(({ ledger }) => {
    const { digest, phrase: before } = inForce(ledger.seal);
    const phrase = before ? `${before}\n${words}` : words;
    holdTo(LIMITS.text, phrase.length);
    return ledger.add({ kind: 'salt', seal: { digest, phrase } });
  });
}

/** A seal whose secret is `lost` ends unproved, and `verify` says so from then on. */
export async function unseal(campaign: CampaignFolder, lost: boolean): Promise<Draft> {
  const path = campaign.path('secret');
  const entry = await campaign.write(({ ledger }) => {
    const ending = inForce(ledger.seal);
    if (lost && existsSync(path)) refuse(`the secret is not lost: it is in ${path}. Leave out --lost.`);
    const revealed = lost ? undefined : secretOf(campaign, ending);
    if (revealed)
      campaign.warn('publishing the secret lays open the dice of every roll under this seal, secret rolls too.');
    return ledger.add({ kind: 'unseal', revealed, seal: null });
  });
  // A new seal may have been made since the lock was let go.
  await campaign.write(({ ledger }) => ledger.seal ?? onFile('write', path, () => rmSync(path, { force: true })));
  return entry;
}
