import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type Entry, isEntry, readEntry } from '../../campaign/entry.js';
import type { Source } from '../../campaign/files.js';
import { marginOf } from '../../campaign/play.js';
import { differenceFrom, readRecord, resolveAgain } from '../../campaign/stored-record.js';
import { itemsOf, storedValues } from '../../campaign/stored-values.js';
import { refuse, within } from '../../engine/refusal.js';
import { parseJson } from '../../reading/json.js';
import type { Action } from '../catalogue.js';
import { EXIT } from '../io.js';
import { campaignFor, needCampaign, tablePathsFor } from '../place.js';
import { Printer } from '../printer.js';
import { sourceFor } from '../source.js';
import { tableFinder } from './stored.js';

interface Stored {
  readonly where: string;
  readonly json: unknown;
  readonly entry?: Entry;
}

export function rollIn(entry: Entry): unknown {
  return entry.record ?? refuse(`entry ${entry.entry} is not a roll, but of the kind ${entry.kind}. See: wyrd log`);
}

/** A journal may be replayed like a file of records. Its entries without a roll are passed over. */
async function* storedIn(source: Source): AsyncGenerator<Stored> {
  for await (const { number, text } of storedValues(source)) {
    const where = `${source.name}, line ${number}`;
    for (const json of within(where, () => itemsOf(parseJson(text)))) {
      const entry = isEntry(json) ? within(where, () => readEntry(json)) : undefined;
      if (!entry || entry.record) yield { where, json: entry?.record ?? json, entry };
    }
  }
}

export const replay: Action = async (typed, io) => {
  const [word = '-'] = typed.operands;
  const numbered = /^\d+$/.test(word) && !existsSync(resolve(io.cwd, word));
  const campaign = await (numbered ? needCampaign : campaignFor)(typed, io);
  const entry = numbered ? await campaign?.entry(word) : undefined;
  const all = entry ? [{ where: `entry ${word}`, json: rollIn(entry), entry }] : storedIn(sourceFor(word, io));
  const find = tableFinder(typed, io, campaign);
  const printer = new Printer(io);

  let status: number | undefined;
  for await (const stored of all) {
    const record = within(stored.where, () => readRecord(stored.json));
    const resolution = within(stored.where, () => resolveAgain(record, find));
    const digests = Object.values(record.tables);
    const kept = digests.flatMap((digest) => campaign?.versionPath(digest) ?? []).filter((path) => existsSync(path));
    const origin = {
      inCampaign: campaign !== undefined,
      tablePaths: kept.length === digests.length ? kept : tablePathsFor(typed, io, campaign),
    };
    const show = await printer.open(resolution.request.command, typed);
    await io.write(show({ resolution, margin: stored.entry && marginOf(stored.entry) }, origin));
    const difference = differenceFrom(record, resolution);
    if (difference) io.warn(`${stored.where}: the stored record was altered: ${difference}`);
    status = difference ? EXIT.fault : (status ?? EXIT.resolved);
  }
  return status ?? refuse(`${sourceFor(word, io).name} holds no record. Store some with --json.`);
};
