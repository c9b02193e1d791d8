import { command, type Given } from '../../engine/command.js';
import { type Game, modifier } from '../../engine/dice.js';
import { amount, choice, flag, orNull } from '../../engine/fields.js';
import { oneOf, toggle, whole, willpower } from '../../engine/inputs.js';
import { refuse } from '../../engine/refusal.js';
import { affects } from '../../engine/stats.js';
import { diceFrom, diceInColumn } from '../../engine/tables.js';
import { hoursTaken, namedMods, standing, test } from './degree-test.js';
import { bandModifier, bandsBeyond, broadcast, range } from './message.js';
import { PHENOMENA_ROLLS, stirPhenomena } from './phenomena.js';
import { RULINGS } from './rulings.js';
import { tellSending } from './send-story.js';
import { rowByDegrees, TABLES } from './tables.js';
import { sufferWarp, WARP_ROLLS } from './warp-effect.js';

const inputs = {
  wp: willpower("the sender's Willpower"),
  psy: whole("the sender's Psy Rating", 0, 100).of('actor', 'psy'),
  range,
  broadcast,
  contemplate: oneOf('contemplate first, in these conditions', (tables) => tables.keys(TABLES.contemplation))
    .with({ bare: 'meditating' })
    .optional(),
  burnFatigue: toggle('take fatigue to ease the contemplation'),
  burnWounds: toggle('take wounds to ease the contemplation'),
  encrypt: toggle('encrypt the message').with({ aliases: ['encrypted'] }),
  fettered: toggle('use half the Psy Rating, and risk no phenomena'),
  push: whole('add this to the Psy Rating, and be sure of phenomena', 1, 3).optional(),
  fatigued: toggle('the sender is already fatigued').of('actor', 'fatigue'),
  restrained: toggle('the sender is strapped down'),
};

const outcome = {
  success: flag('the focus test passed; a failed one still sends'),
  degrees: amount('degrees of the focus test'),
  prepHours: amount('hours of contemplation and encryption'),
  effectivePsy: amount('the Psy Rating, fettered or pushed'),
  bandsBeyond: amount("range bands past the signal's strength"),
  coherency: choice('how well the message holds together'),
  decipherModifier: amount('what the coherency adds to deciphering'),
  transit: amount('time on the way'),
  transitUnit: choice('the unit of that time'),
  warpEffect: choice('what the warp did to the sender'),
  fatigue: amount('levels of fatigue, burnt and suffered', affects('actor', 'gains', 'fatigue')),
  wounds: amount('wounds, burnt and suffered', affects('actor', 'loses', 'wounds')),
  toughnessPenaltyDays: amount('days of a penalty to Toughness tests'),
  fallMetres: amount('the height of a fall'),
  phenomenon: orNull(choice('the Psychic Phenomenon')),
  peril: orNull(choice('the Peril of the Warp')),
};

export type Sending = Given<typeof inputs>;
export type SentFields = typeof outcome;

function fatiguePenalty({ tables, rulings }: Game, fatigued: boolean) {
  rulings.cite(RULINGS.fatiguePenalty, fatigued);
  return standing(tables, 'fatigued', fatigued && rulings.value(RULINGS.fatiguePenalty) === 'on');
}

function prepare(input: Sending, game: Game) {
  const { dice, tables, rulings } = game;
  const cost = (name: string, asked: boolean) => dice.roll(name, asked ? tables.row(TABLES.dice, name).dice : '0');
  const fatigue = cost('burn-fatigue', input.burnFatigue);
  const wounds = cost('burn-wounds', input.burnWounds);
  const contemplation =
    input.contemplate === null
      ? null
      : test(game, 'contemplate', input.wp, [
          ...modifier(input.contemplate, tables.value(TABLES.contemplation, input.contemplate)),
          ...standing(tables, 'burn-fatigue', input.burnFatigue, 'burnt fatigue'),
          ...standing(tables, 'burn-wounds', input.burnWounds, 'burnt wounds'),
          ...fatiguePenalty(game, input.fatigued),
        ]);
  const encryption = cost('encrypt', input.encrypt);
  rulings.cite(RULINGS.encryptAlone, input.encrypt && !contemplation);
  const contemplationHours = () =>
    contemplation ? hoursTaken(game, tables.value(TABLES.numbers, 'contemplation-hours'), contemplation) : 0;
  return {
    fatigue: () => fatigue.total,
    wounds: () => wounds.total,
    hours: () => contemplationHours() + encryption.total,
  };
}

