import type { Given } from '../../engine/command.js';
import { type Game, type Modifier, modifier } from '../../engine/dice.js';
import { amount, flag } from '../../engine/fields.js';
import { flagOf, Input, oneOf, score, toggle, whole } from '../../engine/inputs.js';
import { LIMITS } from '../../engine/limits.js';
import { quoted, refuse } from '../../engine/refusal.js';
import type { Tables } from '../../engine/tables.js';
import { findChoice, numberIn, readWhole } from '../../engine/typed.js';
import { tellBinding } from './bind-story.js';
import { daemonWp, halfItsWillpower, isMighty, rank } from './daemons.js';
import { half, resists, test } from './margin-test.js';
import { type PowerFields, type PowerInputs, type Psychic, power } from './power.js';
import { RULINGS } from './rulings.js';
import { diceFor, figure, roll, standing } from './tables.js';

const size = new Input<'portable' | 'large' | number, true>({
  about: "machine: portable, large, or the GM's figure for a Titan or a starship",
  placeholder: 'SIZE',
  choices: () => ['portable', 'large'],
  read(typed, tables) {
    const least = figure(tables, 'machine-vast');
    if (!Number.isNaN(numberIn(typed))) return readWhole(typed, least, LIMITS.modifier.most);
    return (
      findChoice(String(typed), ['portable', 'large'] as const) ??
      refuse(`${quoted(typed)} is not portable, large, or a figure from ${least} up.`)
    );
  },
});

const inputs = {
  daemonWp,
  into: oneOf('the receptacle', ['weapon', 'armour', 'artefact', 'machine', 'host']),
  rank,
  maxProperties: whole('weapon: the most daemonic properties it can take', 0, 1000).optional(),
  aura: toggle('armour: a force field in place of Armour Value'),
  daemonToughness: score("armour: the Daemon's Toughness")
    .of('other', 'toughness', { when: ({ into, aura }) => into === 'armour' && !aura })
    .optional(),
  pieces: whole('armour: pieces in the set, if more than one', 1, LIMITS.list.most).optional(),
  releaseCondition: toggle('artefact: a trigger lets the Daemon out'),
  large: toggle('artefact: above life size, such as a monolith'),
  size: size.optional(),
  host: oneOf('host: what kind', ['willing', 'unwilling', 'mindless', 'dead']).optional(),
  hostWp: score('host: Willpower, if willing or unwilling').optional(),
  hostNerve: score('host: Nerve, if willing').optional(),
};

const outcome = {
  bound: flag('the Daemon is in the receptacle'),
  properties: amount("a weapon's daemonic properties"),
  armourBonus: amount('added Armour Value'),
  aura: flag('the armour has an aura'),
  resisted: flag('the host meant to resist'),
  nullified: flag('the host stopped the binding'),
  chaosAttributes: amount("a host's Chaos attributes"),
  days: amount('days until a host wears out'),
};

export type Binding = Given<PowerInputs<typeof inputs>>;
export type BoundFields = PowerFields<typeof outcome>;

const OWN_FLAGS = {
  weapon: ['maxProperties'],
  armour: ['aura', 'daemonToughness', 'pieces'],
  artefact: ['releaseCondition', 'large'],
  machine: ['size'],
  host: ['host', 'hostWp', 'hostNerve'],
} as const;

function checkReceptacle(input: Binding): void {
  for (const [receptacle, keys] of Object.entries(OWN_FLAGS)) {
    const stray = keys.find((key) => input[key] !== null && input[key] !== false);
    if (stray && receptacle !== input.into)
      refuse(`${flagOf(stray)} belongs to --into ${receptacle}, not ${input.into}. Leave it out.`);
  }
  if (input.into === 'armour' && input.aura === (input.daemonToughness !== null)) {
    refuse('--into armour takes one of --daemon-toughness N and --aura, and not both.');
  }
  if (input.into === 'machine' && input.size === null)
    refuse('--into machine needs --size portable, --size large or --size N.');
  if (typeof input.size === 'number' && !isMighty(input)) {
    refuse(`only --rank greater or --rank prince can fill a machine of --size ${input.size}.`);
  }
  if (input.into === 'host') checkHost(input);
}

