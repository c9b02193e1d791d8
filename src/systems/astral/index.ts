import type { System } from '../../engine/command.js';
import { fright } from './fright.js';
import { pass } from './pass.js';
import { perceive } from './perceive.js';
import { RULINGS } from './rulings.js';
import { snap } from './snap.js';
import { TABLES } from './tables.js';
import { bareTest } from './test.js';
import { travel } from './travel.js';

export const astral = {
  name: 'astral',
  summary: 'Astral space in the Dark World, for GURPS',
  commands: [perceive, travel, pass, snap, fright, bareTest],
  tables: Object.values(TABLES),
  rulings: Object.values(RULINGS),
} as const satisfies System;
