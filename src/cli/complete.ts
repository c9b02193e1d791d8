// What could come next on a line, for the shell and for the completion scripts.
import { ACTIONS, type Action, flagsOf } from '../app/actions.js';
import { FIRST_WORDS, firstWord } from '../app/command-names.js';
import { standingFlags } from '../app/standing-flags.js';
import { operandsFor, valuesFor } from '../app/suggestions.js';
import type { Workspace } from '../app/workspace.js';
import type { Command } from '../engine/command.js';
import { CAMPAIGN, type Flag, needsValue, negated, PROCEDURES, rollingFlags } from '../engine/flags.js';
import { readChoice } from '../engine/read.js';
import { COMPLETION_SCRIPTS } from '../render/completion-scripts.js';
import { takeFlag } from './args.js';
import { Call } from './call.js';
import type { Handler } from './handler.js';
import { commandIn, commandsIn, expanded, shortNames } from './invocation.js';
import type { Io } from './io.js';

function flagsFor(found: Command | Action, odds: Action | undefined, { rulebook }: Workspace): Flag[] {
  if ('resolve' in found) return [...rollingFlags(found), ...(odds?.flags ?? [])];
  if (found.name === 'test') return [...found.flags, ...rollingFlags(rulebook.command('astropath test'))];
  return [...flagsOf(found), ...(found.name === 'use' ? standingFlags(rulebook) : [])];
}

function candidates(typed: readonly string[], partial: string, workspace: Workspace): readonly string[] {
  const aliases = workspace.settings?.aliases ?? new Map();
  const odds = ACTIONS.find(({ name }) => name === typed[0] && ['odds', 'advise'].includes(name));
  const words = expanded(odds || typed[0] === 'help' ? typed.slice(1) : typed, aliases);
  const [found, rest = []] = commandIn(words, workspace.rulebook) ?? [];
  if (!found) {
    const firsts = odds ? workspace.rulebook.builtIn.map(({ name }) => firstWord(name)) : FIRST_WORDS;
    if (words.length === 0)
      return [
        ...firsts,
        ...workspace.rulebook.ownNames.map(firstWord),
        ...aliases.keys(),
        ...(partial ? shortNames().keys() : []),
      ];
    return words.length === 1
      ? commandsIn(words[0] ?? '', workspace.rulebook).flatMap((each) =>
          odds && !('resolve' in each) ? [] : each.name.split(' ').slice(1),
        )
      : [];
  }
  const flags = flagsFor(found, odds, workspace);
  const open = flags.find(
    ({ name, aliases: others = [], placeholder }) => placeholder && [name, ...others].includes(rest.at(-1) ?? ''),
  );
  if (open && (needsValue(open) || !partial.startsWith('-'))) return valuesFor(open, found, partial, workspace);
  const operands = partial.startsWith('-') ? [] : operandsFor(found, rest, partial, workspace);
  if (operands.length > 0 || (!partial.startsWith('-') && 'operands' in found)) return operands;
  return flags.flatMap(({ name, negative, placeholder }) =>
    negative ? [negated(name), ...(placeholder ? [name] : [])] : name,
  );
}

/** `line` is what stands before the cursor, without the `wyrd`. */
export async function completions(line: string, io: Io): Promise<{ matches: string[]; partial: string }> {
  const words = line.match(/(?:"[^"]*"?|'[^']*'?|\\.?|[^\s"'\\])+/g) ?? [];
  const partial = words.length > 0 && line.endsWith(words.at(-1) ?? '') ? (words.pop() ?? '') : '';
  const bare = (word: string) => word.replace(/"([^"]*)"?|'([^']*)'?|\\(.)/g, '$1$2$3');
  try {
    const { args, others } = takeFlag(
      words.map(bare),
      CAMPAIGN,
      ...(words.at(-1) === PROCEDURES.name ? [] : [PROCEDURES]),
    );
    const all = candidates(others, bare(partial), await new Call(args, { ...io, warn() {} }).workspace());
    return {
      matches: [...new Set(all)].filter((word) => word.toLowerCase().startsWith(bare(partial).toLowerCase())),
      partial,
    };
  } catch {
    // A key press is no place for an error: the command will report it when it is run.
    return { matches: [], partial };
  }
}

export const completion: Handler = async ({ args, io }) => {
  const script = COMPLETION_SCRIPTS[readChoice(args.operands[0], ['bash', 'zsh', 'fish'])];
  const line = args.text('--line');
  const found = line === undefined ? undefined : await completions(line.replace(/^\s*\S+\s*/, ''), io);
  return { text: () => found?.matches.map((match) => `${match}\n`).join('') ?? script };
};