function checkHost({ host, hostWp, hostNerve }: Binding): void {
  if (host === null) refuse('--into host needs --host willing, unwilling, mindless or dead.');
  const scores = [
    { name: '--host-wp', given: hostWp !== null, needed: host === 'willing' || host === 'unwilling' },
    { name: '--host-nerve', given: hostNerve !== null, needed: host === 'willing' },
  ];
  const lacking = scores.filter(({ given, needed }) => needed && !given);
  if (lacking.length > 0) refuse(`--host ${host} needs ${lacking.map(({ name }) => `${name} N`).join(' and ')}.`);
  const idle = scores.find(({ given, needed }) => given && !needed);
  if (idle) refuse(`--host ${host} has no use for ${idle.name}. Leave it out.`);
}

function sizeModifier(tables: Tables, machine: Binding['size']): Modifier[] {
  if (typeof machine === 'number') return modifier('vast machine', -machine);
  return machine === null ? [] : standing(tables, `machine-${machine}`, true, `${machine} machine`);
}

function possess(psychic: Psychic, resisted: boolean, input: Binding, game: Game) {
  const contested = resisted && psychic.success;
  game.rulings.cite(RULINGS.nullify, contested);
  const nullified = contested && resists(game, 'nullify', input.hostWp ?? 0, psychic.force);
  if (nullified || !psychic.success) return { nullified };
  const attributes = roll(game, 'attributes', 'attributes', modifier('steps', -psychic.steps));
  return {
    nullified,
    chaosAttributes: () => Math.max(0, attributes.total),
    days: input.host === 'dead' ? half(game, psychic.force) : psychic.force,
  };
}

export const bind = power({
  name: 'bind',
  title: 'Daemon binding',
  summary: 'Bind a summoned Daemon into a thing or a host',
  notes:
    "Binding gives control, and gives the receptacle the Daemon's mental characteristics. It lasts until the receptacle is destroyed, the Daemon is banished or a host wears out. A weapon must be a civilian close-combat one. Pieces of armour must make one wearer's set.",
  example: '--wp 75 --daemon-wp 60 --into weapon',
  inputs,
  outcome,
  rolls: { nerve: '1d100', nullify: '1d100', attributes: diceFor('attributes') },
  achieved: 'bound',
  forbidden: 'by-ruling',
  difficulty: halfItsWillpower,
  check: checkReceptacle,

  modifiers: (input, { tables }) => [
    ...standing(tables, 'bind-aura', input.aura, 'aura'),
    ...standing(tables, 'bind-piece', (input.pieces ?? 1) - 1, 'pieces'),
    ...standing(tables, 'bind-release-condition', input.releaseCondition, 'release condition'),
    ...standing(tables, 'bind-large', input.large, 'large'),
    ...sizeModifier(tables, input.size),
  ],

  resolve(cast, input, game) {
    const resisted =
      input.hostNerve === null ? input.host === 'unwilling' : !test(game, 'nerve', input.hostNerve).success;
    const psychic = cast();
    const host = input.into === 'host' ? possess(psychic, resisted, input, game) : null;
    const bound = psychic.success && !host?.nullified;
    return {
      bound,
      properties: () => (input.into === 'weapon' ? Math.min(psychic.steps, input.maxProperties ?? Infinity) : 0),
      armourBonus: bound ? Math.floor((input.daemonToughness ?? 0) / figure(game.tables, 'toughness-per-armour')) : 0,
      aura: bound && input.aura,
      resisted,
      nullified: host?.nullified ?? false,
      chaosAttributes: host?.chaosAttributes ?? 0,
      days: host?.days ?? 0,
    };
  },

  narrate: tellBinding,
});
