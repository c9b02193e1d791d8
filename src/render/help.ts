import type { Command } from '../engine/command.js';
import type { Flag } from '../engine/flags.js';
import { inputFlags, modFlags, negated, roleFlags, rollingFlags } from '../engine/flags.js';
import type { InputShape } from '../engine/inputs.js';
import { flagOf } from '../engine/inputs.js';
import { printable } from '../engine/read.js';
import type { Rulebook } from '../engine/rulebook.js';
import type { Tables } from '../engine/tables.js';
import { paragraph, present } from '../engine/words.js';
import type { Cells } from './grid.js';
import { grid } from './grid.js';
import type { Style } from './style.js';
import { blocks, prose } from './style.js';

/** What the help says of any command. */
export interface Usage {
  readonly name: string;
  /** As the help shows them: `[X]` may be left out, and `X...` takes the rest. */
  readonly operands?: string;
  readonly summary: string;
  readonly notes?: string;
  readonly example: string;
}

/** The first words that stand for several commands. */
const groupsOf = ({ systems }: Rulebook) =>
  new Map([
    ...systems.filter(({ name }) => name !== 'general').map(({ name, summary }) => [name, summary] as const),
    ['table', 'Roll on, show, check and import tables'],
    ['procedure', 'Write, list and check procedures of your own'],
    ['effect', 'Start and end lasting effects'],
    ['character', "Keep the characters' sheets"],
  ]);

const section = (style: Style, title: string, rows: Cells) =>
  rows.length > 0 && `${style.bold(title)}\n${grid(style, rows)}`;
const example = (style: Style, { name, example }: Usage) =>
  `${style.bold('Example')}\n  ${paragraph('wyrd', name, example)}`;

export function flagRow({ name, short, placeholder, bare, negative, about, repeatable }: Flag): [string, string] {
  const value = bare ? `[${placeholder}]` : placeholder;
  return [
    paragraph(short && `${short},`, negative && !placeholder ? negated(name) : name, value),
    repeatable ? `${about}; repeatable` : about,
  ];
}

function terms({ choices, bare, fallback, range, operand }: InputShape<unknown>, tables: Tables): string {
  const given = typeof fallback === 'number' || typeof fallback === 'string';
  return present([
    !operand && choices?.(tables).join(', '),
    range && range[1] < 10 && `${range[0]} to ${range[1]}`,
    bare && `bare: ${bare}`,
    fallback === undefined && 'required',
    given && `default: ${fallback}`,
  ]).join('; ');
}

/** The command's own inputs, with their choices and defaults. The manual prints the same rows. */
export function inputRows(command: Command, tables: Tables): [string, string][] {
  const flags = inputFlags(command);
  const inputs = Object.entries(command.inputs).map(([key, { shape }]): [string, string] => {
    const flag = flags.find(({ name }) => name === flagOf(key));
    const [name, about] = flag ? flagRow(flag) : [shape.placeholder ?? key, shape.about];
    return [name, paragraph(about, terms(shape, tables) && `(${terms(shape, tables)})`)];
  });
  return [...inputs, ...modFlags(command).map(flagRow)];
}

export function commandHelp(style: Style, command: Command, { tables }: Rulebook): string {
  const own = [...inputFlags(command), ...modFlags(command), ...roleFlags(command)].map(({ name }) => name);
  const operand = Object.values(command.inputs).find(({ shape }) => shape.operand)?.shape.placeholder;
  const list = (title: string, names: readonly string[]) =>
    names.length > 0 && `${style.bold(title)}\n${prose(style, names.join(', '), '  ')}`;
  return blocks(
    paragraph(style.bold('Usage:'), 'wyrd', command.name, command.direct && 'NAME', operand, '[flags]'),
    prose(style, paragraph(`${command.summary}.`, command.notes)),
    example(style, command),
    section(style, 'Flags', [...inputRows(command, tables), ...roleFlags(command).map(flagRow)]),
    list('Difficulties, for --mod', command.namedMods?.(tables).map(({ label }) => label) ?? []),
    list('Rolls, for --dice', Object.keys(command.rolls)),
    list('Outcome, for --field', Object.keys(command.outcome)),
    section(
      style,
      'Flags of every roll',
      rollingFlags(command)
        .filter(({ name }) => !own.includes(name))
        .map(flagRow),
    ),
  );
}

export function actionHelp(style: Style, action: Usage, flags: readonly Flag[]): string {
  return blocks(
    paragraph(style.bold('Usage:'), 'wyrd', action.name, action.operands, '[flags]'),
    prose(style, paragraph(`${action.summary}.`, action.notes)),
    example(style, action),
    section(style, 'Flags', flags.map(flagRow)),
  );
}

export function groupHelp(style: Style, group: string, members: readonly Usage[], rulebook: Rulebook): string {
  return blocks(
    `${style.bold('Usage:')} wyrd ${group} COMMAND [flags]`,
    section(
      style,
      groupsOf(rulebook).get(group) ?? group,
      members.map(({ name, summary }) => [name.slice(group.length + 1), summary]),
    ),
    members[0] && example(style, members[0]),
    prose(style, `For a command's flags: wyrd ${group} COMMAND --help`),
  );
}

/** What a GM wants to do, and the commands for it. A word with dots after it is a group. */
const TASKS = [
  ['Roll', '3d6+2, roll, test, damage, heal, table roll, next'],
  ['Use the rules', 'astropath..., daemon..., astral..., antirad..., rules'],
  ['Weigh the chances', 'odds, advise'],
  ['Keep a campaign', 'init, character..., use, alias, log'],
  ['Let time pass', 'status, advance, effect...'],
  ['Put things right', 'undo, amend, repair'],
  ['Tell the players', 'note, session, share, recap'],
  ['Settle a dispute', 'replay, verify, seal, salt, unseal'],
  ['Add your own', 'table..., procedure...'],
  ['Type less, or script', 'shell, completion, batch'],
];

export function overview(style: Style, { ownNames }: Rulebook): string {
  const own = [...new Set(ownNames.map((name) => printable(name).replace(/ .*/, '...')))];
  const shown = own.length > 6 ? [...own.slice(0, 5), 'procedure list'] : own;
  const rows = [...TASKS, ...(own.length > 0 ? [['Your procedures', shown.join(', ')]] : [])];
  return blocks(
    `${style.bold('Usage:')} wyrd COMMAND [flags]`,
    grid(
      style,
      rows.map(([task = '', commands = '']) => [style.bold(task), commands]),
    ),
    `${style.bold('Try')}\n  wyrd astropath send --wp 45 --psy 4 --range sector\n  wyrd init --example koronus`,
    prose(style, 'A name with dots is a group: run it bare to list its commands.') +
      `\n${prose(style, "For a command's flags: wyrd COMMAND --help. For the release: wyrd --version.")}`,
  );
}
