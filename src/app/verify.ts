// Verifying a file, or a whole campaign. Nothing here writes, or takes the lock.
import { existsSync } from 'node:fs';
import { orRefusal, quoted, Refusal, refuse } from '../engine/refusal.js';
import { listed, present } from '../engine/words.js';
import { handEdits } from '../store/campaign.js';
import { fileSource, type Source } from '../store/files.js';
import { FILES } from '../store/folder.js';
import { NeedsRepair } from '../store/journal.js';
import { isBeingWritten } from '../store/lock.js';
import { storedValues } from '../store/stored-values.js';
import { Audit, type Verification } from './audit.js';
import type { CampaignWorkspace, Workspace } from './workspace.js';

async function audited(
  { rulebook, findVersion }: Workspace,
  source: Source,
  whole: boolean,
  raw?: string,
): Promise<Audit> {
  const hash = raw?.trim().toLowerCase();
  if (hash !== undefined && !/^[0-9a-f]{12,64}$/.test(hash))
    refuse(`--hash: ${quoted(hash)} is not a hash, or its first 12 or more digits.`);
  const audit = new Audit(rulebook, findVersion, whole, hash);
  for await (const line of storedValues(source)) audit.readLine(line);
  return audit;
}

/** `hash` is one that the players kept, which must still be in the chain. */
export async function verifyFile(workspace: Workspace, source: Source, hash?: string): Promise<Verification> {
  const verification = (await audited(workspace, source, false, hash)).finish();
  if (verification.ok && verification.records + verification.entries === 0)
    refuse(`${source.name} holds no record. Store some with --json.`);
  return verification;
}

export async function verifyCampaign(workspace: CampaignWorkspace, hash?: string): Promise<Verification> {
  const { campaign, warn } = workspace;
  const path = campaign.path('journal');
  const wasBusy = isBeingWritten(campaign.path('lock'));
  const [contents, settings] = [orRefusal(() => campaign.read()), orRefusal(() => campaign.settings())];
  const journal = contents instanceof Refusal ? undefined : contents.journal;
  const gone = !existsSync(path);
  const torn = journal && journal.size < journal.length && !wasBusy && !isBeingWritten(campaign.path('lock'));
  const audit = await audited(workspace, fileSource(path, gone ? 0 : journal?.size), true, hash);

  const troubleOf = (found: unknown) =>
    found instanceof Refusal && (found instanceof NeedsRepair ? found.trouble : found.message);
  const verification = audit.finish(
    present([
      troubleOf(contents) || (gone && `${path} is gone.`),
      troubleOf(settings),
      torn && `${path} ends in a line that is not a whole entry, or in a write that was cut off.`,
    ]),
  );
  const edits = verification.ok && !(contents instanceof Refusal) ? handEdits(contents) : [];
  const whose = [...new Set(edits.map((change) => ('character' in change ? change.character : 'the clock')))];
  if (edits.length > 0)
    warn(
      `${FILES.characters} was edited by hand (${listed(whose)}). The edit stands, and the next write enters it in the journal.`,
    );
  return verification.ok
    ? verification
    : { ...verification, findings: [...verification.findings, 'To mend what can be mended: wyrd repair'] };
}
