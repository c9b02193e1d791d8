// What a command line means: aliases, short names and all.

import { ACTIONS, type Action, flagsOf } from '../app/actions.js';
import type { Aliases } from '../app/aliases.js';
import { findCampaign } from '../app/workspace.js';
import type { Command } from '../engine/command.js';
import { CAMPAIGN, needsValue, OUTPUT, SEED, TABLES } from '../engine/flags.js';
import { didYouMean, orRefusal, quoted, Refusal, refuse } from '../engine/refusal.js';
import type { Rulebook } from '../engine/rulebook.js';
import { BUILT_IN } from '../systems/index.js';
import { Args, ArgsParser, named, parserFor, takeFlag } from './args.js';
import { Call, SHAPES } from './call.js';
import type { Io } from './io.js';

export type Invocation =
  | { readonly command: Command; readonly args: Args }
  | { readonly action: Action; readonly args: Args }
  | { readonly topic: string };

export const NAMED = [...BUILT_IN.commands, ...ACTIONS];
const firstWord = ({ name }: { name: string }) => name.split(' ')[0] ?? '';
export const FIRST_WORDS = [...new Set([...NAMED.map(firstWord), 'help'])];
/** The words of the first release, which no alias can have. An alias wins over any later command. */
export const RESERVED = [...NAMED.filter(({ added }) => !added).map(firstWord), 'help', 'exit', 'quit'];
export const LOOKS_LIKE_DICE = /^(?:[-−({]|floor|ceil|round|abs|min|max)*[\d+*]*d[\d%f(]|^[-−({]*\d/i;

export const commandsIn = (group: string) => NAMED.filter(({ name }) => name.startsWith(`${group} `));

/** The procedures that go by their last word alone. */
export const SHORT_NAMES = new Map(
  BUILT_IN.commands.flatMap(({ name }) => {
    const word = name.split(' ')[1] ?? '';
    const isUnique = BUILT_IN.commands.filter((each) => each.name.endsWith(` ${word}`)).length === 1;
    return isUnique && !FIRST_WORDS.includes(word) ? [[word, name.split(' ')] as const] : [];
  }),
);

/** Bare dice are short for `roll`, and `send` for `astropath send`. */
export function inFull([first = '', ...rest]: readonly string[]): readonly string[] {
  return [
    ...(SHORT_NAMES.get(first.toLowerCase()) ?? (LOOKS_LIKE_DICE.test(first) ? ['roll', first] : [first])),
    ...rest,
  ];
}

/** People put these before the command as readily as after it. */
function withFlagsLast(words: readonly string[]): readonly string[] {
  const parser = new ArgsParser('wyrd', [CAMPAIGN, TABLES, SEED, ...OUTPUT]);
  let start = 0;
  for (let word = words[0]; word !== undefined; word = words[start]) {
    const flag = parser.flagSpelt(word.replace(/=.*/s, ''));
    if (!flag) break;
    start += needsValue(flag) && !word.includes('=') ? 2 : 1;
  }
  return [...words.slice(start), ...words.slice(0, start)];
}

export function refuseUnknown([first = '', second = '']: readonly string[], aliases: Iterable<string>): never {
  const members = commandsIn(first.toLowerCase()).map(({ name }) => name.split(' ')[1] ?? '');
  if (members.length > 0)
    refuse(`${first} has no command ${quoted(second)}.${didYouMean(second, members)} It has ${members.join(', ')}.`);
  const member = NAMED.find(({ name }) => name.endsWith(` ${first}`));
  const advice = member
    ? ` Did you mean ${member.name}?`
    : didYouMean(first, [...FIRST_WORDS, ...SHORT_NAMES.keys(), ...aliases]);
  return refuse(`there is no command ${quoted(first)}.${advice} List them with: wyrd --help`);
}

/** Replaces an alias at the front by the words that it stands for, through any aliases that those start with. */
export function expanded(words: readonly string[], aliases: Aliases, chain: readonly string[] = []): readonly string[] {
  const first = words[0]?.toLowerCase() ?? '';
  const meaning = RESERVED.includes(first) || words.includes('--no-alias') ? undefined : aliases.get(first);
  if (!meaning || (chain.includes(first) && (FIRST_WORDS.includes(first) || SHORT_NAMES.has(first)))) return words;
  if (chain.includes(first)) refuse(`an alias cannot call itself: ${[...chain, first].join(' -> ')}.`);
  return expanded([...meaning, ...words.slice(1)], aliases, [...chain, first]);
}

function checkOperands({ name, operands = '', example }: Action, args: Args): void {
  const required = operands
    .replace(/\[.*\]/, '')
    .split(' ')
    .filter(Boolean);
  const most = operands.includes('...') ? Infinity : operands.split(' ').filter(Boolean).length;
  const [lacking, stray] = [required[args.operands.length], args.operands[most]];
  if (lacking) refuse(`${name} needs ${lacking.replace('...', '')}.\nFor example: wyrd ${name} ${example}`);
  if (stray !== undefined)
    refuse(`${name} has no use for ${quoted(stray)}. Put a value with spaces in quotation marks.`);
}

/** Reads a line that holds no alias. */
export function plainInvocation(
  words: readonly string[],
  rulebook: Rulebook,
  aliases: Iterable<string> = [],
): Invocation {
  const [first = '--help', second] = words;
  if (['--help', '-h', 'help'].includes(first)) return { topic: words.slice(1, 3).join(' ').toLowerCase() };
  if (['--version', '-V', '-v'].includes(first)) return { topic: '--version' };
  const [found, rest = []] = named([...rulebook.commands.toReversed(), ...ACTIONS], inFull(words)) ?? [];
  if (!found) {
    const isGroup = commandsIn(first.toLowerCase()).length > 0 && (second === undefined || second.startsWith('-'));
    return isGroup ? { topic: first.toLowerCase() } : refuseUnknown(words, aliases);
  }
  if (rest.includes('--help') || rest.includes('-h') || (['odds', 'advise'].includes(found.name) && rest.length === 0))
    return { topic: found.name };
  if ('resolve' in found) return { command: found, args: parserFor(found).parse(rest) };
  const args = found.raw ? new Args(new Map(), rest) : new ArgsParser(found.name, flagsOf(found)).parse(rest);
  checkOperands(found, args);
  return { action: found, args };
}

/** The line with its alias, and any short form of a roll, written out. */
export async function writtenOut(
  words: readonly string[],
  io: Io,
): Promise<{ line: readonly string[]; aliases: Aliases; rulebook: Rulebook }> {
  const first = words[0]?.toLowerCase() ?? 'help';
  const call = new Call(takeFlag(words).args, io);
  const campaign = RESERVED.includes(first) || first.startsWith('-') ? undefined : await findCampaign(call.options);
  const found = orRefusal(() => campaign?.settings().aliases);
  // Settings that cannot be read must not stand in the way of the command that mends them.
  if (found instanceof Refusal && first !== 'repair') throw found;
  const aliases = (found instanceof Refusal ? undefined : found) ?? new Map();
  const meant = expanded(words, aliases);
  if (campaign && meant !== words && FIRST_WORDS.includes(first))
    (await import('../app/aliases.js')).warnOnce(
      campaign,
      `${first} is your alias, and wins over wyrd's own ${first}. Reach that with: wyrd ${first} --no-alias`,
    );
  const line = meant.filter((word) => word !== '--no-alias');
  const shorthand = ['test', 'next'].includes(line[0]?.toLowerCase() ?? '') && !line.includes('--help');
  return {
    rulebook: BUILT_IN,
    aliases,
    line: shorthand
      ? await (await import('./shorthands.js')).longhand(line, call)
      : line.length > 0
        ? inFull(line)
        : line,
  };
}

export async function invocationOf(typed: readonly string[], io: Io): Promise<Invocation> {
  const words = typed[0]?.startsWith('--') ? withFlagsLast(typed) : typed;
  const { line, aliases, rulebook } = await writtenOut(words, io);
  const invocation = plainInvocation(line, rulebook, aliases.keys());
  if (!aliases.has(words[0]?.toLowerCase() ?? '') || !('command' in invocation)) return invocation;
  // A form of output given after an alias replaces the alias's own, where two together would be refused.
  const after = parserFor(invocation.command).parse(words.slice(1).filter((word) => word !== '--no-alias'));
  const replaced = SHAPES.some((flag) => after.has(flag)) ? SHAPES.filter((flag) => !after.has(flag)) : [];
  return { ...invocation, args: invocation.args.without(replaced) };
}

/** In the shell and in a batch, a `#` after dice starts their label. After anything else it starts a comment. */
export function withLabel(invocation: Invocation, comment: string): Invocation {
  const labelled =
    comment && 'command' in invocation && invocation.command.label && invocation.args.operands.length > 0;
  return labelled ? { ...invocation, args: invocation.args.overlaid(new Args(new Map(), [comment])) } : invocation;
}
