import { effectChange, effectsOf } from '../state/changes.js';
import { deckOf } from '../systems/general/table-roll.js';
import type { CampaignWorkspace } from './workspace.js';
// What a GM does with tables, besides rolling on them.

import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { Refusal, refuse } from '../engine/refusal.js';
import { isWordings, type Table, tableNamed } from '../engine/tables.js';
import { wordingFaults } from '../narrative/voice.js';
import { uninterrupted } from '../store/lock.js';
import { tablesIn } from '../store/table-files.js';
import { writeWhole } from '../store/write-whole.js';
import { tableChecker } from '../tables/check.js';
import { tableText } from '../tables/load.js';
import { isTableFile, type Workspace } from './workspace.js';

export interface TableSummary {
  readonly id: string;
  readonly dice: string | null;
  readonly rows: number;
  readonly own: boolean;
  readonly title: string;
}

export function listTables({ rulebook: { tables } }: Workspace): TableSummary[] {
  return [...new Set([...tables.ids(), ...(tables.wordings?.ids() ?? [])])].map((id) => {
    const { title, dice = null, rows } = tableNamed(tables, id);
    return { id, dice, rows: rows.length, own: tables.own.has(id), title };
  });
}

/** A table that the rules leave to the GM has no rows to export, so it gets some to overwrite. */
export function exportTable({ rulebook: { slots, tables }, tableId }: Workspace, id: string): Table {
  if (!slots.some((slot) => slot.id === id) || tables.find(id)) return tableNamed(tables, tableId ?? id);
  return {
    id,
    title: id,
    dice: '1d2',
    rows: [
      { range: [1, 1], title: 'Your first row' },
      { range: [2, 2], title: 'Your second row' },
    ],
  };
}

/** `file` is as it was typed. */
export async function saveTable(table: Table, cwd: string, file: string, force: boolean): Promise<void> {
  const path = resolve(cwd, file);
  if (existsSync(path) && !force) refuse(`${file} is there already, and was left as it is. Add --force to replace it.`);
  await uninterrupted(() => writeWhole(path, tableText(table)));
}

/** Each word is an id, a file or a folder. With none, every table in force is checked. */
export function checkTables(
  { rulebook }: Workspace,
  words: readonly string[],
  cwd: string,
): { checked: number; faults: string[] } {
  const isPath = (word: string) => isTableFile(word, cwd) || existsSync(resolve(cwd, word));
  const named = words.filter(isPath).flatMap((word) => tablesIn(resolve(cwd, word), rulebook.slots));
  const { tables } = rulebook.with({ tables: new Map([...rulebook.tables.own, ...named]) });
  const ids = words.length > 0 ? words.filter((word) => !isPath(word)) : tables.ids();
  const broken = [...rulebook.tables.own.values(), ...named.map(([, own]) => own)].filter(
    (own) => own instanceof Refusal,
  );
  const sound = [
    ...named.flatMap(([, own]) => (own instanceof Refusal ? [] : own.table)),
    ...ids.flatMap((id) => (tables.own.get(id) instanceof Refusal ? [] : tableNamed(tables, id))),
  ];
  const unread = new Set(broken.map(({ message }) => message));
  const faultsOf = tableChecker(tables);
  return {
    checked: sound.length + unread.size,
    faults: [
      ...unread,
      ...sound.flatMap((table) =>
        (isWordings(table.id) ? wordingFaults(table, rulebook) : faultsOf(table)).map(
          (fault) => `${table.id}: ${fault}`,
        ),
      ),
    ],
  };
}

/** Puts the drawn rows of a table back in its deck. */
export function shuffle(
  { campaign, rulebook }: CampaignWorkspace,
  raw: string,
): Promise<{ table: string; rows: number; entry: number | null }> {
  const { id } = tableNamed(rulebook.tables, raw);
  return campaign.write(({ ledger }) => {
    const deck = deckOf(effectsOf(ledger.state), id);
    const entry = deck ? ledger.add({ kind: 'effect', changes: [effectChange(deck, null)] }).entry : null;
    return { table: id, rows: deck ? String(deck.data?.rows).split(',').length : 0, entry };
  });
}
