import type { Game } from '../../engine/dice.js';
import { amount, flag, list, type Outcome } from '../../engine/fields.js';
import { Input, oneOf, score, toggle } from '../../engine/inputs.js';
import { plainDice } from '../../engine/plain-dice.js';
import { refuse } from '../../engine/refusal.js';
import { affects } from '../../engine/stats.js';
import { chance } from '../../engine/tests.js';
import { readPair } from '../../engine/typed.js';
import { capitalised, counted, paragraph, signed } from '../../engine/words.js';
import { half, resists, stepsIn } from './margin-test.js';
import { power } from './power.js';
import { RULINGS } from './rulings.js';
import { diceFor, figure, roll, standing, TABLES } from './tables.js';

const KINDS = ['daemon', 'host', 'psyker', 'artefact'] as const;
const target = oneOf('what the portal opens on; a familiar or a puppet is an artefact', KINDS);
const targetWp = score("the target's Willpower").of('other', 'wp');

export interface Caught {
  readonly kind: (typeof KINDS)[number];
  readonly wp: number;
}

const also = new Input<Caught, true>({
  about: 'another within the one-yard portal',
  placeholder: 'KIND:WP',
  read(typed, tables) {
    const stored = Object(typed) as Partial<Record<keyof Caught, unknown>>;
    const [kind, wp] =
      typeof typed === 'string' ? readPair(typed, 'KIND:WP, such as daemon:40', ':') : [stored.kind, stored.wp];
    return { kind: target.shape.read(kind, tables), wp: targetWp.shape.read(wp, tables) };
  },
  write: ({ kind, wp }) => [`${kind}:${wp}`],
});

const FATE = {
  banished: flag('it is sent back to the warp'),
  damage: amount('hit points that it loses', affects('other', 'loses', 'hp')),
  stunRounds: amount('rounds for which a psyker is stunned'),
  wpLoss: amount('Willpower that a psyker loses', affects('other', 'loses', 'wp')),
  powerLostDays: amount('days for which a psyker loses a power'),
};
type Fate = Outcome<typeof FATE>;
const UNTOUCHED: Fate = { banished: false, damage: 0, stunRounds: 0, wpLoss: 0, powerLostDays: 0 };

interface Portal extends Caught {
  /** Numbers the rolls of one who is caught besides the target. */
  readonly suffix: string;
  readonly force: number;
  readonly failedBy: number;
  readonly matchedPass: boolean;
}

function dragDaemon({ suffix, force, failedBy, matchedPass }: Portal, { dice, tables, rulings }: Game): Fate {
  if (matchedPass) return { ...UNTOUCHED, banished: true };
  rulings.cite(RULINGS.banishDamage);
  const steps = stepsIn(rulings.value(RULINGS.banishDamage) === 'on-pass' ? force : failedBy);
  const { count, sides, bonus } = plainDice(tables.row(TABLES.dice, 'banish-damage').dice);
  return {
    ...UNTOUCHED,
    damage: dice.roll(`damage${suffix}`, `${steps * count}d${sides}${signed(steps * bonus)}`).total,
  };
}

function drag(portal: Portal, game: Game): Fate {
  const { kind, wp, suffix, force } = portal;
  if (kind === 'daemon' || kind === 'host') return dragDaemon(portal, game);
  if (force === 0) return UNTOUCHED;
  if (kind === 'artefact') {
    const anchored = standing(game.tables, 'artefact-resist', true, 'artefact');
    return { ...UNTOUCHED, banished: !resists(game, `resist${suffix}`, wp, force, anchored) };
  }
  const losesPower = game.dice.test(`power-loss${suffix}`, chance(force)).success;
  const powerLostDays = losesPower ? roll(game, `power-days${suffix}`, 'power-days').total : 0;
  return { ...UNTOUCHED, stunRounds: stepsIn(force), wpLoss: force, powerLostDays };
}

function tellFate(kind: Caught['kind'], name: string, fate: Fate): string {
  const subject = capitalised(name);
  if (fate.banished)
    return `${kind === 'daemon' ? subject : `What lives in ${name}`} is torn loose and swallowed by the warp.`;
  if (fate.damage > 0) return `${subject} claws clear of the brink, less ${counted(fate.damage, 'hit point')}.`;
  if (fate.wpLoss === 0) return `${subject} holds fast, unharmed.`;
  return paragraph(
    `${subject} feels the soul wrenched half out, loses ${fate.wpLoss} Willpower and is stunned for ${counted(fate.stunRounds, 'round')}.`,
    fate.powerLostDays > 0 && `One power, picked at random, is gone for ${counted(fate.powerLostDays, 'day')}.`,
  );
}

const ROLLS = { damage: () => [], resist: '1d100', 'power-loss': '1d100', 'power-days': diceFor('power-days') };

export const banish = power({
  name: 'banish',
  title: 'Banishment',
  summary: 'Open a portal that drags a Daemon back to the warp',
  notes:
    'A matched pass banishes a Daemon outright, and any other pass wounds it. One test serves for all who are caught.',
  example: '--wp 70 --target daemon --target-wp 50 --also psyker:45',
  inputs: { target, targetWp, trueName: toggle("the caster knows the Daemon's true name"), also: also.repeated() },
  rolls: { ...ROLLS, ...Object.fromEntries(Object.entries(ROLLS).map(([name, dice]) => [`${name}.N`, dice])) },
  outcome: { ...FATE, others: list<Fate>('the same five fields for each --also') },
  sourced: true,

  check({ trueName, target }) {
    if (trueName && target !== 'daemon' && target !== 'host')
      refuse(`--target ${target} has no true name. Leave out --true-name.`);
  },

  difficulty(input, game) {
    const of = ({ kind, wp }: Caught) => half(game, wp) + (kind === 'host' ? figure(game.tables, 'banish-host') : 0);
    game.rulings.cite(RULINGS.banishCrowd, input.also.length > 0);
    return Math.max(input.trueName ? 0 : of({ kind: input.target, wp: input.targetWp }), ...input.also.map(of));
  },

  resolve(cast, input, { dice }) {
    const { success, force, result } = cast();
    const portal = { force, failedBy: success ? 0 : result.margin, matchedPass: success && result.matched };
    const fate = dice.step(drag, { ...portal, kind: input.target, wp: input.targetWp, suffix: '' });
    return {
      banished: () => fate.banished,
      damage: () => fate.damage,
      stunRounds: () => fate.stunRounds,
      wpLoss: () => fate.wpLoss,
      powerLostDays: () => fate.powerLostDays,
      others: input.also.map((other, index) => dice.step(drag, { ...portal, ...other, suffix: `.${index + 1}` })),
    };
  },

  narrate: ({ input, outcome }) => ({
    verdict: outcome.banished ? 'banished' : outcome.damage + outcome.wpLoss > 0 ? 'torn' : 'it holds',
    prose: [
      paragraph(
        input.trueName && 'The caster speaks the true name.',
        outcome.success
          ? 'A hole one yard wide opens in the world, and begins to pull.'
          : 'A pinprick of unlight opens, wavers and snaps shut.',
        tellFate(input.target, `the ${input.target}`, outcome),
      ),
      paragraph(
        ...input.also.map(({ kind }, index) =>
          tellFate(kind, `the other ${kind} (${index + 1})`, outcome.others[index] ?? UNTOUCHED),
        ),
      ),
    ],
    changes: [
      outcome.damage && `Target's hit points -${outcome.damage}`,
      outcome.wpLoss && `Target's Willpower -${outcome.wpLoss}`,
    ],
    next: [outcome.banished && input.target === 'host' && 'daemon release'],
  }),
});
