// The commands that roll nothing themselves. Each loads its code only when it is run.
import { SYSTEMS } from '../systems/index.js';
import { CAMPAIGN, EXIT_STATUS, FORMAT, JOURNAL, OUTPUT, RULE, SECRET, SEED, TABLES } from './common-flags.js';
import type { Flag, Typed } from './flags.js';
import type { Io } from './io.js';

/** Gives the exit status, or nothing for 0. */
export type Action = (typed: Typed, io: Io) => Promise<unknown>;

export interface Tool {
  readonly name: string;
  /** As the help shows them: `[X]` may be left out, and `X...` takes the rest. */
  readonly operands?: string;
  readonly summary: string;
  readonly notes?: string;
  readonly example: string;
  readonly flags: readonly Flag[];
  /** It reads its own flags, since they depend on its operands, and gets every word as an operand. */
  readonly raw?: true;
  load(): Promise<Action>;
}

const tables = () => import('./tools/tables.js');
const characters = () => import('./tools/characters.js');
const sealing = () => import('./tools/sealing.js');
const corrections = () => import('./tools/corrections.js');

export const VARY: Flag = {
  name: '--vary',
  placeholder: 'FLAG=FROM..TO[:STEP]',
  repeatable: true,
  about: 'a row for each value, or for each of a list a,b,c; twice, a grid',
};

const SAVING: readonly Flag[] = [
  { name: '--output', short: '-o', placeholder: 'FILE', about: 'write to this file' },
  { name: '--force', about: 'replace that file if it is there' },
];

