// Rolls made in a campaign.

import { leafFields } from '../engine/fields.js';
import { readName } from '../engine/read.js';
import { orRefusal, Refusal, refuse } from '../engine/refusal.js';
import type { Ask } from '../engine/request.js';
import { type Resolution, resolveRequest } from '../engine/resolution.js';
import type { Rulebook } from '../engine/rulebook.js';
import { statIn } from '../engine/stats.js';
import { Result } from '../narrative/result.js';
import { apply, type SheetEdit, type State } from '../state/changes.js';
import { consequencesOf } from '../state/consequences.js';
import { type Body, sealedSeed } from '../state/entry.js';
import type { NewEntry } from '../state/ledger.js';
import { edited, newStatName } from '../state/sheet-edits.js';
import { findSheet, sheetNamed } from '../state/sheets.js';
import type { Writer } from '../store/campaign.js';
import { campaignRows } from './campaign-ask.js';
import { freshSeed } from './fresh-seed.js';
import { journalNote } from './history.js';
import { prepare } from './prepare.js';
import type { PlannedRoll, Roller, RollOptions } from './rows.js';
import { inRow } from './rows.js';
import { secretOf } from './seal.js';
import type { CampaignWorkspace } from './workspace.js';

/** Sheets for the names that have none, from the inputs that such a sheet would have filled in. */
function newSheetsFor({ command, input = {}, roles = {} }: Ask, rulebook: Rulebook, { sheets }: State): SheetEdit[] {
  const { inputs } = rulebook.command(command);
  return Object.entries(roles).flatMap(([role, raw]) => {
    const assignments = Object.entries(inputs).flatMap(([key, { shape }]) => {
      const stat = shape.sheet?.whose === role && shape.placeholder && statIn(shape.sheet, input);
      return stat && (input[key] ?? null) !== null
        ? { stat: newStatName(stat), how: 'both' as const, value: String(input[key]) }
        : [];
    });
    const isShortName =
      assignments.length === 0 && !(orRefusal(() => sheetNamed(sheets, raw, true)) instanceof Refusal);
    if (findSheet(sheets, raw) || isShortName) return [];
    const name = readName(raw);
    return {
      kind: 'sheet',
      character: name,
      before: null,
      after: edited({ name, full: {}, current: {} }, assignments, rulebook.stats),
    };
  });
}

/** The resolution as it is told, given what it does to these sheets. */
export function withConsequences(resolution: Resolution, state: State) {
  const { request } = resolution;
  const consequences = consequencesOf(resolution, state);
  const down = [...new Set([...request.down, ...consequences.down])];
  return { ...consequences, resolution: { ...resolution, request: { ...request, down } } };
}

/** Enters a resolved roll, and keeps each table of the GM's that it read. */
export function enterRoll(
  { origin }: CampaignWorkspace,
  { ledger, keepVersion }: Writer,
  resolution: Resolution,
  entry: NewEntry,
): Result {
  // The campaign keeps the versions, so the line needs no folder.
  const result = new Result(resolution, { ...origin, tablePaths: [] });
  const record = result.record();
  for (const own of resolution.tables.used.values()) keepVersion(own);
  result.secret = entry.secret;
  const { shows } = result;
  const { command, input, names } = resolution.request;
  const withheld = Object.keys(input).filter((key) => command.inputs[key]?.shape.withheld && input[key] !== null);
  const draft = ledger.add({
    record,
    cast: names,
    ...entry,
    secret: shows !== 'all',
    secretByRule: (shows !== 'all' && !entry.secret) || undefined,
    told: shows === 'story' ? result.forPlayers() : undefined,
    withheld: withheld.length > 0 ? withheld : undefined,
  });
  result.journal = journalNote(draft, resolution.request.rulebook, ledger.state);
  return result;
}

export interface EntryOptions extends Pick<Body, 'follows'> {
  readonly seed: string;
  readonly ownSeed: boolean;
  readonly apply: boolean;
  readonly secret?: boolean;
  readonly shortNames?: boolean;
}

