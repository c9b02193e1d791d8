import type { System } from '../../engine/command.js';
import { SHARED_STATS } from '../stats.js';
import { fright } from './fright.js';
import { pass } from './pass.js';
import { perceive } from './perceive.js';
import { RULINGS } from './rulings.js';
import { snap } from './snap.js';
import { attempt } from './success-roll.js';
import { TABLES } from './tables.js';
import { bareTest, TEST_FIELDS } from './test.js';
import { travel } from './travel.js';

export const astral = {
  name: 'astral',
  summary: 'Astral space in the Dark World, for GURPS',
  commands: [perceive, travel, pass, snap, fright, bareTest],
  tables: Object.values(TABLES),
  stats: {
    will: { about: 'Will, 3d6' },
    per: SHARED_STATS.per,
    ht: { about: 'Health', rests: true, vital: true },
    st: { about: 'Strength, 3d6', rests: true, vital: true },
    'acute-vision': { about: 'Acute Vision' },
  },
  test: { dice: '3d6', fields: TEST_FIELDS, roll: attempt },
  rulings: Object.values(RULINGS),
} as const satisfies System;