function focusPower(input: Sending, effectivePsy: number, game: Game) {
  const { tables, rulings } = game;
  const failsOn = rulings.value(RULINGS.focusFailsOn);
  const modifiers = [
    ...standing(tables, 'per-psy', effectivePsy, 'Psy Rating'),
    ...bandModifier(tables, input),
    ...standing(tables, 'uncontemplated', input.contemplate === null),
    ...fatiguePenalty(game, input.fatigued || input.burnFatigue),
    ...input.mods,
  ];
  const focus = test(game, 'focus', input.wp, modifiers, failsOn === 'none' ? Infinity : Number(failsOn));
  const strictest = Number(RULINGS.focusFailsOn.values[0]?.[0]);
  rulings.cite(RULINGS.focusFailsOn, () => focus.roll >= strictest && focus.roll <= focus.target);
  return focus;
}

export const send = command({
  name: 'astropath send',
  title: 'Astropathic sending',
  summary: 'Send a message through the warp',
  notes:
    'A failed focus test still sends the message, in a worse state. Every sending has a warp effect on the sender.',
  example: '--wp 45 --psy 4 --range nearby-system --contemplate',
  inputs,
  outcome,
  rolls: {
    'burn-fatigue': diceFrom(TABLES.dice, 'burn-fatigue'),
    'burn-wounds': diceFrom(TABLES.dice, 'burn-wounds'),
    contemplate: '1d100',
    encrypt: diceFrom(TABLES.dice, 'encrypt'),
    focus: '1d100',
    transit: diceInColumn(TABLES.ranges, 'transit'),
    ...WARP_ROLLS,
    ...PHENOMENA_ROLLS,
  },
  mainTest: 'focus',
  namedMods,

  check({ contemplate, burnFatigue, burnWounds, fettered, push }) {
    if (contemplate === null && (burnFatigue || burnWounds)) {
      refuse(
        `${burnFatigue ? '--burn-fatigue' : '--burn-wounds'} pays for contemplation. Add --contemplate, or leave it out.`,
      );
    }
    if (fettered && push !== null) refuse('a power is --fettered or it takes a --push, never both. Leave one out.');
  },

  resolve(input, game) {
    const { dice, tables, rulings } = game;
    const push = input.push ?? 0;
    const effectivePsy = input.fettered ? Math.ceil(input.psy / 2) : input.psy + push;
    const beyond = bandsBeyond(tables, input.range, effectivePsy);
    rulings.cite(RULINGS.signalStrength, beyond > 0);
    const band = tables.row(TABLES.ranges, input.range);

    const preparation = dice.step(prepare, input);
    const focus = focusPower(input, effectivePsy, game);
    const coherency = () => rowByDegrees(tables.get(TABLES.coherency), focus);
    const transit = dice.roll('transit', band.transit);
    const warp = dice.step(sufferWarp, { restrained: input.restrained });
    const stirred = !input.fettered && (push > 0 || focus.doubles);
    const phenomena = stirred ? dice.step(stirPhenomena, { push, contemplated: input.contemplate !== null }) : null;
    return {
      success: () => focus.success,
      degrees: () => focus.degrees,
      prepHours: () => preparation.hours,
      effectivePsy,
      bandsBeyond: beyond,
      coherency: () => coherency().key,
      decipherModifier: () => coherency().decipher,
      transit: () => transit.total,
      transitUnit: band.unit,
      warpEffect: () => warp.effect,
      fatigue: () => preparation.fatigue + warp.fatigue,
      wounds: () => preparation.wounds + warp.wounds,
      toughnessPenaltyDays: () => warp.days,
      fallMetres: () => warp.height,
      phenomenon: () => phenomena?.phenomenon ?? null,
      peril: () => phenomena?.peril ?? null,
    };
  },

  narrate: tellSending,
});
