import type { Command } from '../engine/command.js';
import { flagOf, type InputShape } from '../engine/inputs.js';
import { paragraph, present } from '../engine/words.js';
import { type Cells, grid } from '../render/grid.js';
import { blocks, prose, type Style } from '../render/style.js';
import { COMMANDS, tablesWith } from '../systems/index.js';
import { flagsOf, GROUPS, TOOLS, type Tool } from './catalogue.js';
import { inputFlags, modFlags, partyFlags, rollingFlags } from './common-flags.js';
import { type Flag, negated } from './flags.js';

const section = (style: Style, title: string, rows: Cells) =>
  rows.length > 0 && `${style.bold(title)}\n${grid(style, rows)}`;
const example = (style: Style, { name, example }: Command | Tool) =>
  `${style.bold('Example')}\n  ${paragraph('wyrd', name, example)}`;

export function flagRow({ name, short, placeholder, bare, negative, about, repeatable }: Flag): [string, string] {
  const value = bare ? `[${placeholder}]` : placeholder;
  return [
    paragraph(short && `${short},`, negative && !placeholder ? negated(name) : name, value),
    repeatable ? `${about}; repeatable` : about,
  ];
}

function terms({ choices, bare, fallback, range, operand }: InputShape<unknown>): string {
  const given = typeof fallback === 'number' || typeof fallback === 'string';
  return present([
    !operand && choices?.(tablesWith()).join(', '),
    range && range[1] < 10 && `${range[0]} to ${range[1]}`,
    bare && `bare: ${bare}`,
    fallback === undefined && 'required',
    given && `default: ${fallback}`,
  ]).join('; ');
}

/** The command's own inputs, with their choices and defaults. The manual prints the same rows. */
export function inputRows(command: Command): [string, string][] {
  const flags = inputFlags(command);
  const inputs = Object.entries(command.inputs).map(([key, { shape }]): [string, string] => {
    const flag = flags.find(({ name }) => name === flagOf(key));
    const [name, about] = flag ? flagRow(flag) : [shape.placeholder ?? key, shape.about];
    return [name, paragraph(about, terms(shape) && `(${terms(shape)})`)];
  });
  return [...inputs, ...modFlags(command).map(flagRow)];
}

export function commandHelp(style: Style, command: Command): string {
  const own = [...inputFlags(command), ...modFlags(command), ...partyFlags(command)].map(({ name }) => name);
  const operand = Object.values(command.inputs).find(({ shape }) => shape.operand)?.shape.placeholder;
  const list = (title: string, names: readonly string[]) =>
    names.length > 0 && `${style.bold(title)}\n${prose(style, names.join(', '), '  ')}`;
  return blocks(
    paragraph(style.bold('Usage:'), 'wyrd', command.name, operand, '[flags]'),
    prose(style, paragraph(`${command.summary}.`, command.notes)),
    example(style, command),
    section(style, 'Flags', [...inputRows(command), ...partyFlags(command).map(flagRow)]),
    list('Difficulties, for --mod', command.namedMods?.(tablesWith()).map(({ label }) => label) ?? []),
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

export function toolHelp(style: Style, tool: Tool): string {
  return blocks(
    paragraph(style.bold('Usage:'), 'wyrd', tool.name, tool.operands, '[flags]'),
    prose(style, paragraph(`${tool.summary}.`, tool.notes)),
    example(style, tool),
    section(style, 'Flags', flagsOf(tool).map(flagRow)),
  );
}

export function groupHelp(style: Style, group: string): string {
  const members = [...COMMANDS, ...TOOLS].filter(({ name }) => name.startsWith(`${group} `));
  return blocks(
    `${style.bold('Usage:')} wyrd ${group} COMMAND [flags]`,
    section(
      style,
      GROUPS.get(group) ?? group,
      members.map(({ name, summary }) => [name.slice(group.length + 1), summary]),
    ),
    members[0] && example(style, members[0]),
    prose(style, `For a command's flags: wyrd ${group} COMMAND --help`),
  );
}

export function overview(style: Style): string {
  const lone = [...COMMANDS, ...TOOLS]
    .filter(({ name }) => !name.includes(' '))
    .map(({ name, summary }) => [name, summary]);
  return blocks(
    `${style.bold('Usage:')} wyrd COMMAND [flags]`,
    prose(
      style,
      'Resolves a rule, and prints a narrative to read aloud, every die with its working, and a line that replays it.',
    ),
    section(style, 'Groups (run one bare to list its commands)', [...GROUPS]),
    section(style, 'Commands', lone),
    COMMANDS[0] && example(style, COMMANDS[0]),
    prose(style, "For a command's flags: wyrd COMMAND --help. For the release: wyrd --version."),
  );
}