/** Resolves an ask against the state as it stands under the lock, and enters it. */
export function rollInto(workspace: CampaignWorkspace, writer: Writer, ask: Ask, options: EntryOptions): Result {
  const { seal, state, next } = writer.ledger;
  const { ownSeed, apply: applied, secret, follows, shortNames } = options;
  const sealed = seal && !ownSeed && sealedSeed(secretOf(workspace.campaign, seal), seal.phrase, next);
  const request = prepare(ask, workspace.rulebook, state, { shortNames });
  const { resolution, changes, unclaimed } = withConsequences(resolveRequest(request, sealed || options.seed), state);
  if (applied) for (const sentence of unclaimed) workspace.warn(sentence);
  const seedFrom = ownSeed ? 'given' : seal ? 'seal' : 'fresh';
  return enterRoll(workspace, writer, resolution, {
    kind: 'roll',
    seedFrom,
    applied,
    changes: applied ? changes : undefined,
    secret,
    follows,
  });
}

export async function campaignRoller(workspace: CampaignWorkspace, given: Ask, options: RollOptions): Promise<Roller> {
  const { campaign, rulebook, origin, settings } = workspace;
  const { journal = true, shortNames } = options;
  const command = rulebook.command(given.command);
  const { rows, party, follows, standing } = await campaignRows(workspace, given, options);
  const sheetsFor = (ask: Ask, state: State) => (options.newSheets ? newSheetsFor(ask, rulebook, state) : []);
  const check = (ask: Ask) => {
    const { state } = campaign.read();
    const request = prepare(ask, rulebook, apply(state, sheetsFor(ask, state)), { shortNames });
    if (options.apply && Object.keys(request.names).length === 0)
      refuse('--apply writes to a sheet. Say whose, with --as NAME.');
    return request;
  };

  const takes = (flag: string, given: boolean | undefined, fits: () => boolean) => {
    const taken =
      given === undefined && journal && options.standing === true && settings?.use.get(flag) === true && fits();
    if (taken) standing.push(flag);
    return given ?? taken;
  };
  const hasConsequences = leafFields(command.outcome).some(({ field }) => field.each || field.consequences?.length);
  const applies = takes(
    '--apply',
    options.apply ?? (command.direct && journal),
    () => hasConsequences && rows.some((row) => inRow(row, () => Object.keys(check(row.ask).names).length > 0)),
  );
  const secret = takes('--secret', options.secret, () => true) || options.secret;
  const mayBeSecret = secret ?? command.shows !== undefined;
  const ownSeed = options.seed !== undefined;
  const many = party || options.each || options.times !== undefined || options.seedIsShared;
  if (mayBeSecret && ownSeed && many)
    workspace.warn('these seeds all come from one --seed, so any that is shown gives the secret ones away.');

  const enterAll = (writer: Writer, rolls: readonly PlannedRoll[]) =>
    rolls.map(({ ask, seed }) => {
      const changes = sheetsFor(ask, writer.ledger.state);
      if (changes.length > 0) writer.ledger.add({ kind: 'sheet', changes, secret: true });
      for (const { character } of changes) workspace.warn(`made a sheet for ${character}.`);
      return rollInto(workspace, writer, ask, {
        seed: mayBeSecret && !ownSeed ? freshSeed() : seed,
        ownSeed,
        apply: applies,
        secret,
        follows,
        shortNames,
      });
    });

  function roll(rolls: readonly PlannedRoll[]): Result[] | Promise<Result[]> {
    if (journal) {
      const together = options.times === undefined && !options.each;
      return campaign.write((writer) =>
        together ? writer.ledger.transaction(() => enterAll(writer, rolls)) : enterAll(writer, rolls),
      );
    }
    const contents = campaign.read();
    if (contents.journal.last?.seal)
      refuse('--no-journal is refused while the dice are sealed. Leave it out, or first: wyrd unseal');
    return rolls.map(
      ({ request, seed }) =>
        new Result(withConsequences(resolveRequest(request, seed), contents.state).resolution, origin),
    );
  }
  return { rows, party, standing, check, roll };
}
