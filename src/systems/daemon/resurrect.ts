import type { Game, Lazy } from '../../engine/dice.js';
import { amount, flag, group, list, type Outcome, orNull } from '../../engine/fields.js';
import { decimal, Input, oneOf, toggle } from '../../engine/inputs.js';
import { holdTo, LIMITS } from '../../engine/limits.js';
import { affects, STATS, type Stat } from '../../engine/stats.js';
import { diceInColumn } from '../../engine/tables.js';
import { chance } from '../../engine/tests.js';
import { readText } from '../../engine/typed.js';
import { counted, listed, paragraph } from '../../engine/words.js';
import { power } from './power.js';
import { RULINGS } from './rulings.js';
import { diceFor, figure, roll, TABLES } from './tables.js';

const lossOf = (stat: Stat) => amount(STATS[stat], affects('other', 'loses-for-good', stat));
const LOSSES = {
  ws: lossOf('ws'),
  bs: lossOf('bs'),
  s: lossOf('strength'),
  t: lossOf('toughness'),
  i: lossOf('initiative'),
  wp: lossOf('wp'),
  sg: lossOf('sagacity'),
  nv: lossOf('nerve'),
  ld: lossOf('leadership'),
};

const abilities = new Input<readonly string[], false>({
  about: "the subject's abilities that are not physical",
  placeholder: 'A,B,C',
  fallback: [],
  read(typed) {
    const names = [typed]
      .flat()
      .flatMap((each) => readText(each).split(','))
      .map((name) => name.trim())
      .filter(Boolean);
    holdTo(LIMITS.list, names.length);
    return names;
  },
  write: (names) => (names.length > 0 ? [names.join(',')] : []),
});

function diminish(_: null, game: Game): Lazy<Outcome<typeof LOSSES>> {
  const losses = Object.keys(LOSSES).map((stat) => [stat, roll(game, `loss.${stat}`, 'resurrect-loss')] as const);
  return Object.fromEntries(losses.map(([stat, loss]) => [stat, () => loss.total])) as Record<
    keyof typeof LOSSES,
    () => number
  >;
}

function returnToLife(input: { subject: string; abilities: readonly string[] }, game: Game) {
  const { dice, tables, rulings } = game;
  rulings.cite(RULINGS.statline);
  const hp = roll(game, 'hp', 'resurrect-hp');
  const losses = dice.step(diminish, null);
  const fading = input.abilities.map((_, index) =>
    dice.test(`ability.${index + 1}`, chance(figure(tables, 'ability-loss'))),
  );
  const insanity = dice.roll('insanity', tables.row(TABLES.souls, input.subject).insanity);
  return { hp, losses, insanity, abilitiesLost: () => input.abilities.filter((_, index) => fading[index]?.success) };
}

function soulHasGone(input: { subject: string; minutesDead: number }, { dice, tables }: Game) {
  return { gone: input.minutesDead > dice.roll('window', tables.row(TABLES.souls, input.subject).window).total };
}

export const resurrect = power({
  name: 'resurrect',
  title: 'Resurrection',
  summary: 'Call a soul back to its body for some days',
  notes:
    'No injury is mended. The subject senses the end some ten hours ahead. Something else may answer, so roll it in secret.',
  example: '--wp 80 --subject psyker --minutes-dead 1 --abilities deadeye,medic',
  inputs: {
    subject: oneOf('whose soul it is', (tables) => tables.keys(TABLES.souls)).or('human'),
    minutesDead: decimal('minutes since death', 0, 1e9).or(0),
    abilities,
    extend: toggle('the subject is living on an earlier resurrection'),
  },
  rolls: {
    window: diceInColumn(TABLES.souls, 'window'),
    hp: diceFor('resurrect-hp'),
    ...Object.fromEntries(Object.keys(LOSSES).map((stat) => [`loss.${stat}`, diceFor('resurrect-loss')])),
    'ability.N': '1d100',
    insanity: diceInColumn(TABLES.souls, 'insanity'),
    attributes: diceFor('attributes'),
  },
  outcome: {
    tooLate: flag('the soul had gone'),
    days: amount('days of life'),
    hp: amount('hit points regained', affects('other', 'gains', 'hp')),
    losses: orNull(group('the loss from each characteristic', LOSSES)),
    abilitiesLost: list<string>('abilities that did not come back'),
    insanity: amount('Insanity that the subject gains', affects('other', 'gains', 'insanity')),
    possessed: flag('something else took the body'),
    chaosAttributes: amount("that Daemonhost's Chaos attributes"),
    killed: flag('that killed a subject who was still living'),
  },

  resolve(cast, input, game) {
    const tooLate = !input.extend && game.dice.step(soulHasGone, input).gone;
    const psychic = tooLate ? null : cast();
    const life = psychic?.success && !input.extend ? returnToLife(input, game) : null;
    const possessed = psychic?.perils ?? false;
    const attributes = possessed ? roll(game, 'attributes') : null;
    return {
      tooLate,
      days: () => psychic?.force ?? 0,
      hp: () => life?.hp.total ?? 0,
      losses: life?.losses ?? null,
      abilitiesLost: life?.abilitiesLost ?? [],
      insanity: () => life?.insanity.total ?? 0,
      possessed,
      chaosAttributes: () => attributes?.total ?? 0,
      killed: possessed && input.extend,
    };
  },

  narrate({ input, outcome }) {
    const secret = 'What answers is not always who was called, so this roll is best made in secret.';
    const days = counted(outcome.days, 'day');
    if (outcome.tooLate) {
      return {
        verdict: 'too late',
        prose: [
          `The caster calls into the dark, but after ${counted(input.minutesDead, 'minute')} the soul has gone beyond hearing.`,
          secret,
        ],
      };
    }
    if (outcome.possessed) {
      const opening = outcome.killed
        ? 'The borrowed life goes out, and the subject dies. Yet the eyes stay open.'
        : 'The eyes open, and the mouth smiles.';
      const truth = `What looks out is an unbound Daemonhost, with ${counted(outcome.chaosAttributes, 'Chaos attribute')} for the GM to pick.`;
      return { verdict: 'something else came', prose: [`${opening} ${truth}`, secret] };
    }
    if (!outcome.success) {
      const prose = input.extend
        ? 'The thread will stretch no farther. The subject has only the days already won.'
        : 'The soul is almost in reach, and slips through the fingers. The body stays cold.';
      return { verdict: 'no answer', prose: [prose, secret] };
    }
    if (!outcome.losses) {
      return {
        verdict: 'reprieved',
        prose: [`The caster knots the fraying thread again, and wins the subject ${days}, at no further cost.`, secret],
        changes: [`Lives ${days}`],
      };
    }
    return {
      verdict: 'returned',
      prose: [
        paragraph(
          `The body arches and drags in a breath. The subject is back for ${days}, and will feel the end coming some ten hours ahead.`,
          'No injury is mended, and less has come back than went away.',
          outcome.abilitiesLost.length > 0 && `Left behind in the warp: ${listed(outcome.abilitiesLost)}.`,
        ),
        secret,
      ],
      changes: [
        `Hit points +${outcome.hp}`,
        `Insanity +${outcome.insanity}`,
        ...Object.entries(outcome.losses).map(([stat, loss]) => `${stat.toUpperCase()} -${loss}`),
      ],
    };
  },
});
