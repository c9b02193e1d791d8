// What a command line means, aliases and all.
import { version } from '../../package.json';
import type { Command } from '../engine/command.js';
import { didYouMean, quoted, refuse } from '../engine/refusal.js';
import { COMMANDS } from '../systems/index.js';
import { flagsOf, GROUPS, TOOLS, type Tool } from './catalogue.js';
import { CAMPAIGN, OUTPUT, SEED, SHAPES, TABLES } from './common-flags.js';
import { FlagReader, needsValue, Typed } from './flags.js';
import { commandHelp, groupHelp, overview, toolHelp } from './help.js';
import { EXIT, type Io } from './io.js';
import { named, readerFor } from './naming.js';
import { campaignFor } from './place.js';
import { runRolling, type Stage } from './rolling.js';

export type Invocation =
  | { readonly command: Command; readonly typed: Typed }
  | { readonly tool: Tool; readonly typed: Typed }
  | { readonly topic: string };

export const NAMED = [...COMMANDS, ...TOOLS];
export const FIRST_WORDS = [...new Set([...NAMED.map(({ name }) => name.split(' ')[0] ?? ''), 'help'])];
export const LOOKS_LIKE_DICE = /^(?:[-−({]|floor|ceil|round|abs|min|max)*[\d+*]*d[\d%f(]|^[-−({]*\d/i;

/** Bare dice are short for `roll`. */
export function withRoll(words: readonly string[]): readonly string[] {
  return LOOKS_LIKE_DICE.test(words[0] ?? '') ? ['roll', ...words] : words;
}

/** People put these before the command as readily as after it. */
function withFlagsLast(words: readonly string[]): readonly string[] {
  const reader = new FlagReader('wyrd', [CAMPAIGN, TABLES, SEED, ...OUTPUT]);
  let start = 0;
  for (let word = words[0]; word !== undefined; word = words[start]) {
    const flag = reader.flagSpelt(word.replace(/=.*/s, ''));
    if (!flag) break;
    start += needsValue(flag) && !word.includes('=') ? 2 : 1;
  }
  return [...words.slice(start), ...words.slice(0, start)];
}

/** Takes out the flags that choose a campaign, which must be known before the other words can be read. */
export function campaignFlagsIn(words: readonly string[]): { typed: Typed; others: string[] } {
  const chooses = (index: number) =>
    /^--(no-)?campaign(=|$)/.test(words[index] ?? '') || words[index - 1] === '--campaign';
  return {
    typed: new FlagReader('wyrd', [CAMPAIGN]).read(words.filter((_, index) => chooses(index))),
    others: words.filter((_, index) => !chooses(index)),
  };
}

function refuseUnknown(words: readonly string[], aliases: readonly string[]): never {
  const [first = '', second = ''] = words;
  if (GROUPS.has(first.toLowerCase())) {
    const members = NAMED.filter(({ name }) => name.startsWith(`${first.toLowerCase()} `)).map(
      ({ name }) => name.split(' ')[1] ?? '',
    );
    refuse(`${first} has no command ${quoted(second)}.${didYouMean(second, members)} It has ${members.join(', ')}.`);
  }
  const member = NAMED.find(({ name }) => name.endsWith(` ${first}`));
  const advice = member ? ` Did you mean ${member.name}?` : didYouMean(first, [...FIRST_WORDS, ...aliases]);
  return refuse(`there is no command ${quoted(first)}.${advice} List them with: wyrd --help`);
}

/** Replaces an alias at the front by the words that it stands for, through any aliases that those start with. */
export function expanded(words: readonly string[], aliases: ReadonlyMap<string, readonly string[]>): readonly string[] {
  const chain = new Set<string>();
  let line = words;
  for (
    let first = line[0]?.toLowerCase() ?? '';
    !FIRST_WORDS.includes(first) && aliases.has(first);
    first = line[0]?.toLowerCase() ?? ''
  ) {
    if (chain.has(first)) refuse(`an alias cannot call itself: ${[...chain, first].join(' -> ')}.`);
    chain.add(first);
    line = [...(aliases.get(first) ?? []), ...line.slice(1)];
  }
  return line;
}

function checkOperands({ name, operands = '', example }: Tool, typed: Typed): void {
  const required = operands
    .replace(/\[.*\]/, '')
    .split(' ')
    .filter(Boolean);
  const most = operands.includes('...') ? Infinity : operands.split(' ').filter(Boolean).length;
  const lacking = required[typed.operands.length];
  if (lacking) refuse(`${name} needs ${lacking.replace('...', '')}.\nFor example: wyrd ${name} ${example}`);
  const stray = typed.operands[most];
  if (stray !== undefined)
    refuse(`${name} has no use for ${quoted(stray)}. Put a value with spaces in quotation marks.`);
}

/** Reads a line that holds no alias. */
export function plainInvocation(words: readonly string[], aliases: readonly string[] = []): Invocation {
  const [first = '--help', second] = words;
  if (['--help', '-h', 'help'].includes(first)) return { topic: words.slice(1, 3).join(' ').toLowerCase() };
  if (['--version', '-V', '-v'].includes(first)) return { topic: '--version' };
  const [found, rest = []] = named(NAMED, withRoll(words)) ?? [];
  if (!found) {
    const isGroup = GROUPS.has(first.toLowerCase()) && (second === undefined || second.startsWith('-'));
    return isGroup ? { topic: first.toLowerCase() } : refuseUnknown(words, aliases);
  }
  if ('resolve' in found) {
    const typed = readerFor(found).read(rest);
    return typed.has('--help') ? { topic: found.name } : { command: found, typed };
  }
  const typed = found.raw ? new Typed(new Map(), rest) : new FlagReader(found.name, flagsOf(found)).read(rest);
  const wantsHelp =
    typed.has('--help') ||
    (found.raw && (rest.includes('--help') || rest.includes('-h') || (found.name === 'odds' && rest.length === 0)));
  if (wantsHelp) return { topic: found.name };
  checkOperands(found, typed);
  return { tool: found, typed };
}

export async function aliasesFor(words: readonly string[], io: Io): Promise<ReadonlyMap<string, readonly string[]>> {
  const known = FIRST_WORDS.includes(words[0]?.toLowerCase() ?? 'help') || words[0]?.startsWith('-');
  return (known ? undefined : await campaignFor(campaignFlagsIn(words).typed, io))?.settings.aliases ?? new Map();
}

export async function invocationOf(typedWords: readonly string[], io: Io): Promise<Invocation> {
  const words = typedWords[0]?.startsWith('--') ? withFlagsLast(typedWords) : typedWords;
  const aliases = await aliasesFor(words, io);
  const line = expanded(words, aliases);
  const invocation = plainInvocation(line, [...aliases.keys()]);
  if (line === words || !('command' in invocation)) return invocation;
  // A form of output given after an alias replaces the alias's own, where two together would be refused.
  const after = readerFor(invocation.command).read(words.slice(1));
  const replaced = SHAPES.some((flag) => after.has(flag)) ? SHAPES.filter((flag) => !after.has(flag)) : [];
  return { ...invocation, typed: invocation.typed.without(replaced) };
}

async function explain(topic: string, io: Io): Promise<string> {
  if (topic === '--version') return `${version}\n`;
  const style = await io.style();
  const [found] = named(NAMED, topic.split(' ')) ?? [];
  if (found) return 'resolve' in found ? commandHelp(style, found) : toolHelp(style, found);
  if (GROUPS.has(topic)) return groupHelp(style, topic);
  return topic === '' || topic.startsWith('-') ? overview(style) : refuseUnknown(topic.split(' '), []);
}

export async function execute(invocation: Invocation, io: Io, stage?: Stage): Promise<number> {
  if ('command' in invocation) return runRolling(invocation.command, invocation.typed, io, stage);
  const status = await ('tool' in invocation
    ? (await invocation.tool.load())(invocation.typed, io)
    : io.write(await explain(invocation.topic, io)));
  return typeof status === 'number' ? status : EXIT.resolved;
}
