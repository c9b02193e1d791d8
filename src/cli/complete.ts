// What could come next on a line, for the shell and for the completion scripts.
import { STAT_NAMES } from '../campaign/sheet-edits.js';
import type { Command } from '../engine/command.js';
import { allFields } from '../engine/fields.js';
import { COMMANDS, RULINGS } from '../systems/index.js';
import { flagsOf, GROUPS, type Tool, VARY } from './catalogue.js';
import { rollingFlags } from './common-flags.js';
import { type Flag, needsValue, negated } from './flags.js';
import { campaignFlagsIn, expanded, FIRST_WORDS, NAMED } from './invocation.js';
import type { Io } from './io.js';
import { named } from './naming.js';
import { type Place, placeFor } from './place.js';

async function characterNames({ campaign }: Place): Promise<string[]> {
  return (await campaign?.sheets())?.all().map(({ name }) => name) ?? [];
}

async function valuesFor(flag: Flag, found: Command | Tool, place: Place): Promise<readonly string[]> {
  if (flag.placeholder === 'NAME' && flag.name !== '--command') return characterNames(place);
  if ('resolve' in found && flag.name === '--field') return allFields(found.outcome).map(({ path }) => path);
  if ('resolve' in found && flag.name === '--dice')
    return Object.keys(found.rolls).map((name) => `${name.replace(/\.N$/, '')}=`);
  return flag.choices?.(place.tables) ?? [];
}

async function operandsFor({ name }: Command | Tool, given: number, place: Place): Promise<readonly string[]> {
  if (/^table (roll|show|export|check)$/.test(name) && given === 0) return place.tables.ids();
  if (name === 'character set' && given > 0) return STAT_NAMES.map((stat) => `${stat}=`);
  if (/^character (set|show|rest|remove)$/.test(name)) return characterNames(place);
  if (name === 'rules') return RULINGS.map(({ id }) => id);
  return name === 'completion' ? ['bash', 'zsh', 'fish'] : [];
}

async function candidates(typed: readonly string[], partial: string, place: Place): Promise<readonly string[]> {
  const aliases = place.campaign?.settings.aliases ?? new Map();
  const odds = typed[0] === 'odds';
  const words = expanded(odds || typed[0] === 'help' ? typed.slice(1) : typed, aliases);
  const [found, rest = []] = named(odds ? COMMANDS : NAMED, words) ?? [];
  if (!found) {
    const names = (odds ? COMMANDS : NAMED).map(({ name }) => name.split(' '));
    if (words.length === 0)
      return [...(odds ? new Set(names.map(([first = '']) => first)) : FIRST_WORDS), ...aliases.keys()];
    return words.length === 1 && GROUPS.has(words[0] ?? '')
      ? names.flatMap(([first, second]) => (first === words[0] && second) || [])
      : [];
  }
  const flags = 'resolve' in found ? [...rollingFlags(found), ...(odds ? [VARY] : [])] : flagsOf(found);
  const open = flags.find(
    ({ name, aliases: others = [], placeholder }) => placeholder && [name, ...others].includes(rest.at(-1) ?? ''),
  );
  if (open && (needsValue(open) || !partial.startsWith('-'))) return valuesFor(open, found, place);
  const operands = partial.startsWith('-') ? [] : await operandsFor(found, rest.length, place);
  if (operands.length > 0 || (!partial.startsWith('-') && 'operands' in found)) return operands;
  return flags.flatMap(({ name, negative, placeholder }) =>
    negative ? [negated(name), ...(placeholder ? [name] : [])] : name,
  );
}

/** `line` is what stands before the cursor, without the `wyrd`. */
export async function completions(line: string, io: Io): Promise<{ matches: string[]; partial: string }> {
  const words = line.match(/(?:"[^"]*"?|'[^']*'?|\\.?|[^\s"'\\])+/g) ?? [];
  const partial = words.length > 0 && line.endsWith(words.at(-1) ?? '') ? (words.pop() ?? '') : '';
  const bare = (word: string) => word.replace(/["']|\\(?=.)/g, '');
  try {
    const { typed, others } = campaignFlagsIn(words.map(bare));
    const all = await candidates(others, partial, await placeFor(typed, { ...io, warn() {} }));
    return { matches: all.filter((word) => word.toLowerCase().startsWith(bare(partial).toLowerCase())), partial };
  } catch {
    // A key press is no place for an error: the command will report it when it is run.
    return { matches: [], partial };
  }
}
