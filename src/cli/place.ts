// Where a command runs: in which campaign, if any, and with which tables.
import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Campaign } from '../campaign/campaign.js';
import { FileError } from '../campaign/file-error.js';
import { campaignAbove, FILES, isCampaign } from '../campaign/folder.js';
import { refuse } from '../engine/refusal.js';
import type { Origin } from '../engine/replay-line.js';
import type { Tables } from '../engine/tables.js';
import { tablesWith } from '../systems/index.js';
import type { Typed } from './flags.js';
import type { Io } from './io.js';

export interface Place {
  readonly campaign?: Campaign;
  readonly tables: Tables;
  readonly origin: Origin;
  /** The id of the table that was named by its file. */
  readonly tableInFile?: string;
}

export function withCampaignOf(typed: Typed, io: Io): Io {
  return typed.values.has('--campaign') ? { ...io, campaign: typed.text('--campaign') ?? false } : io;
}

export async function campaignFor(typed: Typed, io: Io): Promise<Campaign | undefined> {
  const chosen = withCampaignOf(typed, io).campaign;
  if (chosen === false) return undefined;
  const named = chosen ?? (io.env.WYRD_CAMPAIGN || undefined);
  const folder = named === undefined ? campaignAbove(io.cwd) : resolve(io.cwd, named);
  if (folder === undefined) return undefined;
  if (!isCampaign(folder)) {
    const source = chosen === undefined ? 'WYRD_CAMPAIGN' : '--campaign';
    throw new FileError(
      'read',
      folder,
      `${source} names it, but it has no ${FILES.settings}. Make a campaign there with wyrd init`,
    );
  }
  const { Campaign } = await import('../campaign/campaign.js');
  return new Campaign(folder, io.warn);
}

export async function needCampaign(typed: Typed, io: Io): Promise<Campaign> {
  return (
    (await campaignFor(typed, io)) ??
    refuse('this needs a campaign. Make one with wyrd init, or name one with --campaign DIR.')
  );
}

export function tablePathsFor(typed: Typed, io: Io, campaign: Campaign | undefined): string[] {
  const folder = campaign?.path('tables');
  return [
    ...(folder && existsSync(folder) ? [folder] : []),
    ...typed.all('--tables').map((path) => resolve(io.cwd, path)),
  ];
}

/** An id has no dot, so a word with one is a file; so is any other word that names a file. */
export function tableFileIn(word: string, io: Io): string | undefined {
  const path = resolve(io.cwd, word);
  const isFile = () => word.length < 1000 && existsSync(path) && statSync(path).isFile();
  return /\.\w+$/.test(word) || (!tablesWith().find(word) && isFile()) ? path : undefined;
}

/** `table` is an operand that names a table, by its id or its file. */
export async function placeFor(typed: Typed, io: Io, table?: string): Promise<Place> {
  const campaign = await campaignFor(typed, io);
  const file = table ? tableFileIn(table, io) : undefined;
  const tablePaths = [...tablePathsFor(typed, io, campaign), ...(file ? [file] : [])];
  const own = tablePaths.length > 0 ? (await import('../campaign/own-tables.js')).readTables(tablePaths) : [];
  return {
    campaign,
    tables: tablesWith(own),
    origin: { inCampaign: campaign !== undefined, tablePaths: own.length > 0 ? tablePaths : [] },
    tableInFile: file && own.at(-1)?.table.id,
  };
}
