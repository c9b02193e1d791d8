import { salt, seal, unseal } from '../../campaign/seal.js';
import { refuse } from '../../engine/refusal.js';
import { readText } from '../../engine/typed.js';
import { blocks, prose } from '../../render/style.js';
import type { Action } from '../catalogue.js';
import { needCampaign } from '../place.js';

export const sealDice: Action = async (typed, io) => {
  const entry = await seal(await needCampaign(typed, io));
  const style = await io.style();
  await io.write(
    blocks(
      prose(style, `The dice are sealed, in entry ${entry.entry}. Give the players this SHA-256 of the secret:`),
      entry.seal?.digest,
      prose(style, 'Then let them add a phrase of their own, with: wyrd salt TEXT'),
    ),
  );
};

export const saltDice: Action = async (typed, io) => {
  const phrase =
    readText(typed.operands.join(' ').normalize('NFC').trim()) || refuse('a phrase needs at least one character.');
  const { entry } = await salt(await needCampaign(typed, io), phrase);
  await io.write(`The phrase is added, in entry ${entry}. Every seed from here on depends on it.\n`);
};

export const unsealDice: Action = async (typed, io) => {
  const warn = () =>
    io.warn('publishing the secret lays open the dice of every roll under this seal, secret rolls too.');
  const { entry, revealed } = await unseal(await needCampaign(typed, io), typed.has('--lost'), warn);
  await io.write(
    revealed
      ? blocks(`The dice are unsealed, in entry ${entry}. The secret was:`, revealed, 'Next: wyrd verify')
      : `The seal is given up, in entry ${entry}. Its rolls stay unproved.\n`,
  );
};
