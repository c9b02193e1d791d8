import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { Audit } from '../../campaign/audit.js';
import { fileSource, type Source } from '../../campaign/files.js';
import { quoted, refuse } from '../../engine/refusal.js';
import { printable } from '../../engine/typed.js';
import { prose } from '../../render/style.js';
import type { Action } from '../catalogue.js';
import { EXIT } from '../io.js';
import { campaignFor } from '../place.js';
import { sourceFor } from '../source.js';
import { tableFinder } from './stored.js';

export const verify: Action = async (typed, io) => {
  const [word] = typed.operands;
  const hash = typed.text('--hash')?.trim().toLowerCase();
  if (hash !== undefined && !/^[0-9a-f]{12,64}$/.test(hash))
    refuse(`--hash: ${quoted(hash)} is not a hash, or its first 12 or more digits.`);
  const campaign = await campaignFor(typed, io);

  let source: Source;
  if (word !== undefined) source = sourceFor(word, io);
  else if (campaign) source = fileSource(campaign.path('journal'), await campaign.soundLength());
  else
    refuse(
      'there is no campaign here, so name a file of records, or - for standard input.\nFor example: wyrd verify rolls.jsonl',
    );
  const rereadable =
    word === undefined ||
    (word !== '-' && statSync(resolve(io.cwd, word), { throwIfNoEntry: false })?.isFile() === true);

  const audit = new Audit(tableFinder(typed, io, campaign), word === undefined, hash);
  for await (const fault of audit.faultsIn(source, rereadable)) await io.write(`${printable(fault)}\n`);
  if (word !== undefined && audit.isEmpty()) refuse(`${source.name} holds no record. Store some with --json.`);
  const style = await io.style();
  await io.write(
    audit
      .findings()
      .map((line) => `${prose(style, printable(line))}\n`)
      .join(''),
  );
  return audit.faults > 0 ? EXIT.fault : EXIT.resolved;
};
