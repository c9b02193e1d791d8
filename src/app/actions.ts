// All that a user can do besides rolling, declared once for the parser, the help, completion and the manual.

import type { Flag } from '../engine/flags.js';
import {
  AFTER,
  CAMPAIGN,
  EACH,
  EXIT_STATUS,
  FORMAT,
  JOURNAL,
  OUTPUT,
  PROCEDURES,
  RULE,
  SECRET,
  SEED,
  SYSTEM,
  TABLES,
} from '../engine/flags.js';
import type { Usage } from '../render/help.js';

export interface Action extends Usage {
  readonly flags: readonly Flag[];
  /** Its flags depend on its operands, so it is given every word as an operand. */
  readonly raw?: true;
  /** It came after the first release, so a GM's alias may have its name. */
  readonly added?: boolean;
}

const VARY: Flag = {
  name: '--vary',
  placeholder: 'FLAG=FROM..TO[:STEP]',
  repeatable: true,
  about: 'a row for each value, or for each of a list a,b,c; twice, a grid',
};

const SAVING: readonly Flag[] = [
  { name: '--output', short: '-o', placeholder: 'FILE|DIR', about: 'write to this file, or into this folder' },
  { name: '--force', about: 'replace that file if it is there' },
];

const DECLARED = [
  {
    name: 'odds',
    operands: 'COMMAND...',
    summary: 'Give the exact chances of any rolling command',
    notes:
      "It takes the command's own flags. --dice fixes a roll that is already made, and --field shows one field in full.",
    example: 'astropath send --wp 45 --psy 4 --range nearby-system --push 2',
    flags: [
      {
        name: '--event',
        placeholder: 'FORMULA',
        repeatable: true,
        about: "the chance that this holds, such as 'success and peril = null'",
      },
      { name: '--given', placeholder: 'FORMULA', about: 'make every chance and mean conditional on this' },
      VARY,
      EACH,
      ...OUTPUT,
    ],
    raw: true,
  },
  {
    name: 'advise',
    operands: 'COMMAND...',
    summary: 'Weigh the choices that are open, and list the best',
    notes: "It takes the command's own flags, and tries each combination of the choices that were not typed.",
    example: 'astropath send --wp 45 --psy 4 --range sector --risk 10',
    flags: [
      { name: '--want', placeholder: 'FORMULA', about: 'what is wanted, if not success' },
      { name: '--avoid', placeholder: 'FORMULA', about: "what is feared, if not the command's own" },
      { name: '--risk', placeholder: 'PERCENT', about: 'leave out options on which that is likelier than this' },
      { name: '--all', about: 'list every option that is best at something, and not only a shortlist' },
      VARY,
      ...FORMAT,
    ],
    raw: true,
    added: true,
  },
  {
    name: 'rules',
    operands: '[ID]',
    summary: 'List the rulings, or explain one',
    example: 'warp-75',
    flags: [...FORMAT, RULE],
  },
  {
    name: 'table list',
    summary: 'List the tables',
    example: '',
    flags: [...FORMAT, TABLES],
  },
  {
    name: 'table show',
    operands: 'ID|FILE',
    summary: "Print a table, as on a GM's screen",
    example: 'astropath/ranges',
    flags: [...FORMAT, TABLES],
  },
  {
    name: 'table export',
    operands: 'ID',
    summary: "Print a table's JSON, to start your own from",
    example: 'astropath/perils',
    flags: [...SAVING, TABLES],
  },
  {
    name: 'table check',
    operands: '[ID|FILE|DIR...]',
    summary: 'Report gaps, overlaps and rows out of reach',
    notes: 'Without an operand it checks every table in force.',
    example: 'astropath/warp-effects',
    flags: [...FORMAT, TABLES],
  },
  {
    name: 'table import',
    operands: 'FILE',
    summary: 'Make tables from text, Markdown, CSV, Foundry, Datasworn, 5etools or Roll20',
    example: 'omens.txt',
    flags: [
      ...SAVING,
      { name: '--save', about: "write to the campaign's tables/" },
      { name: '--pick', placeholder: 'N|TITLE', about: 'take just this one of several tables' },
      {
        name: '--id',
        placeholder: 'ID',
        about: "the table's id, if not the file's name; of several, what goes in front",
      },
      { name: '--die', placeholder: 'DICE', about: 'its dice, if not what the ranges suggest' },
    ],
  },
  {
    name: 'table shuffle',
    operands: 'ID',
    summary: 'Put back the rows that table roll --deck has drawn',
    example: 'astropath/perils',
    flags: [TABLES],
    added: true,
  },
  {
    name: 'procedure new',
    operands: 'NAME...',
    summary: 'Write a starter file for a procedure of your own',
    example: 'house fear',
    flags: [],
    added: true,
  },
  {
    name: 'procedure list',
    summary: 'List your procedures',
    example: '',
    flags: [...FORMAT, PROCEDURES, TABLES],
    added: true,
  },
  {
    name: 'procedure check',
    operands: '[FILE|DIR...]',
    summary: 'Report every slip in your procedures',
    example: '',
    flags: [...FORMAT, PROCEDURES, TABLES],
    added: true,
  },
  {
    name: 'batch',
    operands: '[FILE]',
    summary: 'Run one command a line, from a file or standard input',
    notes:
      'With --seed, the Kth command uses SEED/K. A bad line is reported, the rest go on, and the exit status is 2. A line such as {"id":1,"args":["roll","3d6"]} gets one line of JSON back.',
    example: 'evening.txt --brief',
    flags: [SEED, ...OUTPUT, EXIT_STATUS, RULE, TABLES, PROCEDURES, JOURNAL, SECRET],
  },
  {
    name: 'replay',
    operands: 'FILE|-|ENTRY',
    summary: 'Resolve stored records, or a journal entry, again',
    example: 'rolls.jsonl',
    flags: [...OUTPUT, TABLES, PROCEDURES],
  },
  {
    name: 'verify',
    operands: '[FILE|-]',
    summary: 'Check stored records, or the whole journal',
    notes:
      'It exits 1, naming the record and the field, where a die or an outcome is not what the seed, the inputs and the rules give.',
    example: 'rolls.jsonl',
    flags: [
      ...FORMAT,
      TABLES,
      PROCEDURES,
      { name: '--hash', placeholder: 'HASH', about: 'a hash that the players kept, which the journal must still hold' },
    ],
  },
  {
    name: 'repair',
    summary: 'Join a journal that has forked, and mend what verify finds',
    notes:
      "Our entries stay as they are, and the other side's are entered after them. The files as they were are set aside.",
    example: '',
    flags: FORMAT,
    added: true,
  },
  {
    name: 'init',
    operands: '[DIR]',
    summary: 'Make a folder a campaign, with a journal',
    example: 'koronus',
    flags: [RULE, { name: '--example', about: 'add some characters, a table and two procedures to play with' }],
  },
  {
    name: 'log',
    summary: 'List the journal',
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
      {
        name: '--with-tables',
        about: 'with --json, add your tables and procedures that the entries read, so that the file verifies anywhere',
      },
      ...FORMAT,
    ],
  },
  {
    name: 'note',
    operands: 'TEXT...',
    summary: 'Put a line of the story in the journal',
    example: '"The ship makes port."',
    flags: [SECRET],
    added: true,
  },
  {
    name: 'session',
    operands: '[TITLE...]',
    summary: 'Start a new evening',
    example: '"The drowned chapel"',
    flags: [],
    added: true,
  },
  {
    name: 'recap',
    summary: 'Tell the last evening, as a Markdown page for the players',
    example: '--session all',
    flags: [
      { name: '--session', placeholder: 'N|all', about: 'another evening, or all of them' },
      { name: '--gm', about: 'add the secrets and the notes' },
      ...FORMAT,
    ],
    added: true,
  },
  {
    name: 'share',
    operands: '[ENTRY]',
    summary: 'Print an entry for a chat, as the players may see it',
    notes: 'Without an entry, it is the last roll.',
    example: 'last',
    flags: [],
    added: true,
  },
  {
    name: 'advance',
    operands: '[TIME...]',
    summary: 'Move the clock, and take what falls due',
    notes: 'A time is such as 2 weeks, 3h, 1 day 6 hours or 1d5 days. One undo takes the whole advance back.',
    example: '2 weeks',
    flags: [
      { name: '--to-next', about: 'go to whatever comes next' },
      { ...SEED, about: 'the Kth roll that falls due uses SEED/K' },
      ...FORMAT,
    ],
    added: true,
  },
  {
    name: 'status',
    operands: '[NAME]',
    summary: 'Show the time, who is hurt, what is on whom, and what comes next',
    example: '',
    flags: [{ name: '--players', about: 'leave out the secrets, and the sheets' }, ...FORMAT],
    added: true,
  },
  {
    name: 'effect add',
    operands: 'TITLE...',
    summary: 'Start an effect of your own: a penalty, a poison or a reminder',
    example: 'shaken --on mira --for 1h --mod -10:wp',
    flags: [
      { name: '--on', placeholder: 'NAME', about: 'the character that it is on' },
      { name: '--for', placeholder: 'TIME', about: 'how long it lasts, if not until it is ended' },
      { name: '--mod', placeholder: 'N[:STAT]', about: "a modifier to that character's tests, of one stat or of all" },
      { name: '--every', placeholder: 'TIME', about: 'how often to --run' },
      {
        name: '--run',
        placeholder: 'COMMAND',
        about: "a roll to make at the end of each period, such as 'damage jax 1d5'",
      },
      { name: '--secret', about: 'hide it from the players' },
    ],
    added: true,
  },
  {
    name: 'effect end',
    operands: 'ID',
    summary: 'End an effect, with whatever its end brings',
    example: '3',
    flags: FORMAT,
    added: true,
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
  },
  {
    name: 'undo',
    summary: 'Take back the last change',
    example: '',
    flags: [],
  },
  {
    name: 'seal',
    summary: 'Fix all coming seeds by a secret',
    example: '',
    flags: [],
  },
  {
    name: 'salt',
    operands: 'TEXT...',
    summary: "Add the players' phrase to the seal",
    example: '"the Emperor protects"',
    flags: [],
  },
  {
    name: 'unseal',
    summary: 'Publish the secret, so that every seed can be checked',
    notes: 'This lays open the dice of secret rolls too.',
    example: '',
    flags: [{ name: '--lost', about: 'end a seal whose secret is gone; its rolls stay unproved' }],
  },
  {
    name: 'character set',
    operands: 'NAME [STAT=N...]',
    summary: 'Make or change a sheet',
    notes:
      'Any stat will do. wp=48 sets the full value and the current one, current-wp=40 the current one alone, and wounds-=3 moves it.',
    example: 'Mira wp=48 psy=4',
    flags: [{ name: '--new', about: 'take a new stat, though its name is a slip away from a known one' }],
  },
  {
    name: 'character show',
    operands: 'NAME',
    summary: 'Print a sheet',
    example: 'Mira',
    flags: FORMAT,
  },
  {
    name: 'character list',
    summary: 'List the characters',
    example: '',
    flags: FORMAT,
  },
  {
    name: 'character rest',
    operands: '[NAME...]',
    summary: 'Restore what rest can, to those named or to all',
    example: 'Mira',
    flags: [RULE],
  },
  {
    name: 'character remove',
    operands: 'NAME',
    summary: 'Remove a sheet',
    example: 'Mira',
    flags: [],
  },
  {
    name: 'character import',
    operands: 'FILE',
    summary: 'Make or change sheets from CSV, a .gcs file or a Foundry actor',
    notes: 'A CSV file needs a name column. A character who has a sheet already keeps the harm that they have taken.',
    example: 'party.csv',
    flags: [
      { name: '--fresh', about: 'clear that harm' },
      { name: '--new', about: 'take a heading as a new stat, though it looks like a slip' },
    ],
  },
  {
    name: 'character group',
    operands: '[GROUP [NAME...]]',
    summary: 'Save a list of characters for --as, or list those saved',
    example: 'party Mira',
    flags: [{ name: '--remove', placeholder: 'GROUP', about: 'forget a group' }, ...FORMAT],
  },
  {
    name: 'test',
    operands: 'NAME STAT [MODIFIER...]',
    summary: "Test a character's stat",
    notes:
      "It runs the bare test of --system, and takes that test's flags. Without a system, a difficulty's name means astropath.",
    example: 'mira wp hard +10',
    flags: [SYSTEM],
    raw: true,
    added: true,
  },
  {
    name: 'next',
    operands: '[NUMBER]',
    summary: 'List what can follow the last roll, or run one',
    notes: 'With a number, it takes the flags of the command that it runs.',
    example: '',
    flags: [AFTER, ...FORMAT],
    added: true,
  },
  {
    name: 'use',
    operands: '[FLAGS...]',
    summary: 'Set flags that stand for later rolls, or list them',
    notes:
      'They count where a command has such a flag, and nothing else gave it. --no-use ignores them, as batches and the library always do.',
    example: '--as mira --apply',
    flags: [{ name: '--clear', about: 'drop them all' }, ...FORMAT],
    raw: true,
    added: true,
  },
  {
    name: 'alias',
    operands: '[NAME [COMMAND...]]',
    summary: 'Save a command under a name, or list those saved',
    notes:
      "Flags given after an alias win over its own. Where an alias has the name of one of wyrd's commands, --no-alias reaches wyrd's.",
    example: 'call astropath send --as mira --range sector',
    flags: [{ name: '--remove', placeholder: 'NAME', about: 'forget an alias' }],
    raw: true,
  },
  {
    name: 'shell',
    summary: 'Type commands one after another, with history and completion',
    notes: 'A bare 3d6 rolls, and a missing value is asked for. Leave with exit or Ctrl-D.',
    example: '',
    flags: [],
  },
  {
    name: 'completion',
    operands: 'bash|zsh|fish',
    summary: 'Print a script that gives your shell tab completion',
    example: 'bash',
    flags: [{ name: '--line', placeholder: 'TEXT', about: 'print what could end this line; the scripts call this' }],
  },
] as const satisfies readonly Action[];

export const ACTIONS: readonly Action[] = DECLARED;
export type ActionName = (typeof DECLARED)[number]['name'];

export const flagsOf = (action: Action): Flag[] => [...action.flags, CAMPAIGN];
