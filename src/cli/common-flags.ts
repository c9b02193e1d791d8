import type { Command } from '../engine/command.js';
import { leafFields } from '../engine/fields.js';
import { flagOf } from '../engine/inputs.js';
import { PARTIES, type Party } from '../engine/stats.js';
import { RULINGS } from '../systems/index.js';
import type { Flag } from './flags.js';

export const FORMATS = ['text', 'markdown', 'json', 'csv'] as const;

export const CAMPAIGN: Flag = {
  name: '--campaign',
  placeholder: 'DIR',
  negative: true,
  about: 'use this campaign; with --no-campaign, none, and so no house rules, tables or journal',
};
export const TABLES: Flag = {
  name: '--tables',
  placeholder: 'DIR',
  repeatable: true,
  about: 'add a folder, or a file, of your own tables',
};
export const SEED: Flag = { name: '--seed', placeholder: 'TEXT', about: 'the same seed gives the same dice' };
const DICE: Flag = {
  name: '--dice',
  placeholder: 'NAME=FACES',
  repeatable: true,
  about: 'dice thrown at the table: focus=23, will=3,4,2, or the total, will=9',
};
const LABEL: Flag = { name: '--label', placeholder: 'TEXT', about: 'shown with the result' };
export const RULE: Flag = {
  name: '--rule',
  placeholder: 'ID=VALUE',
  repeatable: true,
  about: 'choose another value of a ruling; see wyrd rules',
  choices: () => RULINGS.flatMap(({ id, values }) => values.map(([value]) => `${id}=${value}`)),
};
export const FORMAT: readonly Flag[] = [
  { name: '--format', placeholder: 'FORMAT', about: FORMATS.join(', '), choices: () => FORMATS },
  { name: '--json', means: ['--format', 'json'], about: 'short for --format json' },
];
const FIELD: Flag = { name: '--field', placeholder: 'PATH', about: 'print only this outcome field' };
const BRIEF: Flag = { name: '--brief', about: 'one line of text' };
export const OUTPUT: readonly Flag[] = [...FORMAT, FIELD, BRIEF];
export const EXIT_STATUS: Flag = {
  name: '--exit-status',
  about: 'exit 1 where the attempt, or any of many, was not achieved',
};
export const JOURNAL: Flag = { name: '--journal', negative: true, about: "leave this out of the campaign's journal" };
export const SECRET: Flag = { name: '--secret', about: "hide this entry from the players' log" };
export const APPLY: Flag = { name: '--apply', about: 'write the consequences to the sheets' };

const MANY: readonly Flag[] = [
  { name: '--times', short: '-n', placeholder: 'N', about: 'resolve N times; the Kth uses the seed SEED/K' },
  { name: '--from', placeholder: 'K', about: 'with -n and --seed, start at SEED/K' },
  { name: '--each', placeholder: 'FILE', about: 'resolve once for each row of a CSV file whose columns are flags' },
  { name: '--summary', about: 'with -n or --each, give counts and means in place of the rolls' },
];

/** The flags that choose one form of output, of which only one may be given. */
export const SHAPES = ['--format', '--field', '--brief'];

export function inputFlags({ inputs }: Command): Flag[] {
  return Object.entries(inputs)
    .filter(([, { shape }]) => !shape.operand)
    .map(([key, { shape }]) => {
      const { about, placeholder, bare, repeatable, choices, aliases } = shape;
      return {
        name: flagOf(key),
        about,
        placeholder,
        bare,
        repeatable,
        choices,
        aliases: aliases?.map((alias) => `--${alias}`),
      };
    });
}

export function modFlags({ mainTest, namedMods }: Command): Flag[] {
  const choices: Flag['choices'] = namedMods && ((tables) => namedMods(tables).map(({ label }) => label));
  const about = `a modifier to ${mainTest}, such as -10 or +20:ritual${namedMods ? ', or a difficulty' : ''}`;
  return mainTest ? [{ name: '--mod', placeholder: 'N[:LABEL]', repeatable: true, about, choices }] : [];
}

export const partyFlag = (party: Party): string => `--${PARTIES[party]}`;

const ROLES: Record<Party, string> = {
  actor: 'the character who acts',
  other: 'the other party',
  recipient: 'the recipient',
  interceptor: 'the interceptor',
};

/** Anyone can make a roll; the other parts are there only where something is declared to be theirs. */
export function partiesOf({ inputs, outcome }: Command): Party[] {
  const sources = Object.values(inputs).flatMap(({ shape }) => shape.sheet ?? []);
  const consequences = leafFields(outcome).flatMap(({ field }) => field.consequences ?? []);
  return [...new Set<Party>(['actor', ...[...sources, ...consequences].map(({ whose }) => whose)])];
}

export function partyFlags(command: Command): Flag[] {
  return partiesOf(command).map((party) => ({
    name: partyFlag(party),
    placeholder: 'NAME',
    about: `${ROLES[party]}, whose sheet fills in flags`,
  }));
}

/** The flags that say what is rolled, as against how it is shown or kept. */
export function requestFlags(command: Command): Flag[] {
  return [...inputFlags(command), ...modFlags(command), ...partyFlags(command), DICE, RULE, LABEL];
}

export function rollingFlags(command: Command): Flag[] {
  return [...requestFlags(command), SEED, ...OUTPUT, ...MANY, EXIT_STATUS, TABLES, CAMPAIGN, JOURNAL, SECRET, APPLY];
}

export function hintFor(flag: string): string | undefined {
  if (flag === '--mod') return 'It rolls no test to modify, so leave it out.';
  return flag === '--against' ? 'It has no other party, so leave it out.' : undefined;
}
