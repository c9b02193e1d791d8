import type { System } from '../../engine/command.js';
import { SHARED_STATS } from '../stats.js';
import { decipher } from './decipher.js';
import { test } from './degree-test.js';
import { intercept } from './intercept.js';
import { receive } from './receive.js';
import { relay } from './relay.js';
import { RULINGS } from './rulings.js';
import { send } from './send.js';
import { TABLES } from './tables.js';
import { bareTest, TEST_FIELDS } from './test.js';
import { witness } from './witness.js';

export const astropath = {
  name: 'astropath',
  summary: 'Messages through the warp, for Rogue Trader',
  commands: [send, witness, intercept, receive, decipher, relay, bareTest],
  tables: Object.values(TABLES),
  stats: {
    wp: SHARED_STATS.wp,
    psy: { about: 'Psy Rating', aliases: ['psy rating'] },
    int: { about: 'Intelligence', aliases: ['intelligence'] },
    per: SHARED_STATS.per,
    psyniscience: { about: 'Psyniscience' },
    logic: { about: 'Logic' },
    toughness: SHARED_STATS.toughness,
    wounds: { about: 'Wounds left', rests: true, vital: true },
    fatigue: { about: 'Levels of fatigue', kind: 'count', rests: true },
    insanity: SHARED_STATS.insanity,
  },
  test: { dice: '1d100', fields: TEST_FIELDS, roll: test },
  rulings: Object.values(RULINGS),
} as const satisfies System;
