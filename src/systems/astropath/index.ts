import type { System } from '../../engine/command.js';
import { decipher } from './decipher.js';
import { intercept } from './intercept.js';
import { receive } from './receive.js';
import { relay } from './relay.js';
import { RULINGS } from './rulings.js';
import { send } from './send.js';
import { TABLES } from './tables.js';
import { bareTest } from './test.js';
import { witness } from './witness.js';

export const astropath = {
  name: 'astropath',
  summary: 'Messages through the warp, for Rogue Trader',
  commands: [send, witness, intercept, receive, decipher, relay, bareTest],
  tables: Object.values(TABLES),
  rulings: Object.values(RULINGS),
} as const satisfies System;
