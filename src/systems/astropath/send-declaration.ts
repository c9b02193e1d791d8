// What a sending takes and gives, which both its rule and its story need.

import type { Given } from '../../engine/command.js';
import { amount, choice, flag, orNull } from '../../engine/fields.js';
import { oneOf, toggle, whole, willpower } from '../../engine/inputs.js';
import { affects } from '../../engine/stats.js';
import { fatigued } from './degree-test.js';
import { broadcast, LISTENER, message, range } from './message.js';
import { TABLES } from './tables.js';

export const SEND_INPUTS = {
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
  push: whole(
    'add this to the Psy Rating, and be sure of phenomena, or without contemplation of Perils',
    1,
    3,
  ).optional(),
  fatigued: fatigued('actor', 'the sender'),
  restrained: toggle('the sender is strapped down'),
  message,
  ...LISTENER,
};

export const SEND_OUTCOME = {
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

export type Sending = Given<typeof SEND_INPUTS>;
export type SentFields = typeof SEND_OUTCOME;