export const TOOLS: readonly Tool[] = [
  {
    name: 'odds',
    operands: 'COMMAND...',
    summary: 'Give the exact chances of any rolling command',
    notes:
      "It takes the command's own flags. --dice fixes a roll that is already made, and --field shows one field in full.",
    example: 'astropath send --wp 45 --psy 4 --range nearby-system --push 2',
    flags: [VARY, ...OUTPUT],
    raw: true,
    load: async () => (await import('./tools/odds.js')).odds,
  },
  {
    name: 'rules',
    operands: '[ID]',
    summary: 'List the rulings, or explain one',
    example: 'warp-75',
    flags: [...FORMAT, RULE],
    load: async () => (await import('./tools/rules.js')).rules,
  },
  {
    name: 'table list',
    summary: 'List the tables',
    example: '',
    flags: [...FORMAT, TABLES],
    load: async () => (await tables()).list,
  },
  {
    name: 'table show',
    operands: 'ID|FILE',
    summary: "Print a table, as on a GM's screen",
    example: 'astropath/ranges',
    flags: [...FORMAT, TABLES],
    load: async () => (await tables()).show,
  },
  {
    name: 'table export',
    operands: 'ID',
    summary: "Print a table's JSON, to start your own from",
    example: 'astropath/perils',
    flags: [...SAVING, TABLES],
    load: async () => (await tables()).exportTable,
  },
  {
    name: 'table check',
    operands: '[ID|FILE|DIR...]',
    summary: 'Report gaps, overlaps and rows out of reach',
    notes: 'Without an operand it checks every table in force.',
    example: 'astropath/warp-effects',
    flags: [TABLES],
    load: async () => (await import('./tools/table-check.js')).check,
  },
  {
    name: 'table import',
    operands: 'FILE',
    summary: 'Make a table from pasted text, Markdown, CSV or Foundry VTT',
    example: 'omens.txt',
    flags: [
      ...SAVING,
      { name: '--id', placeholder: 'ID', about: "the table's id, if not the file's name" },
      { name: '--die', placeholder: 'DICE', about: 'its dice, if not what the ranges suggest' },
    ],
    load: async () => (await import('./tools/table-import.js')).importFile,
  },
  {
    name: 'batch',
    operands: '[FILE]',
    summary: 'Run one command a line, from a file or standard input',
    notes:
      'With --seed, the Kth command uses SEED/K. A bad line is reported, the rest go on, and the exit status is 2.',
    example: 'evening.txt --brief',
    flags: [SEED, ...OUTPUT, EXIT_STATUS, RULE, TABLES, JOURNAL, SECRET],
    load: async () => (await import('./tools/batch.js')).batch,
  },
  {
    name: 'replay',
    operands: 'FILE|-|ENTRY',
    summary: 'Resolve stored records, or a journal entry, again',
    example: 'rolls.jsonl',
    flags: [...OUTPUT, TABLES],
    load: async () => (await import('./tools/replay.js')).replay,
  },
  {
    name: 'verify',
    operands: '[FILE|-]',
    summary: 'Check stored records, or the whole journal',
    notes:
      'It exits 1, naming the record and the field, where a die or an outcome is not what the seed, the inputs and the rules give.',
    example: 'rolls.jsonl',
    flags: [
      TABLES,
      { name: '--hash', placeholder: 'HASH', about: 'a hash that the players kept, which the journal must still hold' },
    ],
    load: async () => (await import('./tools/verify.js')).verify,
  },
  {
    name: 'init',
    operands: '[DIR]',
    summary: 'Make a folder a campaign, with a journal',
    example: 'koronus',
    flags: [RULE],
    load: async () => (await import('./tools/init.js')).init,
  },
  {
    name: 'log',
    summary: 'List the journal, or give a recap',
    example: '--last 10',
    flags: [
      { name: '--last', short: '-n', placeholder: 'N', about: 'only the last N entries' },
      { name: '--since', placeholder: 'ENTRY|DATE', about: 'from this entry, or this day (2026-03-14), on' },
      { name: '--command', placeholder: 'NAME', about: 'only this command or group' },
      { name: '--as', aliases: ['--character'], placeholder: 'NAME', about: 'only entries with this character' },
      {
        name: '--search',
        aliases: ['--label'],
        placeholder: 'TEXT',
        about: 'only entries with this in their label or story',
      },
      { name: '--players', about: "the players' copy, in which a secret entry shows only that it was made" },
      ...FORMAT,
    ],
    load: async () => (await import('./tools/log.js')).log,
  },
  {
    name: 'amend',
    operands: 'ENTRY FLAGS...',
    summary: 'Resolve an entry again with corrected flags and the same dice',
    notes:
      "Flags replace the entry's own, --mod as a whole. Both entries are kept, and what the first applied to a sheet is put right.",
    example: '2 --mod +10',
    flags: OUTPUT,
    raw: true,
    load: async () => (await corrections()).amendEntry,
  },
  {
    name: 'undo',
    summary: 'Take back the last change to a sheet',
    example: '',
    flags: [],
    load: async () => (await corrections()).undoLast,
  },
  {
    name: 'seal',
    summary: 'Fix all coming seeds by a secret',
    example: '',
    flags: [],
    load: async () => (await sealing()).sealDice,
  },
  {
    name: 'salt',
    operands: 'TEXT...',
    summary: "Add the players' phrase to the seal",
    example: '"the Emperor protects"',
    flags: [],
    load: async () => (await sealing()).saltDice,
  },
  {
    name: 'unseal',
    summary: 'Publish the secret, so that every seed can be checked',
    notes: 'This lays open the dice of secret rolls too.',
    example: '',
    flags: [{ name: '--lost', about: 'end a seal whose secret is gone; its rolls stay unproved' }],
    load: async () => (await sealing()).unsealDice,
  },
  {
    name: 'character set',
    operands: 'NAME [STAT=N...]',
    summary: 'Make or change a sheet',
    notes: 'wp=48 sets the full value and the current one, and current-wp=40 the current one alone.',
    example: 'Mira wp=48 psy=4',
    flags: [],
    load: async () => (await characters()).set,
  },
  {
    name: 'character show',
    operands: 'NAME',
    summary: 'Print a sheet',
    example: 'Mira',
    flags: FORMAT,
    load: async () => (await characters()).show,
  },
  {
    name: 'character list',
    summary: 'List the characters',
    example: '',
    flags: FORMAT,
    load: async () => (await characters()).list,
  },
  {
    name: 'character rest',
    operands: '[NAME...]',
    summary: 'Restore what rest can, to those named or to all',
    example: 'Mira',
    flags: [RULE],
    load: async () => (await characters()).rest,
  },
  {
    name: 'character remove',
    operands: 'NAME',
    summary: 'Remove a sheet',
    example: 'Mira',
    flags: [],
    load: async () => (await characters()).remove,
  },
  {
    name: 'character import',
    operands: 'FILE',
    summary: 'Make or change sheets from a CSV file with a name column',
    example: 'party.csv',
    flags: [],
    load: async () => (await characters()).importSheets,
  },
  {
    name: 'alias',
    operands: '[NAME [COMMAND...]]',
    summary: 'Save a command under a name, or list those saved',
    notes: 'Flags given after an alias win over its own.',
    example: 'call astropath send --as mira --range sector',
    flags: [{ name: '--remove', placeholder: 'NAME', about: 'forget an alias' }],
    raw: true,
    load: async () => (await import('./tools/alias.js')).alias,
  },
  {
    name: 'shell',
    summary: 'Type commands one after another, with history and completion',
    notes: 'A bare 3d6 rolls, and a missing value is asked for. Leave with exit or Ctrl-D.',
    example: '',
    flags: [],
    load: async () => (await import('./tools/shell.js')).shell,
  },
  {
    name: 'completion',
    operands: 'bash|zsh|fish',
    summary: 'Print a script that gives your shell tab completion',
    example: 'bash',
    flags: [{ name: '--line', placeholder: 'TEXT', about: 'print what could end this line; the scripts call this' }],
    load: async () => (await import('./tools/completion.js')).completion,
  },
];

export const flagsOf = (tool: Tool): Flag[] => [...tool.flags, CAMPAIGN];

/** The first words that stand for several commands. */
export const GROUPS = new Map([
  ...SYSTEMS.filter(({ name }) => name !== 'general').map(({ name, summary }) => [name, summary] as const),
  ['table', 'Roll on, show, check and import tables'],
  ['character', "Keep the characters' sheets"],
]);
