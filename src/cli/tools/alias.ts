import { join } from 'shlex';
import { readSettings, writeSettings } from '../../campaign/settings.js';
import { holdTo, LIMITS } from '../../engine/limits.js';
import { didYouMean, quoted, refuse } from '../../engine/refusal.js';
import { printable } from '../../engine/typed.js';
import { splitLine } from '../../reading/words.js';
import type { Action } from '../catalogue.js';
import { campaignFlagsIn, expanded, FIRST_WORDS, LOOKS_LIKE_DICE, plainInvocation } from '../invocation.js';
import { needCampaign } from '../place.js';

type Aliases = Map<string, readonly string[]>;

/** Words that the shell keeps for itself. */
export const LEAVING = ['exit', 'quit'];

const line = (name: string, words: readonly string[]) => `${printable(`${name} = ${join([...words])}`)}\n`;

function saved(aliases: ReadonlyMap<string, readonly string[]>, name: string): readonly string[] {
  return (
    aliases.get(name) ??
    refuse(`there is no alias ${quoted(name)}.${didYouMean(name, aliases.keys())} List them with: wyrd alias`)
  );
}

function save(aliases: Aliases, name: string, typed: readonly string[]): string {
  holdTo(LIMITS.name, name.length);
  if (!/^[\p{L}_][\p{L}\p{M}\p{N}_-]*$/u.test(name))
    refuse(`${quoted(name)} cannot name an alias. Use one word, such as call or mira-sends.`);
  if ([...FIRST_WORDS, ...LEAVING].includes(name) || LOOKS_LIKE_DICE.test(name))
    refuse(`an alias cannot hide the command ${name}. Pick another name.`);
  const words = typed.length === 1 ? splitLine(typed[0] ?? '').words : typed.slice(typed[0] === 'wyrd' ? 1 : 0);
  holdTo(LIMITS.commandLine, words.join(' ').length);
  if (words.length === 0) refuse(`give the command that ${name} stands for.`);
  aliases.set(name, words);
  plainInvocation(expanded([name], aliases), [...aliases.keys()]);
  return line(name, words);
}

function forget(aliases: Aliases, name: string): string {
  const words = saved(aliases, name);
  aliases.delete(name);
  return `Removed: ${line(name, words)}`;
}

export const alias: Action = async ({ operands }, io) => {
  const { typed, others } = campaignFlagsIn(operands);
  const campaign = await needCampaign(typed, io);
  const removing = others.slice(0, 2).includes('--remove');
  const [typedName, ...words] = others.filter((word) => !removing || word !== '--remove');
  const name = typedName?.toLowerCase();
  const { aliases } = campaign.settings;
  if (name === undefined) {
    if (removing) refuse('--remove needs a value. Write --remove NAME.');
    if (aliases.size === 0) io.warn('there are no aliases yet. Save one with: wyrd alias NAME COMMAND');
    return io.write([...aliases].map(([each, meaning]) => line(each, meaning)).join(''));
  }
  if (words.length === 0 && !removing) return io.write(line(name, saved(aliases, name)));

  const path = campaign.path('settings');
  return io.write(
    await campaign.write(() => {
      const settings = readSettings(path);
      const changed = new Map(settings.aliases);
      const result = removing ? forget(changed, name) : save(changed, name, words);
      writeSettings(path, { ...settings, aliases: changed });
      return result;
    }),
  );
};
