import { resolve } from 'node:path';
import { join } from 'shlex';
import { aliasNamed, removeAlias, saveAlias } from '../../app/aliases.js';
import { rulesIn } from '../../app/ask.js';
import { RESERVED } from '../../app/command-names.js';
import { flagWords, setStanding, standingFlags } from '../../app/standing-flags.js';
import { CAMPAIGN, FORMAT } from '../../engine/flags.js';
import { printable } from '../../engine/read.js';
import { quoted, refuse, within } from '../../engine/refusal.js';
import { checkRules } from '../../engine/request.js';
import { splitLine } from '../../reading/words.js';
import { grid } from '../../render/grid.js';
import { blocks } from '../../render/style.js';
import { lines, type View } from '../../render/view.js';
import { FILES } from '../../store/folder.js';
import { initCampaign } from '../../store/init.js';
import { BUILT_IN } from '../../systems/index.js';
import { ArgsParser, takeFlag } from '../args.js';
import { Call } from '../call.js';
import type { Handler } from '../handler.js';
import { expanded, LOOKS_LIKE_DICE, plainInvocation } from '../invocation.js';

export const init: Handler = async ({ args, io }) => {
  const folder = resolve(io.cwd, args.operands[0] ?? args.text('--campaign') ?? '.');
  initCampaign(
    folder,
    within('--rule', () => checkRules(rulesIn(args.values), BUILT_IN)),
  );
  const example = args.has('--example') ? await import('../../app/example.js') : undefined;
  await example?.addExample(folder, io.warn);
  const files = [
    [FILES.settings, 'house rules and aliases'],
    [`${FILES.tables}/`, 'your own tables'],
    [`${FILES.procedures}/`, 'your own procedures, if you write any'],
    [FILES.journal, 'every roll made in this folder or below it'],
  ];
  return {
    text: (style) =>
      blocks(
        `Made a campaign in ${printable(folder)}`,
        grid(style, files),
        example
          ? `It has five characters. In that folder, try:\n  ${example.FIRST_STEPS.join('\n  ')}`
          : 'Next: wyrd character set Mira wp=48 psy=4',
      ),
  };
};

function aliasesView(aliases: Iterable<readonly [string, readonly string[]]>, lead = ''): View {
  return {
    text: () =>
      Array.from(aliases, ([name, words]) => `${printable(`${lead}${name} = ${join([...words])}`)}\n`).join(''),
  };
}

export const alias: Handler = async ({ args: { operands }, io }) => {
  const { args, others } = takeFlag(operands);
  const workspace = await new Call(args, io).campaign();
  const { aliases } = workspace.campaign.settings();
  const removing = others.slice(0, 2).includes('--remove');
  const [typed, ...rest] = others.filter((word) => !removing || word !== '--remove');
  const name = typed?.toLowerCase();
  if (name === undefined) {
    if (removing) refuse('--remove needs a value. Write --remove NAME.');
    if (aliases.size === 0) io.warn('there are no aliases yet. Save one with: wyrd alias NAME COMMAND');
    return aliasesView(aliases);
  }
  if (removing) await removeAlias(workspace, name);
  if (removing || rest.length === 0)
    return aliasesView([[name, aliasNamed(aliases, name)]], removing ? 'Removed: ' : '');
  if (RESERVED.includes(name) || LOOKS_LIKE_DICE.test(name))
    refuse(`an alias cannot hide the command ${name}. Pick another name.`);
  const words = rest.length === 1 ? splitLine(rest[0] ?? '', io.shell).words : rest.slice(rest[0] === 'wyrd' ? 1 : 0);
  await saveAlias(workspace, name, words, (all) =>
    plainInvocation(expanded([name], all), workspace.rulebook, all.keys()),
  );
  return aliasesView([[name, words]]);
};

export const use: Handler = async ({ args: { operands }, io }) => {
  const own = [{ name: '--clear', about: '' }, CAMPAIGN, ...FORMAT];
  const workspace = await new Call(takeFlag(operands).args, io).campaign();
  const args = new ArgsParser('use', [...own, ...standingFlags(workspace.rulebook)]).parse(operands);
  if (args.operands.length > 0) refuse(`use takes only flags, and ${quoted(args.operands[0])} follows none.`);
  const call = new Call(args, io);
  const { values } = args.without(own.map(({ name }) => name));
  const flags =
    values.size > 0 || args.has('--clear')
      ? await setStanding(workspace, values, args.has('--clear'))
      : workspace.campaign.settings().use;
  const words = Array.from(flags, ([name, value]) => flagWords(name, value));
  await call.show({
    ...lines(words.length > 0 ? `Using ${words.join(' ')}` : 'No flags are standing.'),
    data: [Object.fromEntries(flags)],
  });
  return 0;
};
